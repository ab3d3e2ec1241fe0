"""The libraries that a site carries, each at a fixed version, and those it leaves to Pyodide.

Pure Python is carried even where Pyodide has it, so that it can come as bytecode.
"""

PYODIDE = "314.0.8"
PYTHON = "3.14"
ABI = "2026_0"
JUPYTERLITE = "0.8.8"

KERNEL = {
    "asttokens": "3.0.1",
    "comm": "0.2.3",
    "decorator": "5.2.1",
    "executing": "2.2.1",
    "ipython": "9.12.0",
    "ipython-pygments-lexers": "1.1.1",
    "matplotlib-inline": "0.2.1",
    "micropip": "0.11.1",
    "prompt-toolkit": "3.0.52",
    "pure-eval": "0.2.3",
    "pygments": "2.20.0",
    "stack-data": "0.6.3",
    "traitlets": "5.14.3",
    "wcwidth": "0.6.0",
}
"""What JupyterLite's kernel imports as it starts."""

WIDGETS = {
    "anywidget": "0.11.0",
    "ipycanvas": "0.14.3",
    "ipywidgets": "8.1.9",
    "lazy-loader": "0.5",
    "psygnal": "0.17.0",
    "typing-extensions": "4.15.0",
}
"""What every widget needs."""

ON_DEMAND = {
    "charset-normalizer": "3.5.3",
    "cloudpickle": "3.1.3",
    "et-xmlfile": "2.0.0",
    "latex2mathml": "3.81.1",
    "mistune": "3.4.0",
    "mpmath": "1.3.0",
    "msgspec": "0.23.0",
    "networkx": "3.6.1",
    "openpyxl": "3.1.5",
    "packaging": "26.1",
    "python-flint": "0.9.0",
    "sympy": "1.14.0",
    "tqdm": "4.67.3",
}
"""Each is fetched when it is first imported."""

CARRIED = KERNEL | WIDGETS | ON_DEMAND

FRONT_END = {"jupyterlab-widgets": "3.0.17", "jupyterlite-pyodide-kernel": JUPYTERLITE}
"""Wanted for their JupyterLab extensions. The second also holds the kernel's own wheels."""

WITH_EXTENSIONS = ("anywidget", "ipycanvas", *FRONT_END)
KERNEL_WHEELS = ("ipykernel", "piplite", "pyodide-kernel")

FROM_PYODIDE = ("jedi", "numpy", "pandas", "scipy")
"""These come from Pyodide's own distribution, with what they need, when first imported."""

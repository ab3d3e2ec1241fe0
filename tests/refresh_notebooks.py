"""Refresh the committed outputs: python -m tests.refresh_notebooks [prefix...]

Runs each notebook whose name starts with a prefix (all of them, if none is given) in a fresh
kernel with fixed seeds, and saves it as it should read with no kernel: a picture or text where
each widget was, and nothing that depends on the day or the machine. For a lesson, it also writes
the answers on the teacher's page. With no prefix, it updates their index too.
"""

import base64
import hashlib
import io
import json
import os
import re
import sys
from collections import Counter
from pathlib import Path

import nbformat

import tests.environment  # noqa: F401  (fixes the seeds)
from tests.course import teaching_pages

ROOT = Path(__file__).parents[1]
NOTEBOOKS = ROOT / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_BARE_WIDGET = r"\w+\((children|value|layout)=|<\w+ widget>"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def execute(path, *extra_cells):
    """The notebook after a run from top to bottom."""
    from nbclient import NotebookClient

    notebook = nbformat.read(path, as_version=4)
    notebook.cells += map(nbformat.v4.new_code_cell, extra_cells)
    # The stock kernel starts whichever "python" is first on the path.
    os.environ["PATH"] = os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": str(path.parent)}},
    ).execute()
    return notebook


def shrink(png):
    """A base64 PNG in 256 colours, which is a third of the size and looks the same."""
    from PIL import Image

    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA")
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    small = io.BytesIO()
    flat.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        small, "PNG", optimize=True
    )
    return min(base64.b64encode(small.getvalue()).decode(), png.strip(), key=len)


def tidy(notebook):
    """Drop what only a live kernel can use. A cell's id comes from its text, so diffs are small."""
    notebook.metadata = nbformat.from_dict(METADATA)
    notebook.nbformat_minor = 5
    seen = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]}{cell.source}".encode()).hexdigest()[:8]
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("tags", "jupyter") and v}
        for output in cell.get("outputs", ()):
            data = output.get("data", {})
            data.pop(WIDGET_VIEW, None)
            if "image/png" in data:
                large, data["image/png"] = data["image/png"].strip(), shrink(data["image/png"])
                if "text/html" in data:
                    data["text/html"] = data["text/html"].replace(large, data["image/png"])
                about = output.metadata.setdefault("image/png", {})
                about.setdefault("alt", data.get("text/plain", ""))
    return notebook


def faults(notebook):
    """What would be wrong with committing this notebook, as sentences."""
    found = ["it holds widget state"] if "widgets" in notebook.metadata else []
    for cell in notebook.cells:
        if cell.cell_type != "code":
            continue
        problems = [] if cell.execution_count else ["has not been run"]
        for output in cell.outputs:
            data = output.get("data", {})
            plain = data.get("text/plain", "")
            alt = output.get("metadata", {}).get("image/png", {}).get("alt", "")
            text = json.dumps([output.get("text"), plain, data.get("text/html")])
            if output.output_type == "error" or output.get("name") == "stderr":
                problems.append("shows an error or a warning")
            if WIDGET_VIEW in data:
                problems.append("points at a live widget")
            if "image/png" in data and (len(alt) < 15 or alt.startswith("<")):
                problems.append("has a picture with no text alternative")
            if set(data) == {"text/plain"} and re.match(_BARE_WIDGET, plain):
                problems.append("has a widget with no picture or text to stand in for it")
            places = (place for place in (ROOT, Path(sys.prefix)) if place.name)  # Not "/".
            if any(json.dumps(str(place))[1:-1] in text for place in places):
                problems.append("shows a path on this machine")
        found += [f"the cell {cell.source[:50]!r} {problem}" for problem in problems]
    return found


def main(prefixes):
    os.environ["MONOLAB_ANSWERS"] = "1"  # The full edition holds the hints and solutions.
    paths = sorted(NOTEBOOKS.glob("*.ipynb"))
    for prefix in prefixes:
        if not any(path.name.startswith(prefix) for path in paths):
            return f"No notebook in {NOTEBOOKS.name}/ starts with {prefix!r}."
    failed = False
    for path in paths:
        if path.name.startswith(tuple(prefixes) or ""):
            notebook = tidy(execute(path))
            nbformat.write(notebook, path)
            print(f"{path.name}: {path.stat().st_size // 1000} kB", flush=True)
            for fault in faults(notebook):
                failed = True
                print(f"  Fix this: {fault}.")
    teaching_pages.refresh(prefixes)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

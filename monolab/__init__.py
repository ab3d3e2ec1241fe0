"""Learn probability with Monopoly: play in a notebook, then derive the exact odds.

The public names are listed in `__init__.pyi`, where editors and type checkers read them, and
described in docs/api.md. Each is imported on first use, so `import monolab` is quick.
"""

import lazy_loader

__version__ = "0.1.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""Markov chains, solved exactly. Nothing here knows about Monopoly.

`Chain` is imported on first use, so that the float solvers load without sympy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

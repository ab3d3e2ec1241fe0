"""`explore`: the exact odds of every space, live on a board."""

from monolab.widgets.explorer.opening import explore

__all__ = ["explore"]

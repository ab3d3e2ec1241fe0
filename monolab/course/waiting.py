"""For a lesson's slow work."""

from monolab.widgets.lesson.slow import slow

__all__ = ["slow"]

"""The course: lessons with predictions and exercises, and data pooled from a class."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

"""The gradebook, as a result and as a widget."""

from monolab.classwork.grades.book import Gradebook, gradebook
from monolab.widgets.gradebook.view import open_gradebook

__all__ = ["Gradebook", "gradebook", "open_gradebook"]

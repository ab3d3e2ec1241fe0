"""The course: lessons with predictions and exercises, and data pooled from a class."""

from monolab.course.lessons import lesson as open_lesson
from monolab.course.tally import read_tally

__all__ = ["open_lesson", "read_tally"]

"""The course: lessons with predictions and exercises, and data pooled from a class."""

from monolab.course.classdata.tally import read_tally
from monolab.course.lessons import lesson as open_lesson

__all__ = ["open_lesson", "read_tally"]

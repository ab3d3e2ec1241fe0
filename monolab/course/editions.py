"""A notebook with no answers in it, and what its cells call."""

from monolab.classwork.publishing.editions import student_edition
from monolab.classwork.publishing.sealing import run_sealed

__all__ = ["run_sealed", "student_edition"]

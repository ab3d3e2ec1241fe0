"""The kinds of question that a lesson or a quiz can ask."""

from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.code import Code
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written

__all__ = ["Choice", "Code", "Option", "Prediction", "Typed", "Verdict", "Written"]

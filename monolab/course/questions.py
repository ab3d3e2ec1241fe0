"""The kinds of question that a lesson or a quiz can ask."""

from monolab.classwork.marking.bars import Bars
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.marking.code import Code
from monolab.classwork.marking.options import Option
from monolab.classwork.marking.questions import Choice, Prediction, Typed, Written
from monolab.classwork.marking.tree import Tree

__all__ = ["Bars", "Choice", "Code", "Option", "Prediction", "Tree", "Typed", "Verdict", "Written"]

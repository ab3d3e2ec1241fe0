"""The widget in which a teacher sets homework."""

from random import Random
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.classwork.marking.options import normalized
from monolab.classwork.markup import as_html
from monolab.classwork.quizzes.bank import BANK
from monolab.classwork.quizzes.bank.skills import LEVELS, SKILLS, Skill
from monolab.classwork.quizzes.homework import GOAL, MAX_GOAL, Homework
from monolab.classwork.quizzes.links import code_of
from monolab.classwork.quizzes.plan import MAX_TITLE
from monolab.classwork.work.work import Work
from monolab.widgets.base import classed
from monolab.widgets.lesson.inputs import AnswerBox
from monolab.widgets.quiz.cards import QuizCard, refill
from monolab.widgets.quiz.links import LinkBox
from monolab.widgets.store import keep

_NEXT = (
    '<p class="ml-muted">Give each student the link that suits them. Their page does not name its '
    "level. In the gradebook the three are one assignment, with each student's level noted.</p>"
)
_EMPTY = (
    "<p>Tick a skill, to see what it asks at each level. Each student gets their own numbers.</p>"
)


def set_homework() -> "HomeworkMaker":
    """A widget in which to choose skills, and get a link to homework at each level."""
    return HomeworkMaker()


class HomeworkMaker(QuizCard):
    """The choices are kept in the teacher's log. The same choices always give the same links."""

    def __init__(self) -> None:
        super().__init__("lets you set homework")
        self.add_class("ml-maker")
        self.work = Work("homework-maker", "Set homework")
        keep(self.work, self)
        self.title = AnswerBox("Title", most=MAX_TITLE, placeholder="such as: 8B, week 3")
        self.skills = {
            key: ipywidgets.Checkbox(description=f"{s.title} (lesson {s.lesson})", indent=False)
            for key, s in SKILLS.items()
        }
        goals = [*range(1, MAX_GOAL + 1)]
        self.goal = ipywidgets.Dropdown(description="Right answers to get", options=goals)
        self.share = self.button("Get the links", self._share, button_style="primary")
        self.links, self.examples = ipywidgets.VBox(), ipywidgets.HTML()
        choices = [self.title, *self.skills.values(), self.goal, self.message]
        self.fill(
            ipywidgets.HTML("<h2>Set homework</h2>"),
            classed(
                "ml-halves",
                [
                    ipywidgets.VBox([*choices, classed("ml-row", [self.share])]),
                    ipywidgets.VBox([self.links, self.examples]),
                ],
            ),
        )
        self._memory = self.work.memory("homework", self._restore)
        self.title.keep_draft(self.work, "title", self)
        for control in (self.title, self.goal, *self.skills.values()):
            control.observe(self.guard(lambda _: self._change()), "value")

    @property
    def homework(self) -> Homework:
        """The homework as it stands."""
        return Homework(normalized(self.title.value), self._ticked(), self.goal.value)

    def _ticked(self) -> tuple[str, ...]:
        return tuple(key for key, box in self.skills.items() if box.value)

    def _restore(self, state: Any) -> None:
        ticked, goal = state or ([], GOAL)
        self.goal.index = self.goal.options.index(goal)
        for key, box in self.skills.items():
            box.value = key in ticked
        self._show()

    def _change(self) -> None:
        self._memory.save([self._ticked(), self.goal.value])
        self._show()

    def _show(self) -> None:
        refill(self.links, [])
        self.examples.value = "".join(_examples(SKILLS[key]) for key in self._ticked()) or _EMPTY

    def _share(self) -> None:
        homework = self.homework
        links = [LinkBox(level.title(), "homework", code_of(homework, level)) for level in LEVELS]
        refill(self.links, [*links, ipywidgets.HTML(_NEXT)])
        self.focus_on(self.links, scroll=True)


def _examples(skill: Skill) -> str:
    rows = "".join(
        f"<dt>{level.title()}</dt><dd>{as_html(BANK[key].question(Random(key)).question)}</dd>"
        for level, (key, *_) in skill.templates.items()
    )
    return f'<h3>{escape(skill.title)}</h3><dl class="ml-examples">{rows}</dl>'

"""A guided page: a lesson's notebook as one widget, a step at a time, with no code in sight."""

import ast
import html
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.resources import files
from typing import Any

import ipywidgets

from monolab._display import escape
from monolab.classwork.marking.questions import Question
from monolab.classwork.markup import as_html, as_text
from monolab.classwork.publishing.notebooks import Cell, split_heading
from monolab.classwork.publishing.route import Route
from monolab.classwork.publishing.steps import (
    Step,
    needs_names,
    page_statements,
    place_in,
    shows,
    steps_of,
    teacher_cells,
)
from monolab.classwork.work.answers import PLACE, rolls_of
from monolab.classwork.work.comments import WHOLE, is_unread, mark_read
from monolab.classwork.work.pace import Hold
from monolab.classwork.work.progress import FIRST_OWN, Progress
from monolab.widgets.base import Panel, classed, free
from monolab.widgets.lesson.cards import CSS, show
from monolab.widgets.lesson.controls import Controlled, has_controls
from monolab.widgets.lesson.gates import Gate, prose
from monolab.widgets.lesson.pacing import follow_hold
from monolab.widgets.lesson.page_code import PageCode
from monolab.widgets.lesson.question_card import CommentView
from monolab.widgets.lesson.slow import SlowView
from monolab.widgets.lesson.summary import Ending, Summary
from monolab.widgets.store import keep

_CSS = files(__package__).joinpath("page.css").read_text("utf-8")
_RESULTS, _TEACHER, _HAND_IN = "Your results", "For the teacher", "Hand in…"


def _is_live(widget: ipywidgets.Widget) -> bool:
    """Whether it holds an activity or a question, which keeps itself up to date."""
    if isinstance(widget, Panel):
        return not isinstance(widget, SlowView)
    return any(map(_is_live, getattr(widget, "children", ())))


def _stills(widget: ipywidgets.Widget) -> Iterator[Gate]:
    """The outputs in it that do not keep themselves up to date."""
    if isinstance(widget, Gate):
        yield from () if _is_live(widget) else [widget]
    elif not isinstance(widget, Panel):
        for child in getattr(widget, "children", ()):
            yield from _stills(child)


class Page(Panel):
    """The widget that `lesson.page()` makes. `step` is the number of the step on show, from 0."""

    def __init__(self, lesson: Progress, cells: list[Cell], teacher: bool = False) -> None:
        super().__init__(CSS + _CSS)
        self.add_class("ml-page")
        self.steps, self.step = steps_of(cells, lesson), 0
        self.route = Route(self.steps, lesson)
        self._lesson, self._student = lesson, lesson.work.student
        asked = {key for step in self.steps for key in step.keys("exercise")}
        self._asked = [exercise for exercise in lesson.exercises if exercise.key in asked]
        self._unasked = {e.key for e in lesson.exercises if e.optional and e.key not in asked}
        self._for_teacher = teacher_cells(cells) if teacher else []
        self._code = PageCode(self.steps, lesson)
        self._screens: dict[int | str, ipywidgets.Box] = {}
        self._made_from: dict[int | str, object] = {}
        self._aside, self._is_moved = "", False
        self._extras: dict[str, Callable[[], ipywidgets.Widget]] = {}
        keep(lesson.work, self, shows_name=True)
        self.body = classed("ml-body", [])
        self.fill(self._header(), self.message, self.body, self._footer())
        self._memory = lesson.work.memory(PLACE, self._restore)
        lesson.work.watch(self._refresh)
        lesson.work.watch(self._note_move)
        self.live = follow_hold(self, self._obey)
        self.live.on("state", self._name_results)

    def _header(self) -> ipywidgets.Box:
        number = f"{self._lesson.number}. " if self._lesson.number < FIRST_OWN else ""
        title = ipywidgets.HTML(f"<h1>{number}{escape(self._lesson.title)}</h1>")
        self.results = self.button(_HAND_IN, partial(self._toggle, _RESULTS))
        self.teacher = self.button(_TEACHER, partial(self._toggle, _TEACHER))
        show(self.teacher, self._for_teacher)
        self.extras = classed("ml-row", [])
        self.comment = self.button("New comment", self._go_to_comment, button_style="primary")
        self.comment.add_class("ml-comment")
        tools = classed("ml-row", [self.comment, self.extras, self.teacher, self.results])
        return classed("ml-top", [title, tools])

    def _footer(self) -> ipywidgets.Box:
        self.back = self.button("Back", self._go_back)
        self.next = self.button("Next", self._go_on, button_style="primary")
        self.next.add_class("ml-once")
        self.progress = ipywidgets.HTML(_dom_classes=["ml-journey"])
        self.deeper = self.button("Go deeper", self._change_depth).add_class("ml-deeper")
        self.deeper.add_class("ml-once")
        self.onward = ipywidgets.HTML(_dom_classes=["ml-onward"])
        parts = self.back, self.progress, self.deeper, self.next, self.onward
        return classed("ml-bottom", parts)

    def offer(self, title: str, make: Callable[[], ipywidgets.Widget]) -> None:
        """Give the first step a button, which shows what `make` gives."""
        self._extras[title] = make
        self.extras.children += (self.button(title, partial(self._toggle, title)),)

    def lead_to(self, address: str) -> None:
        """Give the last step a link to the next lesson."""
        self.onward.value = f'<a href="{html.escape(address)}" target="_self">Next lesson</a>'
        self._refresh()

    def _name_results(self, state: dict[str, Any]) -> None:
        """In a live class there is nothing to hand in."""
        self.results.description = "My results" if state.get("student") else _HAND_IN

    def _obey(self, hold: Hold | None) -> None:
        names = [step.name for step in self.steps]
        self.hold(hold.ends if hold and hold.is_on(self._lesson.number, names) else None)

    def hold(self, ends: Sequence[int] | None) -> None:
        """Keep the student to the steps from one of these to the other, or let them go."""
        before = self.route.first, self.route.last
        self.route.hold(ends)
        if (self.route.first, self.route.last) == before:
            return
        if self.route.nearest(self.step) == self.step or not self._lesson.work.is_open:
            self._refresh()
        else:
            self.go(self.step)

    def go(self, step: int) -> None:
        """Show this step, or the nearest that the student may see."""
        self._show_step(self.route.nearest(step))

    def _show_step(self, step: int) -> None:
        self.step, self._aside = step, ""
        self._save_place()
        self._draw(focus=True)
        for key in [*self.steps[step].keys("predict", "exercise"), *([] if step else [WHOLE])]:
            mark_read(self._lesson.work, key)

    def _save_place(self) -> None:
        self._is_moved = False
        self._memory.save({"step": self.step, "name": self.steps[self.step].name})

    def _note_move(self) -> None:
        """A student who comes to a held lesson is moved, and their teacher must see where to."""
        if self._is_moved and self._lesson.work.is_open:
            self._save_place()

    def _go_back(self) -> None:
        self.go(self.step if self._aside else self.route.before(self.step))

    def _go_on(self) -> None:
        self.go(self.route.after(self.step))

    def _change_depth(self) -> None:
        self.go(self.route.on_path(self.step, 1) if self._is_deep else self.step + 1)

    @property
    def _is_deep(self) -> bool:
        return self.steps[self.step].is_deeper

    def _go_to(self, question: Question) -> None:
        """A held step may wait for an earlier question, so this can go back beyond a hold."""
        step = self.route.asking(question.key)
        self._show_step(self.step if step is None else min(step, self.route.nearest(step)))

    def _commented(self) -> list[int]:
        """The steps within reach that have a comment which the student has not been shown."""
        keys = [WHOLE, *(question.key for question in self._lesson.questions)]
        unread = [key for key in keys if is_unread(self._lesson.work, key)]
        steps = (0 if key == WHOLE else self.route.asking(key) for key in unread)
        return [step for step in steps if step is not None and self.route.nearest(step) >= step]

    def _go_to_comment(self) -> None:
        for step in self._commented()[:1]:
            self._show_step(step)

    def _toggle(self, aside: str) -> None:
        self._aside = "" if self._aside == aside else aside
        self._draw(focus=True)

    def _restore(self, state: dict[str, Any] | None) -> None:
        """Called when the student's place changes in another tab, and when the student does."""
        place, self._aside, others = 0, "", []
        if self._lesson.work.student != self._student:
            self._student = self._lesson.work.student
            others, self._screens = [*self._screens.values()], {}
            self._code = PageCode(self.steps, self._lesson)
        if state:
            place = place_in(self.steps, self._lesson, int(state["step"]), state.get("name", ""))
        self.step = self.route.nearest(place)
        self._is_moved = self.step != min(place, self.route.furthest)
        self.guard(self._draw, keep=True)()
        for screen in others:
            free(screen)

    def _refresh(self) -> None:
        last = len(self.steps) - 1
        must_commit = self.step == self.route.furthest < last
        is_held = self.route.last <= self.step < last
        was_barred, self.next.disabled = self.next.disabled, must_commit or is_held
        if was_barred and not self.next.disabled and self.steps[self.step].keys("predict"):
            self.focus_on(self.next)
        self.back.disabled = self.step <= self.route.first and not self._aside
        self.next.layout.visibility = "hidden" if self._aside or self.step == last else None
        leads_on = self.onward.value and self.step == last and not self._aside
        show(self.onward, leads_on)
        show(self.next, not leads_on)
        show(self.extras, not (self.step or self._aside))
        self.back.layout.visibility = None if self._aside or self.step else "hidden"
        show(self.results, self.step and not self._aside)
        show(self.comment, self._commented())
        self._show_place("commit first" if must_commit else "wait for your teacher" * is_held)

    def _show_place(self, bar: str) -> None:
        passed, path = self.route.passed(self.step), self.route.path
        depth, said = self.route.depth_after(passed[-1]), f"{len(passed)} of {len(path)}"
        show(self.deeper, depth and not self._aside)
        self.deeper.disabled = bool(bar)
        if self._is_deep:
            said = f"Optional: {self.step - passed[-1]} of {len(depth)}"
            self.deeper.description = "Skip the rest"
        elif depth:
            topic = as_text(as_html(depth[0].title))
            is_named = topic and depth[0].title != self.steps[self.step].section
            self.deeper.description = f"Go deeper: {topic}" if is_named else "Go deeper"
        said = f"{said} · {bar}" if bar else said
        self.progress.value = (
            f'<progress value="{len(passed)}" max="{len(path)}" aria-label="Your place in the '
            f'lesson"></progress><span>{said}</span>'
        )

    def _draw(self, focus: bool = False) -> None:
        """Show the step's frame at once, and then fill it, which may be slow."""
        key = self._aside or self.step
        is_new, is_stale = key not in self._screens, self._made_from.get(key) != self._data()
        self._made_from[key] = self._data()
        if is_new:
            section = self._aside or self.steps[self.step].section or self._lesson.title
            heading = ipywidgets.HTML(f"<h2>{as_html(section)}</h2>", _dom_classes=["ml-section"])
            self._screens[key] = classed("ml-step", [heading])
        screen = self._screens[key]
        self.body.children = [screen]
        self._refresh()
        if is_new:
            self._furnish(screen)
        elif is_stale:
            for gate in _stills(screen):
                gate.remake()
        if is_new and self.error:  # It is made again next time, and so says again what is wrong.
            del self._screens[key]
        if focus:
            self.focus_on(screen.children[0])

    def _data(self) -> object:
        """What the student has gathered. A chart made before it changed is out of date."""
        work = self._lesson.work
        states = [entry for entry in work if entry.kind == "state" and entry.key != PLACE]
        return rolls_of(work), states

    def _furnish(self, screen: ipywidgets.Box) -> None:
        if self._aside == _RESULTS:
            summary = Summary(self._lesson)
            summary.leave_out(self._unasked)
            screen.children += (classed("ml-activity", [summary]),)
            return
        if make := self._extras.get(self._aside):
            screen.children += (classed("ml-activity", [make()]),)
            return
        if self._aside:
            if any(map(needs_names, self._for_teacher)):
                quiet = [cell for cell in self.steps[self.step].code if not shows(cell)]
                self._code.run_for_names([*self._code.before(self.step), *quiet])
            parts = (self._part(cell) for cell in self._for_teacher)
            screen.children += (classed("ml-activity", parts),)
            return
        step = self.steps[self.step]
        text, activity, notes = (
            classed(name, []) for name in ("ml-text", "ml-activity", "ml-notes")
        )
        text.children = [self._part(cell) for cell in step.text]
        if self.step == 0:
            screen.add_class("ml-welcome")
            text.children = (CommentView(self._lesson.work, WHOLE, self), *text.children)
        if self.step == len(self.steps) - 1:
            text.children = (Ending(self._lesson, self, self._asked), *text.children)
        if step.has_two_columns:
            screen.add_class("ml-two")
        screen.children += (text, activity, notes)
        self._fill_activity(step, activity)
        notes.children = [self._part(cell, step.keys("predict")) for cell in step.notes]
        if step.asks_under_text and next(filter(shows, step.code)).keys("exercise"):
            exercise, *later = activity.children
            text.children, activity.children = (*text.children, exercise), later
        elif step.asks_under_text:
            *figures, exercise = activity.children
            activity.children, notes.children = figures, (exercise, *notes.children)

    def _fill_activity(self, step: Step, activity: ipywidgets.Box) -> None:
        """After the first step, code that shows nothing waits until an activity may need it."""
        activity.add_class("ml-busy")
        try:
            put_off = self._code.before(self.step)
            above: list[str] = []
            for cell in step.code:
                if not shows(cell):
                    put_off.append(cell)
                else:
                    if needs_names(cell):
                        self._code.run_for_names(put_off)
                    activity.children += (self._part(cell, above),)
                above = [*above, *cell.keys("predict")]
            if self.step == 0:
                self._code.run_for_names(put_off)
        finally:
            activity.remove_class("ml-busy")

    def _part(self, cell: Cell, after: Sequence[str] = ()) -> ipywidgets.Widget:
        """A cell as a widget, behind a gate if it has to wait."""
        keys = [*dict.fromkeys([*cell.after, *after])]
        if cell.kind == "code":
            return Gate(self._lesson, keys, partial(self._outputs, cell), self, self._go_to)
        if not keys:
            return prose(cell.source)
        heading, rest = split_heading(cell.source)
        gate = Gate(self._lesson, keys, lambda: [prose(rest)], self, self._go_to)
        return ipywidgets.VBox([prose(heading), gate]) if heading else gate

    def _outputs(self, cell: Cell) -> Sequence[ipywidgets.Widget]:
        run = partial(self._run, cell)
        if has_controls(cell.source):
            return [Controlled(cell.source, page_statements(cell), run, self)]
        return run(page_statements(cell))

    def _run(self, cell: Cell, statements: list[ast.stmt]) -> list[ipywidgets.Widget]:
        widgets = self._code.run(cell, statements)
        for widget in widgets:
            if isinstance(widget, Summary):
                widget.leave_out(self._unasked)
        return widgets

    def __repr__(self) -> str:
        return f"A guided page: {self._lesson.title}. Run this cell to work through it."

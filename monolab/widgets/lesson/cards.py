"""What a lesson's widgets are made of: a card with a coloured edge, notes and verdicts."""

import os
from importlib.resources import files
from typing import Any

import ipywidgets

from monolab._display import Markup, escape
from monolab.classwork.marking.checker import Verdict
from monolab.classwork.markup import as_html, as_text
from monolab.drawing.primitives.palette import GREEN, GREY, ORANGE
from monolab.widgets.base import Panel

ANSWERS = "MONOLAB_ANSWERS"
"""With this set in the environment, a saved notebook holds the answers: the full edition."""

CSS = files(__package__).joinpath("cards.css").read_text("utf-8")


def note(body: str, colour: str = GREY) -> Markup:
    """HTML of our own in a tinted box, which suits light and dark themes."""
    style = f"max-width:680px;margin:4px 0;padding:5px 10px;background:{colour}26"
    return Markup(f'<div role="status" style="{style};border-radius:4px">{body}</div>')


def show(widget: ipywidgets.DOMWidget, visible: object) -> None:
    """Show a widget, or hide it."""
    widget.layout.display = None if visible else "none"


class Feedback:
    """A verdict on an answer, as a cell or a widget shows it."""

    def __init__(self, verdict: Verdict, typed: str = "") -> None:
        self.verdict, self._typed = verdict, typed

    def _repr_html_(self) -> Markup:
        kind, message = self.verdict.kind, self.verdict.message
        may_quote = self._typed and kind != "mistake"
        body = escape(message) if may_quote else as_html(message)
        if kind == "unreadable":
            return note(body)
        sign, colour = ("✓", GREEN) if self.verdict.correct else ("✗", ORANGE)
        sign = "≈" if kind in ("rounded", "percent") else sign
        typed = f" <b>{escape(self._typed)}</b>&ensp;" if self._typed else " "
        free = "" if self.verdict.costs_a_try else " This does not count as a try."
        return note(f"<b>{sign}</b>{typed}{body}{free}", colour)

    def __repr__(self) -> str:
        return as_text(self._repr_html_())


class Callout(Panel):
    """A panel with a coloured edge. Override `picture`, or `still` for HTML in its place."""

    def __init__(self, colour: str = GREY, css: str = "") -> None:
        super().__init__(CSS + css)
        self.add_class("ml-card")
        self._edge = self.layout.border_left = f"4px solid {colour}"

    def static_html(self) -> str:
        """What a saved notebook shows in the widget's place. It must give no answer away."""
        return ""

    def static_answers_html(self) -> str:
        """What the full edition adds to that."""
        return ""

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        bundle = super()._repr_mimebundle_(**kwargs)
        if not (body := self.static_html()):
            return bundle
        answers = self.static_answers_html() if os.environ.get(ANSWERS) else ""
        marked = f"<!--answers-->{answers}<!--/answers-->"
        style = f"max-width:720px;padding:2px 12px;border-left:{self._edge}"
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        return data | {
            "text/html": f'<div style="{style}">{body}{marked}</div>',
            "text/plain": as_text(body),
        }

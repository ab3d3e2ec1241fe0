"""What a cell shows, as widgets: its last value, what it displays and what it prints."""

import ast
import html
import re
import sys
from collections.abc import Callable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import ipywidgets
from IPython import get_ipython
from IPython.core.formatters import DisplayFormatter
from IPython.display import display

from monolab._display import escape
from monolab.classwork.markup import cell_html
from monolab.classwork.publishing.capture import captured
from monolab.classwork.publishing.pictures import KINDS, with_pictures
from monolab.classwork.publishing.running import Names, each_statement
from monolab.drawing.primitives.picture import Picture

_WIDGET = "application/vnd.jupyter.widget-view+json"
_COLUMNS = re.compile(r"  |\t|^ ", re.MULTILINE)
"""Text that is lined up with spaces needs letters of one width. Other text is set as prose."""
_FORMULA = re.compile(r"\$\\displaystyle ([^$]*)\$")
_NESTING = re.compile(r"(\{|\\left\b|\\begin\b)|(\}|\\right\b|\\end\b)| [+-] ")


def fresh_names() -> Names:
    """What a notebook's code can use before any of it has run."""
    return {"__name__": "__main__", "display": display, "get_ipython": get_ipython}


def shown_by(
    source: str,
    statements: list[ast.stmt],
    names: Names,
    after_each: Callable[[], object] = lambda: None,
) -> list[ipywidgets.Widget]:
    """Run these statements of a cell, and give a widget for each thing that they show."""
    value = bundle = None
    with captured() as bundles:
        for value in each_statement(source, statements, names):  # noqa: B007
            after_each()
        # A teacher's own code may draw with matplotlib, if they have installed it.
        if source.rstrip().endswith(";") or type(value).__module__.startswith("matplotlib"):
            value = None
        if value is not None and not isinstance(value, ipywidgets.Widget):
            bundle = _bundle(value)
        if inline := sys.modules.get("matplotlib_inline.backend_inline"):
            inline.flush_figures()
    widgets = [_widget(data) for data in (*bundles, bundle or {}) if any(data.values())]
    return [*widgets, value] if isinstance(value, ipywidgets.Widget) else widgets


def value_html(value: object) -> str:
    """What a cell with this value would show."""
    return _html(_bundle(value))


def _bundle(value: object) -> dict[str, Any]:
    if isinstance(value, Picture):
        return {"text/html": value.html(in_widget=True)}
    shell = get_ipython()
    return (shell.display_formatter if shell else DisplayFormatter()).format(value)[0]


def _widget(bundle: Mapping[str, Any]) -> ipywidgets.Widget:
    if _WIDGET in bundle:
        reference = f"IPY_MODEL_{bundle[_WIDGET]['model_id']}"
        return ipywidgets.widget_serialization["from_json"](reference, None)
    return ipywidgets.HTML(_html(bundle), _dom_classes=["ml-output"])


def _term_by_term(latex: str) -> str:
    r"""A browser keeps a formula on one line, so a sum becomes one formula for each term.

    >>> print(_term_by_term(r"$\displaystyle x - \frac{1 + x}{2}$"))
    $\displaystyle x$ $\displaystyle -$ $\displaystyle \frac{1 + x}{2}$
    """
    if not (formula := _FORMULA.fullmatch(latex)):
        return latex
    depth, cuts = 0, [0]
    for mark in _NESTING.finditer(formula[1]):
        depth += bool(mark[1]) - bool(mark[2])
        if not depth and not mark.lastindex:
            cuts += mark.span()
    parts = (formula[1][start:end].strip() for start, end in pairwise([*cuts, None]))
    return " ".join(rf"$\displaystyle {part}$" for part in parts if part)


def _html(bundle: Mapping[str, Any]) -> str:
    plain = bundle.get("text/plain") or bundle.get("printed", "").rstrip()
    if markup := bundle.get("text/html") or bundle.get("image/svg+xml"):
        needs_a_stop = "<table" in markup and "<summary" not in markup  # To scroll by keyboard.
        stop = ' tabindex="0" role="group" aria-label="Table"' if needs_a_stop else ""
        return f'<div class="ml-wide"{stop}>{with_pictures(markup, None, Path())}</div>'
    if text := bundle.get("text/markdown"):
        return cell_html(with_pictures(text, None, Path()))
    if text := bundle.get("text/latex"):
        scrolling = 'class="ml-formula" tabindex="0" role="group" aria-label="Formula"'
        return f"<div {scrolling}>{cell_html(_term_by_term(text))}</div>"
    for kind in KINDS.values():
        if kind in bundle:
            alt = "A chart" if plain.startswith("<") else plain
            return f'<img src="data:{kind};base64,{bundle[kind]}" alt="{html.escape(alt)}">'
    if _COLUMNS.search(plain):
        return f'<pre tabindex="0">{escape(plain)}</pre>'
    lines = "".join(f"<p>{escape(line)}</p>" for line in plain.splitlines())
    return f'<div class="ml-printed">{lines}</div>'

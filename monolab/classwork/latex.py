"""LaTeX as MathML, which needs no script or font. It takes what Jupyter's MathJax takes."""

import html
import re
from dataclasses import dataclass
from xml.etree.ElementTree import Element, tostring

from monolab._display import Markup, escape

MAX_FORMULA = 20_000
"""Characters to which macros may grow a formula. One that calls itself would never end."""

_MOST_EXPANSIONS = 1000
_COMMAND = re.compile(r"\\(?:[a-zA-Z]+|.)", re.DOTALL)
_TOKEN = re.compile(rf"{_COMMAND.pattern}|\S", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\]]*)\]")
_DEFINITION = re.compile(
    r"\\(?P<how>(?:re)?newcommand|def|let|DeclareMathOperator)\*?\s*\{?\s*(?P<name>\\[a-zA-Z]+)"
    r"\s*[}=]?\s*(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<places>(?:#\d)+))?"
)
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{([a-zA-Z]+)\*?\}(?:(?<=at\}|t\*\})\{\d\})?")
_STAND_INS = {
    **dict.fromkeys(("align", "aligned", "alignat", "flalign"), ("align*", "")),
    **dict.fromkeys(("gather", "gathered", "multline"), ("array", "{c}")),
    "eqnarray": ("array", "{rcl}"),
}
"""Environments that latex2mathml lacks, or numbers as Jupyter does not, and what serves instead."""
_NUMBERING = re.compile(r"\\label\s*\{[^{}]*\}|\\no(?:number|tag)\b")
_RULE = "0.06em solid"
_STRIKE = "linear-gradient(to top left,#0000 47%,currentColor 47% 53%,#0000 53%)"
_ENCLOSURES = {"box": f"border:{_RULE};padding:0.2em", "updiagonalstrike": f"background:{_STRIKE}"}


@dataclass(frozen=True)
class _Macro:
    body: str
    arguments: int
    default: str | None


class Macros:
    r"""The commands that formulas have defined so far.

    >>> macros = Macros()
    >>> macros.expand(r"\newcommand{\P}[1]{\Pr(#1)}"), macros.expand(r"1 - \P{A}")
    ('', '1 - \\Pr(A)')
    """

    def __init__(self) -> None:
        self._known: dict[str, _Macro] = {}

    def expand(self, latex: str, keep_definitions: bool = False) -> str:
        """Learn a formula's definitions, and write out each command that is known."""
        text, place, expansions = latex, 0, 0
        while command := _COMMAND.search(text, place):
            start, place = command.span()
            if definition := _DEFINITION.match(text, start):
                place = self._learn(definition)
                if not keep_definitions:
                    text, place = text[:start] + text[place:], start
            elif macro := self._known.get(command[0]):
                body, end = _called(macro, text, place)
                text, place = _joined(text[:start], body, text[end:]), start
                expansions += 1
                if expansions > _MOST_EXPANSIONS or len(text) > MAX_FORMULA:
                    return latex
        return text

    def _learn(self, definition: re.Match[str]) -> int:
        body, end = _argument(definition.string, definition.end())
        if definition["how"] == "DeclareMathOperator":
            body = rf"\operatorname{{{body}}}"
        count = int(definition["count"] or len(definition["places"] or "") // 2)
        self._known[definition["name"]] = _Macro(body, count, definition["default"])
        return end


def _called(macro: _Macro, text: str, place: int) -> tuple[str, int]:
    """The macro's body with the arguments that stand at `place`, and where those end."""
    given = []
    if macro.default is not None:
        option = _OPTION.match(text, place)
        given.append(option[1] if option else macro.default)
        place = option.end() if option else place
    while len(given) < macro.arguments:
        argument, place = _argument(text, place)
        given.append(argument)
    values = {f"#{number}": value for number, value in enumerate(given, 1)}
    return _joined(*(values.get(part, part) for part in re.split(r"(#\d)", macro.body))), place


def _argument(text: str, place: int) -> tuple[str, int]:
    """The next token, or what the next braces hold, and where it ends."""
    depth, start = 0, place
    for token in _TOKEN.finditer(text, place):
        if not depth and token[0] != "{":
            return token[0], token.end()
        start = start if depth else token.end()
        depth += {"{": 1, "}": -1}.get(token[0], 0)
        if not depth:
            return text[start : token.start()], token.end()
    return text[start:], len(text)


def _joined(*parts: str) -> str:
    """A command must not run into the letter after it."""
    text = ""
    for part in parts:
        runs_on = part[:1].isalpha() and re.search(r"\\[a-zA-Z]+\Z", text[-40:])
        text += f" {part}" if runs_on else part
    return text


def as_mathml(latex: str, block: bool = False) -> Markup:
    """A formula. One that cannot be set is shown as it was typed."""
    from latex2mathml.converter import convert_to_element

    plain = _ENVIRONMENT.sub(_stand_in, _NUMBERING.sub("", latex)).strip()
    if not plain:
        return Markup("")
    try:
        formula = convert_to_element(plain, display="block" if block else "inline")
    except Exception:  # The library has a class for each slip, with no common root.
        return Markup(f"<code>{escape(latex)}</code>")
    for element in formula.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib.pop("href", None)
        if len(element) == 1 and element[0].text in (",", "&#x0002C;"):  # As in 2{,}162.
            element[0].attrib |= {"lspace": "0", "rspace": "0"}
        if element.tag == "mtable":
            _style_table(element)
        elif element.get("notation") in _ENCLOSURES:
            element.tag = "mrow"
            element.set("style", _ENCLOSURES[element.attrib.pop("notation")])
    formula.set("alttext", latex.strip())
    if block:
        formula.set("tabindex", "0")  # A long formula scrolls.
    return Markup(tostring(formula, encoding="unicode", short_empty_elements=False))


def _stand_in(found: re.Match[str]) -> str:
    if found[2] not in _STAND_INS:
        return found[0]
    name, columns = _STAND_INS[found[2]]
    return rf"\{found[1]}{{{name}}}{columns if found[1] == 'begin' else ''}"


def _style_table(table: Element) -> None:
    """Chromium reads a table's rules and alignment only from CSS."""
    across, down = (table.attrib.pop(name, "").split() for name in ("rowlines", "columnlines"))
    is_aligned = table.get("columnspacing", "").startswith("0em")
    for row_number, row in enumerate(table):
        for number, cell in enumerate(row):
            style = []
            if (side := cell.get("columnalign")) in ("left", "right"):
                style += [f"text-align:{side}", f"text-align:-webkit-{side}"]
            if is_aligned:
                style.append("padding-left:0" if number % 2 else "padding-right:0")
            if _has_rule(across, row_number, len(table)):
                style.append(f"border-bottom:{_RULE}")
            if _has_rule(down, number, len(row)):
                style.append(f"border-right:{_RULE}")
            if style:
                cell.set("style", ";".join(style))


def _has_rule(rules: list[str], number: int, count: int) -> bool:
    """Whether a rule follows this row or column."""
    return number < min(count - 1, len(rules)) and rules[number] != "none"

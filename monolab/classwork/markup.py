"""Markdown with LaTeX in it, as HTML."""

import html
import re
from collections.abc import Callable
from functools import cache

import mistune

from monolab._display import Markup, escape
from monolab.classwork.latex import Macros, as_mathml

CODE = (
    r"(?m:^[ \t]*(?P<fence>```+|~~~+)[^`\n]*\n(?s:.*?)^[ \t]*(?P=fence))"
    r"|(?P<ticks>`+)(?s:.*?)(?P=ticks)"
)
"""The pattern of code in Markdown, in which no other sign has its meaning."""

_IN_PARAGRAPH = r"(?:(?!\n\s*\n).)+?"
_MATHS = re.compile(
    rf"(?P<verbatim>{CODE}|!\[[^\[\]]*\]|\]\([^()\s]*(?=\))|<[a-z]+ [^<>=]*=[\"'][^<>]*>)"
    r"|\\{1,2}\$"  # Jupyter's Markdown needs two backslashes before a price.
    r"|\$\$(?P<block>.+?)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-zA-Z]+\*?)\}.*?\\end\{(?P=name)\})"
    rf"|\\\\?\((?P<round>{_IN_PARAGRAPH})\\\\?\)"
    rf"|\\(?:\\\[|\[(?=[^\]]*?(?:[=^_]|\\[a-zA-Z])))(?P<square>{_IN_PARAGRAPH})\\\\?\]"
    r"|\$(?P<inline>(?:\\text\{[^{}]*\}|\\.|[^$\\\n]|\n(?!\s*\n))++)\$"
    r"|\$",
    re.DOTALL,
)
_FORMULAS = ("block", "environment", "square", "round", "inline")
_STAND_IN = re.compile("\ue000(\\d+)\ue001")
_SIGNS = re.compile(r"[\\`*_\]<|]|^[#>=~]|^[-+](?![\w.])", re.MULTILINE)
_NUMBERED = re.compile(r"^(\d+)(?=[.)](?:\s|$))", re.MULTILINE)
_PICTURE_DATA = re.compile(r";base64,([A-Za-z0-9+/=]+)")
_PICTURE_NUMBER = re.compile(r";base64,held(\d+)held")
_TABLE = '<div class="ml-wide" tabindex="0" role="group" aria-label="Table"><table'


def as_html(text: str) -> Markup:
    r"""A line or two of a question as HTML, to go inside a paragraph. HTML in it stays text.

    >>> as_html("Is **x** < `2 * 3 * 4`?")
    'Is <strong>x</strong> &lt; <code>2 * 3 * 4</code>?'
    >>> "<mfrac>" in as_html(r"$\frac12$"), "<math" in as_html("From $200 to $50")
    (True, False)
    """
    parser = _parser(trusted=False)

    def render(plain: str) -> str:
        assert parser.renderer
        return str(parser.renderer(parser.inline(plain, {"ref_links": {}}), mistune.BlockState()))

    return _around_maths(text, render)


def as_paragraphs(text: str) -> Markup:
    """The same for a text that may have paragraphs, lists and tables."""
    return _around_maths(text, lambda plain: str(_parser(trusted=False)(plain)))


def cell_html(text: str) -> Markup:
    """A notebook's Markdown cell. As in Jupyter, its author may write HTML."""
    pictures: list[str] = []  # The parser would take seconds over a photograph.

    def set_aside(found: re.Match[str]) -> str:
        pictures.append(found[1])
        return f";base64,held{len(pictures) - 1}held"

    short = _PICTURE_DATA.sub(set_aside, text)
    rendered = _around_maths(short, lambda plain: str(_parser(trusted=True)(plain)))
    body = _PICTURE_NUMBER.sub(lambda found: f";base64,{pictures[int(found[1])]}", rendered)
    scrolling = body.replace("<table", _TABLE).replace("</table>", "</table></div>")
    return Markup(scrolling.replace('<a href="http', '<a target="_blank" href="http'))


def as_markdown(plain: str) -> str:
    r"""Markdown for plain text with LaTeX in it. No other sign has a meaning there.

    >>> as_text(as_html(as_markdown(r"Is 2*3*4 <b> $5 or $\frac12$?")))
    'Is 2*3*4 <b> $5 or \\frac12?'
    """
    held: list[str] = []

    def hold(markdown: str) -> str:
        held.append(markdown)
        return f"\ue000{len(held) - 1}\ue001"

    def formula(found: re.Match[str], group: str) -> str:
        return hold(rf"\({found[group]}\)" if group == "inline" else found[0])

    words = _replace_maths(plain.replace("\ue000", ""), formula, lambda _: hold(r"\$"))
    escaped = _NUMBERED.sub(r"\1\\", _SIGNS.sub(r"\\\g<0>", words))
    return _STAND_IN.sub(lambda found: held[int(found[1])], escaped)


def with_macros(text: str, macros: Macros) -> str:
    """Markdown with these macros written out. Those that it defines are added to them."""

    def expanded(found: re.Match[str], group: str) -> str:
        latex = macros.expand(found[group], keep_definitions=True)
        return (
            text[found.start() : found.start(group)] + latex + text[found.end(group) : found.end()]
        )

    return _replace_maths(text, expanded, lambda dollar: dollar)


def as_text(markup: str) -> str:
    """HTML of our own as plain text, with each formula in LaTeX."""
    text = re.sub(r'<math[^>]* alttext="([^"]*)".*?</math>', r"\1", markup, flags=re.DOTALL)
    lines = re.sub(r"<br ?/?>|</(p|div|li|tr|summary|pre)>", "\n", text).replace("</td>", " ")
    return re.sub(r" *\n\s*", "\n", html.unescape(re.sub("<[^>]*>", "", lines))).strip()


@cache
def _parser(trusted: bool) -> mistune.Markdown:
    renderer = mistune.HTMLRenderer(escape=not trusted, allow_harmful_protocols=["data:image/"])
    plugins = ["table", "strikethrough", "task_lists", "url"] if trusted else ["table"]
    return mistune.create_markdown(renderer=renderer, hard_wrap=not trusted, plugins=plugins)


def _around_maths(text: str, render: Callable[[str], str]) -> Markup:
    """Render the Markdown with a stand-in for each formula and dollar sign, then put them back."""
    held: list[str] = []
    macros = Macros()

    def hold(markup: str) -> str:
        held.append(markup)
        return f"\ue000{len(held) - 1}\ue001"

    def formula(found: re.Match[str], group: str) -> str:
        return hold(as_mathml(macros.expand(found[group]), group not in ("round", "inline")))

    plain = _replace_maths(text.replace("\ue000", ""), formula, lambda _: hold(escape("$")))
    return Markup(_STAND_IN.sub(lambda found: held[int(found[1])], render(plain)).strip())


def _replace_maths(
    text: str, formula: Callable[[re.Match[str], str], str], dollar: Callable[[str], str]
) -> str:
    """Replace each formula, which is the named group of a match, and each other dollar sign."""
    parts, place = [], 0
    while found := _MATHS.search(text, place):
        parts.append(text[place : found.start()])
        place = found.end()
        group = next((name for name in _FORMULAS if found[name]), None)
        if found["verbatim"]:
            parts.append(found[0])
        elif group == "inline" and _is_price(found):
            parts.append(dollar("$"))
            place = found.start() + 1
        else:
            parts.append(formula(found, group) if group else dollar(found[0]))
    return "".join([*parts, text[place:]])


def _is_price(found: re.Match[str]) -> bool:
    """Whether the first of two dollar signs is money. Jupyter would set "$5 or $9" as a formula."""
    inside, text = found["inline"], found.string
    before, after = text[found.start() - 1 : found.start()], text[found.end() : found.end() + 1]
    if inside[0].isspace() and before.isdigit():  # 5$ or 9$
        return True
    if after.isdigit():  # $5-$9, but not $\pm$9
        return inside[0] != "\\" or inside[-1].isspace()
    if inside[-1].isspace():  # $5 or $x$, but not $5 + x $
        has_words = re.search(r"(?<![\\a-zA-Z])[a-zA-Z]{2}", re.sub(r"\{[^{}]*\}", "", inside))
        return (
            after.isalpha()
            or after == "\\"
            or bool(has_words and not re.search(r"[\\=^_]", inside))
        )
    return "\n" in inside and inside[0].isdigit() and "\\" not in inside

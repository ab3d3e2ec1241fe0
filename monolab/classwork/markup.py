"""Markdown with LaTeX in it, as HTML. Mathematics becomes MathML, which needs no script or font."""

import html
import re
from collections.abc import Callable
from functools import cache
from xml.etree.ElementTree import tostring

import mistune

from monolab._display import Markup, escape

# As in Pandoc, a closing dollar sign follows no space and precedes no digit, so prices are safe.
_MATHS = re.compile(
    r"(?P<code>(?P<ticks>`+).*?(?P=ticks))"
    r"|\\{1,2}\$"  # Jupyter's Markdown needs two backslashes before a price.
    r"|\$\$(?P<block>.+?)\$\$"
    r"|\$(?P<inline>(?![\s$])(?:\\.|[^$\\\n])+?)(?<!\s)\$(?!\d)"
    r"|\$",
    re.DOTALL,
)
_STAND_IN = re.compile("\ue000(\\d+)\ue001")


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
    body = _around_maths(text, lambda plain: str(_parser(trusted=True)(plain)))
    scrolling = '<div class="ml-wide" tabindex="0" role="group" aria-label="Table"><table>'
    return Markup(body.replace("<table>", scrolling).replace("</table>", "</table></div>"))


def as_mathml(latex: str, block: bool = False) -> Markup:
    """A formula. One that cannot be set is shown as it was typed."""
    from latex2mathml.converter import convert_to_element

    try:
        formula = convert_to_element(latex.strip(), display="block" if block else "inline")
    except Exception:  # The library has a class for each slip, with no common root.
        return Markup(f"<code>{escape(latex)}</code>")
    for element in formula.iter():
        element.text = element.text and html.unescape(element.text)
        element.attrib.pop("href", None)
        if len(element) == 1 and element[0].text in (",", "&#x0002C;"):  # As in 2{,}162.
            element[0].attrib |= {"lspace": "0", "rspace": "0"}
    formula.set("alttext", latex.strip())
    if block:
        formula.set("tabindex", "0")  # A long formula scrolls.
    return Markup(tostring(formula, encoding="unicode", short_empty_elements=False))


def as_text(markup: str) -> str:
    """HTML of our own as plain text, with each formula in LaTeX."""
    text = re.sub(r'<math[^>]* alttext="([^"]*)".*?</math>', r"\1", markup, flags=re.DOTALL)
    lines = re.sub(r"<br ?/?>|</(p|div|li|tr|summary|pre)>", "\n", text).replace("</td>", " ")
    return re.sub(r" *\n\s*", "\n", html.unescape(re.sub("<[^>]*>", "", lines))).strip()


@cache
def _parser(trusted: bool) -> mistune.Markdown:
    return mistune.create_markdown(escape=not trusted, hard_wrap=not trusted, plugins=["table"])


def _around_maths(text: str, render: Callable[[str], str]) -> Markup:
    """Render the Markdown with a stand-in for each formula and dollar sign, then put them back."""
    held: list[str] = []

    def hold(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        latex = found["block"] or found["inline"]
        held.append(as_mathml(latex, bool(found["block"])) if latex else escape("$"))
        return f"\ue000{len(held) - 1}\ue001"

    rendered = render(_MATHS.sub(hold, text.replace("\ue000", "")))
    return Markup(_STAND_IN.sub(lambda found: held[int(found[1])], rendered).strip())

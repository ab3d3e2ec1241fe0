"""The glossary, and how it opens from the terms in a text. glossary.toml holds all of its words."""

import html
import re
import secrets
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from monolab._display import Markup

_PIECE = re.compile(
    r"<strong>(?P<bold>[^<]*)</strong>"
    r"|<(?P<whole>math|code|pre|a|h\d|table|summary|button|svg|style|script)\b.*?</(?P=whole)>"
    r"|<[^>]*>|(?P<plain>[^<]+)",
    re.DOTALL,
)


@dataclass(frozen=True)
class Term:
    """`forms` are the ways to write it, the plain one first. An `everyday` word has other uses."""

    forms: list[str]
    meaning: str
    everyday: bool = False


@cache
def terms() -> dict[str, Term]:
    """Each term, under each of its forms in lower case."""
    data = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
    every = [Term(**fields) for fields in data["terms"].values()]
    return {form.lower(): term for term in every for form in term.forms}


def with_glossary(markup: str) -> Markup:
    """HTML in which a term opens its meaning: wherever it is bold, and at its first mention.

    >>> with_glossary("<p>Each <strong>state</strong> of a Markov chain.</p>").count("<button")
    2
    >>> with_glossary("<p>Please state why.</p>")
    '<p>Please state why.</p>'
    """
    bold = (_term(piece["bold"]) for piece in _PIECE.finditer(markup) if piece["bold"])
    opened = [term for term in bold if term]

    def mention(found: re.Match[str]) -> str:
        term = _term(found[0])
        if term is None or term in opened:
            return found[0]
        opened.append(term)
        return _opener(found[0], term)

    def marked(piece: re.Match[str]) -> str:
        if piece["bold"] and (term := _term(piece["bold"])):
            return _opener(piece[0], term)
        return _mentions().sub(mention, piece[0]) if piece["plain"] else piece[0]

    return Markup(_PIECE.sub(marked, markup))


def with_meanings(markdown: str) -> str:
    """A notebook's text, with its bold terms' meanings folded beneath. Jupyter bars buttons."""
    found = map(_term, re.findall(r"\*\*([^*]+)\*\*", markdown))
    meanings = {term.forms[0]: term.meaning for term in found if term}
    if not meanings:
        return markdown
    lines = "".join(f"\n- *{word}*: {meaning}" for word, meaning in meanings.items())
    summary = f"<summary>Glossary: {', '.join(meanings)}</summary>"
    return f"{markdown}\n\n<details>{summary}\n{lines}\n\n</details>"


def _term(words: str) -> Term | None:
    return terms().get(html.unescape(words).lower().strip(" .:"))


@cache
def _mentions() -> re.Pattern[str]:
    forms = sorted((form for form, term in terms().items() if not term.everyday), key=len)
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, reversed(forms)))})\b", re.IGNORECASE)


def _opener(shown: str, term: Term) -> str:
    """The meaning is in attributes, so that copying or reading the sentence does not take it in."""
    name, meaning = f"ml-term-{secrets.token_hex(4)}", html.escape(term.meaning)
    return (
        f'<button type="button" class="ml-term" popovertarget="{name}" title="{meaning}">{shown}'
        f'</button><span popover id="{name}" class="ml-meaning" role="note" '
        f'data-term="{html.escape(term.forms[0])}" data-meaning="{meaning}"></span>'
    )

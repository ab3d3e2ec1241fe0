"""The many ways to type the same mathematics, brought to one: plain signs and digits."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from monolab.classwork.marking.arithmetic import FUNCTIONS
from monolab.classwork.marking.number_words import in_digits
from monolab.errors import TooLargeError

MAX_LENGTH = 1000

Rule = tuple[str, str | Callable[[re.Match[str]], str]]
"""A pattern, and what replaces it."""

_SIGNS = str.maketrans("−–—‐‑×⋅∙∗⁄∕[{]}≈≃≅~٫٪’", "-----****//(())====.%'")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_VULGAR = f"[{_RAISED}]+[⁄/][₀-₉]+|[¼-¾⅐-⅞]"
_RECURRING = r" ?(?:recurring|repeating|rec|r)$"
_REPEATS = 15
_WITH_ARGUMENTS = "|".join(name for name in (*FUNCTIONS, "c") if name not in ("sqrt", "exp", "ln"))

# What must be read before Unicode's normal form, which makes 5² into 52.
_TYPESET: list[Rule] = [
    (r"\\[()\[\],;! ]|\\(?:left|right|displaystyle)\b", " "),
    (r"\\(?:text|mathrm|textrm)\s*\{([^{}]*)\}", r" \1 "),
    (r"\\[dt]?frac\s*(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"(?<![\d.^])(\d+)\s*\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3"),
    (r"\\[dt]?frac", " fraction"),
    (r"\\(?:times|cdot)", "*"),
    (r"\\div", "÷"),
    (r"\\approx", "="),
    (r"\\pm", "±"),
    (r"\\(?=%|\$|sqrt|pi|binom|choose)", ""),
    (r"\{,\}", ","),
    (r"\}\s*\{", ";"),
    (r"\$(?:\^2|²)", ""),  # The unit of a variance.
    (rf"(\d) ?({_VULGAR})|({_VULGAR})", lambda m: f"{m[1]} {m[2]}" if m[1] else f"({m[3]})"),
    (f"[⁺⁻]?[{_RAISED}ⁿᵏᵗ][{_RAISED}ⁿᵏᵗ⁺⁻]*(?![{_RAISED}]*[⁄/][₀-₉])", r"^(\g<0>)"),
]
_REMARKS: list[Rule] = [
    (r"^\(?[a-d]\) (?=\d)| [:;]-?[()dp]$|[\U0001f600-\U0001f64f\U0001f44d\U0001f3b2]", ""),
    (r"(?<=\S),? (?:because|cause|cos|cuz|since|where) .*", ""),
    (r"(\d/(?:[2-9]\d|\d{3,})|[.,]\d+|%|[a-z]{3})!+ ?$", r"\1"),  # No factorial.
    (r"(?<=\d)[,/.]-$", ""),  # A whole amount of money.
    (
        r"(?<=[\s(]),? ?(?:(?:correct |rounded )?to )?\d ?(?:s\.? ?f|d\.? ?p|sig\.? ?figs?"
        r"|significant (?:figure|digit)s?|decimal places?|decimals)\b\.?",
        "",
    ),
    (r"\(\s*\)|\b(?:math|np|numpy|sympy|sp|fractions|scipy|special|stats)\.(?=[a-z])", ""),
]
_OPERATIONS: list[Rule] = [
    (r",? (?:which |that )?(?:simplifies|reduces|cancels|rounds)(?: down| up)? to\b", " ="),
    (r"^([^:]*[a-z][^:]*?)(?:(?<!\d):|:(?!\d))", r"\1="),  # After a label.
    (r"(?<=[\d)%]) ?=>|->|[→⇒∴]|\bi\.e\b\.?", " so "),
    (r"±|(?<!\S)\+/?-(?= ?[\d.])|\bplus or minus\b", " +/- "),
    (r"(?<![a-z])(?:percent(?:age)? points?|% ?points?|per ?cento?|pct?|pp|pro[cz]ent)\b", "%"),
    (r"\b(?:pour ?cent|por ?ci?ento)\b", "%"),
    (r"^% ?([\d.,]+)$", r"\1%"),
    (r"(\d+)分之(\d+)", r"\2/\1"),
    (r"\b(?:outta|in every|de cada)\b|(?<=\d )(?:de|sur|von|su|van|av|af|em|из)(?= \d)", "in"),
    (r"(?<![\d.,/])(\d+) of (?:the |every )?(?=\d+\b(?![.,/]\d))", r"\1 out of "),
    (r"(?<=[\d)] )divided by(?= [\d(.])|(?<=[\d)] )/(?= \w+/)", "÷"),
    (r"(?<=[\d)] )over(?= [\d(.])", "/"),
    (r"(?<=[\d)%] )(?:multiplied by|times|of)(?= [\d(.]| [b-z]\b)", "*"),
    (r"(?<=[\d)] )plus(?= [\d(.])", "+"),
    (r"\b(?:minus|negative)(?= [\d(.])", "-"),
    (r"([\d)]|\b[a-z]) squared\b", r"\1^2"),
    (r"([\d)]|\b[a-z]) cubed\b", r"\1^3"),
    (r"\*\*", "^"),
    (r"√", " sqrt "),
    (r"π", " pi "),
    (r"\bbinom\.(?=pmf|cdf|dist)", "binom"),
    (r"(?<=[,;]) ?(true|false) ?\)", lambda m: "1)" if m[1] == "true" else "0)"),
    (
        rf"(?<![a-z])(?:{_WITH_ARGUMENTS}) ?\((?:[^();]|\([^()]*\))*\)",
        lambda m: m[0].replace(",", ";"),
    ),
]
_DIGITS: list[Rule] = [
    (r"(?<=\d) point (?=\d)|(?<=\b0)·(?=\d)|(?<=^\d)·(?=\d+ ?[*x] ?10)", "."),
    (r"(\d/\d+)(?:ths?|rds?|nds?)\b", r"\1"),
    (r"(?<![\d.,/])(\d+) (\d+)(?:ths?|rds)\b", r"\1/\2"),
    (
        r"(?<![\d.,/^])(\d+) (?:and )?([1-9]\d*)/(\d+)(?![\d^!]|[.,]\d)",  # A mixed number.
        lambda m: f"({m[1]}+{m[2]}/{m[3]})" if int(m[2]) < int(m[3]) else m[0],
    ),
    (
        r"(?<![\d.,])[1-9]\d{0,2}(?:[ '_]\d{3})+\b|[.,]\d{3}(?: \d{3})* \d{1,3}\b(?!/)",
        lambda m: re.sub("[ '_]", "", m[0]),
    ),
    (r"(?<=\d) ?e ?([+-]?) ?(?=\d)", r"e\1"),
    (r"^(-?[\d.,]+) ?[*x·] ?10 ?\^ ?(?:([+-]?\d+)|\(([+-]?\d+)\))$", r"\1e\2\3"),
    # Digits that recur: marked by dots or a bar, in brackets, or before three dots.
    (r"(\d)[\u0304\u0305\u0307](?:(\d*)[\u0304\u0305\u0307])?", r"\1\2" * _REPEATS),
    (r"(\d\.|\d,\d*)\((\d{1,9})\)", r"\1" + r"\2" * _REPEATS),
    (r"([.,]\d*(\d)\2)\.\.\.", r"\1" + r"\2" * _REPEATS),
    (r"\.\.\.", ""),
]

# Some text has two readings. This is the usual one.
_USUAL: list[Rule] = [
    (r"(?<![\d.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d|,\d)", lambda m: m[0].replace(",", "")),
    (r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?=,\d|\.\d{3}\b)\.?", lambda m: m[0].replace(".", "")),
    (r"(?:^|(?<=\d)),(?=\d)", "."),
    (r"·", "*"),
    (rf"(\.\d*(\d))( ?%)?{_RECURRING}", r"\1" + r"\2" * _REPEATS + r"\3"),
    (r"(?<=\d)(?: [a-z]+)*? (?:out of|in|of)(?: the)?(?= \d)", " in"),
]
DECIMAL_COMMA = (r"(?<![\d.,])(\d{1,3}),(\d{3})(?![.,]?\d)", r"\1.\2")
# The other readings, each with what to ask the student. There is nothing to ask where the size of
# the answer settles it: 2,528 rolls, 10.000 games, 4 out of 36.
OTHER_READINGS = [
    (*DECIMAL_COMMA, ""),
    (r"(?<=\d)\.(?=000\b)", "", ""),
    (r"^(\D*\d+)(?: [a-z]+)* (?:of|[a-z]+ in)(?: the)? [\d,]+", r"\1", ""),
    (r"(?<=\d)\.(?=\d{3}\b)", "", "Does the point mark thousands? Then leave it out."),
    (r"(?<=\d),(?=\d)", ", ", "Does the comma end a step? Then put a space after it."),
    (r"(?<=\d)·(?=\d)", ".", "Is the raised dot a decimal point? Then type a full stop."),
    (r"(?<=\d/\d) ?!+$", "", "Is the ! a factorial? If not, leave it out."),
    (r"^[a-z ]{3,} - ", "", "Is the dash a minus sign? If not, leave it out."),
    (r"(?<=\d) ?\(", "*(", "Do you multiply by the bracket? Then put * before it."),
    (r" \([^()]*\)$", "", "Is the bracket a remark? Then leave it out."),
    (r"/((?:[\w.!^/]|\([^()]*\))+)", r"/(\1)", "What is below the line? Put brackets round it."),
    (r"^([^/=]*=)?([^/=]+)/([^/=]+)$", r"\1(\2)/(\3)", "What is divided by what? Add brackets."),
    (r"(\w+/\w+)\^", r"(\1)^", "Is the whole fraction raised? Then put brackets round it."),
    (rf"(?<=\.)(\d{{1,9}}){_RECURRING}", r"\1" * _REPEATS, "Which digits recur? Type a fraction."),
    (r"(?<=\d)\((\d{1,9})\)(?=%?$)", r"\1" * _REPEATS, "Do the digits recur? Type a fraction."),
]


@lru_cache(maxsize=10_000)  # A class types the same few answers many times.
def plain(typed: str) -> str:
    r"""The text in small letters, plain signs and digits, without currency signs or remarks.

    >>> plain("1 − (⅚)³"), plain(r"$\frac{5}{36}$"), plain("One sixth")
    ('1 - ((5/6))^(3)', 'fraction(5;36)', '1/6')
    """
    if len(typed) > MAX_LENGTH:
        raise TooLargeError(f"That is too long. An answer has at most {MAX_LENGTH:,} characters.")
    text = unicodedata.normalize("NFKC", _rewritten(typed, _TYPESET)).translate(_SIGNS).lower()
    text = "".join(
        str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) not in ("Sc", "Cf")
    )
    text = in_digits(" ".join(text.split()))
    for rules in (_REMARKS, _OPERATIONS, _DIGITS):
        text = _rewritten(text, rules)
    return text


def usual_reading(text: str) -> str:
    """Plain text as it is usually read, with decimal points and no marks for thousands.

    >>> usual_reading("1,296 + 0,5 + 1.296,5")
    '1296 + 0.5 + 1296.5'
    """
    return _rewritten(text, _USUAL)


def _rewritten(text: str, rules: Iterable[Rule]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text)
    return " ".join(text.split())

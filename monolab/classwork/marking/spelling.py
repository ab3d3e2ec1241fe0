"""The many ways to type the same mathematics, brought to one: plain signs and digits."""

import re
import unicodedata

from monolab.classwork.marking.number_words import in_digits

_SIGNS = str.maketrans("−–—‐‑×⋅∙∗÷⁄∕[{]}≈≃≅~→⇒٫٪’", "-----****///(())======.%'")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_VULGAR = "[¼-¾⅐-⅞]"
_EMOJI = re.compile("[\U0001f600-\U0001f64f\U0001f44d\U0001f3b2]")  # Faces, a thumb up and a die.

_LATEX = (
    (r"\\[()\[\],;! ]|\\(?:left|right|displaystyle)\b", " "),
    (r"\\(?:text|mathrm|textrm)\s*\{([^{}]*)\}", r" \1 "),
    (r"\\[dt]?frac\s*(\d)(\d)", r"\\frac{\1}{\2}"),
    (r"(?<![\d.^])(\d+)\s*\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1 \2/\3"),
    (r"\\[dt]?frac", " fraction"),
    (r"\\(?:times|cdot)", "*"),
    (r"\\div", "/"),
    (r"\\approx", "="),
    (r"\\pm", "±"),
    (r"\\(?=%|\$|sqrt|pi|binom|choose)", ""),
    (r"\{,\}", ","),
    (r"\}\s*\{", ";"),
)
_PHRASES = (
    (r"^\(?[a-d]\) (?=\d)| [:;]-?[()dp]$", ""),  # The letter of a part, and a smile.
    (r"(?<=[\d)%]),? (?:because|cause|cos|cuz|since) [a-z]{2}.*", ""),
    (r",? (?:which |that )?(?:simplifies|reduces|cancels|rounds)(?: down| up)? to\b", " ="),
    (r"(?<=\d)[,/.]-$", ""),  # A whole amount of money.
    (r"(\d+)分之(\d+)", r"\2/\1"),
    (r"(\d)[\u0304\u0305\u0307](?:(\d*)[\u0304\u0305\u0307])?", r"(\1\2)"),  # Recurring digits.
    (r"\*\*", "^"),
    (r"√", " sqrt "),
    (r"(?<=[\d)%]) ?=>|->", "="),
    (r"\+/?-(?= ?[\d.])(?<!\S\+-)|\bplus or minus\b", "±"),
    (r"\b(?:math|np|numpy|sympy|sp|fractions|scipy|special|stats)\.(?=[a-z])", ""),
    (r"\bbinom\.(?=pmf|cdf|dist)", "binom"),
    (r"(?<![a-z])(?:per ?cent|pct?|prozent|procent|pour ?cent|por ?ci?ento|per ?cento)\b", "%"),
    (r"\b(?:out of|outta|in every|de cada)\b", "in"),
    (r"(?<=[\d)] )(?:de|sur|von|su|van|av|af|em|из)(?= \d)", "in"),
    (r"(?<=[\d)] )(?:divided by|over)(?= [\d(])", "/"),
    (r"(?<=[\d)] )(?:multiplied by|times)(?= [\d(])", "*"),
    (r"(?<=[\d)] )plus(?= [\d(])", "+"),
    (r"\b(?:minus|negative)(?= [\d(])", "-"),
    (r"(?<=[\d)] )squared\b", "^2"),
    (r"(?<=[\d)] )cubed\b", "^3"),
    (r"(?<=\d) point (?=\d)", "."),
    (r"(\d/\d+)(?:ths?|rds?|nds?)\b", r"\1"),
    (r"(?<![\d.,/])(\d+) (\d+)(?:ths?|rds)\b", r"\1/\2"),
    # How it was rounded: "(3 s.f.)", "to 2 decimal places".
    (
        r"(?<=[\s(]),? ?(?:(?:correct |rounded )?to )?\d ?(?:s\.? ?f|d\.? ?p|sig\.? ?figs?"
        r"|significant (?:figure|digit)s?|decimal places?|decimals)\b\.?",
        "",
    ),
    (r"\(\s*\)", ""),
)


def plain(typed: str) -> str:
    r"""The text in small letters, plain signs and digits, without currency signs.

    >>> plain("1 − (⅚)³"), plain(r"$\frac{5}{36}$"), plain("One sixth")
    ('1 - ((5/6))^(3)', 'fraction(5;36)', '1/6')
    """
    text = typed
    if "\\" in text:
        text = _replace(_LATEX, text)
    text = _raised_and_vulgar(text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).lower()
    text = "".join(
        str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) not in ("Sc", "Cf")
    )
    text = _EMOJI.sub(" ", text)
    text = _replace(_PHRASES, in_digits(" ".join(text.split())))
    # A last digit that repeats before three dots goes on: 0.166...
    text = re.sub(r"([.,]\d*(\d)\2)\.\.\.", lambda m: m[1] + m[2] * 12, text, count=1)
    return " ".join(text.replace("...", "").split())


def _replace(patterns: tuple[tuple[str, str], ...], text: str) -> str:
    for pattern, replacement in patterns:
        text = re.sub(pattern, replacement, text)
    return text


def _raised_and_vulgar(text: str) -> str:
    """Keep what powers and fractions such as ² and ½ mean, which normalizing them would lose."""
    fraction = f"[{_RAISED}]+[⁄/][₀-₉]+|{_VULGAR}"

    def level(found: re.Match[str]) -> str:
        whole, part = found[1], unicodedata.normalize("NFKC", found[2])
        return f"{whole} {part}" if whole else f"({part})"

    text = re.sub(rf"(?:(\d) ?)?({fraction})", level, text)
    return re.sub(f"[⁺⁻]?[{_RAISED}ⁿᵏᵗ][{_RAISED}ⁿᵏᵗ⁺⁻]*", lambda m: f"^({m[0]})", text)

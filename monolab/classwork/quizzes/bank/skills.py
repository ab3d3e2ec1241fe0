"""The skills that homework can set. Each template is of one skill, at one level.

Support is one idea in a step or two, core is what the lesson's exercises ask, and stretch joins
several ideas. Work names its skills and templates by key, so a released template keeps its place.
"""

from collections.abc import Mapping
from dataclasses import dataclass

LEVELS = ("support", "core", "stretch")


@dataclass(frozen=True)
class Skill:
    """Something to practise, the first lesson that it needs, and its templates' keys by level."""

    key: str
    title: str
    lesson: int
    standards: tuple[str, ...]
    templates: Mapping[str, list[str]]


def _skill(key: str, title: str, lesson: int, standards: str, *by_level: str) -> Skill:
    templates = {level: keys.split() for level, keys in zip(LEVELS, by_level, strict=True)}
    return Skill(key, title, lesson, tuple(standards.split()), templates)


# fmt: off
_SKILLS = [
    _skill("counting", "Counting outcomes", 1, "7.SP.C.7 7.SP.C.8",
           "one-card",
           "one-total at-least-a-total three-streets",
           "one-high-face gap-between-dice doubles-of-other-dice"),
    _skill("frequency", "Frequencies and evidence", 2, "7.SP.C.6",
           "relative-frequency",
           "expected-count pooled-estimate",
           "spread-of-a-count chi-squared"),
    _skill("conditional", "Conditional chances and combined events", 3, "HSS-CP.A.3 HSS-CP.B.6",
           "within-a-group",
           "doubles-given-total doubles-or-total after-a-dry-spell",
           "total-given-a-face"),
    _skill("repeated", "Repeated tries", 4, "7.SP.C.8 HSS-CP.A.2",
           "two-spins",
           "out-within first-on-try mean-wait",
           "exactly-so-many best-of-three"),
    _skill("states", "Steps between states", 5, "",
           "one-path",
           "two-steps",
           "round-a-ring"),
    _skill("long-run", "The long run", 6, "",
           "next-distribution",
           "long-run-share",
           "between-arrests"),
    _skill("expected-value", "Expected value", 7, "HSS-MD.A.2 HSS-MD.B.5",
           "one-prize",
           "draw-a-card payback",
           "rent-on-one-roll"),
    _skill("cards", "What a card does to a roll", 8, "7.SP.C.8 HSS-CP.B.7",
           "hit-with-a-card",
           "hit-with-two-cards dodge-hotels",
           "card-on-some-rolls supply-needed"),
    _skill("worth", "Worth, fair prizes and luck", 10, "HSS-MD.A.2 HSS-MD.B.5",
           "saved-on-one-roll",
           "keep-the-card fair-prize",
           "luck-of-a-roll"),
    _skill("hidden", "Hidden cards and Bayes' rule", 11, "HSS-CP.B.8",
           "two-of-a-kind",
           "holds-the-card",
           "is-it-a-bluff"),
    _skill("risk", "Spread and risk", 12, "",
           "spread-of-a-sum",
           "income-variance too-little-to-pay",
           "ruin"),
    _skill("inference", "How sure an estimate is", 14, "HSS-IC.A.2 HSS-IC.B.4",
           "standard-error",
           "z-score narrower-interval",
           "exact-p-value"),
]
# fmt: on
SKILLS = {skill.key: skill for skill in _SKILLS}
LEVEL_OF = {key: level for s in _SKILLS for level, keys in s.templates.items() for key in keys}

_TESTED_BY = {
    "7.SP.C.6": "relative-frequency expected-count pooled-estimate",
    "7.SP.C.7": "one-card one-total",
    "7.SP.C.8": "one-total at-least-a-total three-streets one-high-face gap-between-dice two-spins "
    "round-a-ring hit-with-a-card hit-with-two-cards dodge-hotels doubles-of-other-dice",
    "HSS-CP.A.1": "one-high-face doubles-or-total out-within",
    "HSS-CP.A.2": "after-a-dry-spell two-spins out-within first-on-try best-of-three "
    "too-little-to-pay",
    "HSS-CP.A.3": "doubles-given-total total-given-a-face is-it-a-bluff",
    "HSS-CP.B.6": "within-a-group doubles-given-total total-given-a-face",
    "HSS-CP.B.7": "doubles-or-total hit-with-a-card hit-with-two-cards card-on-some-rolls "
    "supply-needed",
    "HSS-CP.B.8": "one-path two-steps card-on-some-rolls two-of-a-kind is-it-a-bluff",
    "HSS-CP.B.9": "exactly-so-many holds-the-card exact-p-value",
    "HSS-MD.A.2": "mean-wait one-prize draw-a-card rent-on-one-roll saved-on-one-roll "
    "luck-of-a-roll",
    "HSS-MD.A.3": "exactly-so-many rent-on-one-roll",
    "HSS-MD.B.5": "payback keep-the-card fair-prize",
    "HSS-IC.A.2": "chi-squared z-score exact-p-value",
    "HSS-IC.B.4": "standard-error narrower-interval",
}


def standards_of(template: str) -> tuple[str, ...]:
    """The Common Core standards that a template tests. Some go beyond them all.

    >>> standards_of("fair-prize"), standards_of("ruin")
    (('HSS-MD.B.5',), ())
    """
    return tuple(code for code, keys in _TESTED_BY.items() if template in keys.split())

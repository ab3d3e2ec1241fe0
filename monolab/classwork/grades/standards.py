"""The Common Core standards that the course meets. The bank's skills name their own."""

from typing import NamedTuple


class Standard(NamedTuple):
    gist: str
    lessons: tuple[int, ...]


STANDARDS = {
    "7.SP.C.5": Standard("A probability is a number from 0 to 1", (1,)),
    "7.SP.C.6": Standard("Estimate a probability from data; predict a frequency", (1, 2, 13)),
    "7.SP.C.7": Standard("Build a probability model and compare it with data", (1, 2, 16)),
    "7.SP.C.8": Standard(
        "Compound events by lists, tables, trees and simulation", (1, 2, 4, 8, 16)
    ),
    "HSS-CP.A.1": Standard("Events as sets of outcomes; or, and, not", (1, 3, 4)),
    "HSS-CP.A.2": Standard("Independence as a product", (3, 4, 8, 12, 16)),
    "HSS-CP.A.3": Standard("Conditional probability, and independence by it", (3, 11)),
    "HSS-CP.A.4": Standard("Two-way tables", (3, 11)),
    "HSS-CP.A.5": Standard("Conditional probability and independence in everyday words", (3, 11)),
    "HSS-CP.B.6": Standard("Conditional probability as a fraction of outcomes", (3, 11)),
    "HSS-CP.B.7": Standard("The addition rule", (3, 8)),
    "HSS-CP.B.8": Standard("The general multiplication rule", (3, 4, 8, 11)),
    "HSS-CP.B.9": Standard("Permutations and combinations", (4, 11)),
    "HSS-MD.A.1": Standard(
        "Random variables and graphs of their distributions", (1, 4, 7, 8, 12, 16)
    ),
    "HSS-MD.A.2": Standard("Expected value", (4, 7, 10, 12, 15)),
    "HSS-MD.A.3": Standard("A distribution and its mean, from theory", (1, 4, 7, 8, 12)),
    "HSS-MD.A.4": Standard("A distribution and its mean, from data", (2, 7)),
    "HSS-MD.B.5": Standard("Weigh decisions by expected payoff", (7, 10, 11, 12)),
    "HSS-MD.B.6": Standard("Use probability to make fair decisions", (13,)),
    "HSS-MD.B.7": Standard("Analyse decisions and strategies", (7, 10, 11, 12, 13, 15)),
    "HSS-ID.A.4": Standard("Use a mean and a standard deviation with the normal curve", (14,)),
    "HSS-IC.A.1": Standard("Infer from a random sample", (14,)),
    "HSS-IC.A.2": Standard("Decide whether a model fits the data", (2, 6, 10, 13, 14)),
    "HSS-IC.B.4": Standard(
        "Estimate a share, with a margin of error found by simulation", (14, 15)
    ),
}


def spelt(codes: tuple[str, ...]) -> tuple[str, ...]:
    """A teacher's codes, with those of the Common Core as it writes them.

    >>> spelt(("7.sp.c.8", "Unit 4"))
    ('7.SP.C.8', 'Unit 4')
    """
    return tuple(code.upper() if code.upper() in STANDARDS else code for code in codes)


def standards_of_lesson(number: int) -> tuple[str, ...]:
    return tuple(code for code, standard in STANDARDS.items() if number in standard.lessons)

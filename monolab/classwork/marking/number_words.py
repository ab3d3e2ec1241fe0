"""English words for numbers, turned into digits."""

import re

_SMALL = (
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen"
    "|fifteen|sixteen|seventeen|eighteen|nineteen"
)
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VALUES = {word: n for n, word in enumerate(_SMALL.split("|"))}
_VALUES |= {word: 10 * n for n, word in enumerate(_TENS.split("|"), start=2)}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6}
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth"}
_IRREGULAR |= {"eight": "eighth", "nine": "ninth", "twelve": "twelfth"}
# Each word that can end a denominator, and the counting word that it stands for.
_PARTS = {
    _IRREGULAR.get(word, re.sub("y$", "ie", word) + "th") + plural: word
    for word in (*_VALUES, *_SCALES)
    for plural in ("", "s")
}
_PARTS |= {"half": "two", "halves": "two", "quarter": "four", "quarters": "four"}
_WORD = rf"(?:{'|'.join((*_VALUES, *_SCALES, *_PARTS))})\b"
_JOINT = "[ -]|(?<=hundred) and |(?<=thousand) and "
_RUN = re.compile(rf"(?:(?<![\d.,/])(\d{{1,9}}) |\ban? )?\b({_WORD}(?:(?:{_JOINT}){_WORD})*)")


def in_digits(text: str) -> str:
    """The text with its numbers in digits. Words that make no one number are left alone.

    >>> in_digits("five thirty-sixths, or one in seven"), in_digits("two and a half")
    ('5/36, or 1 in 7', '2 and 1/2')
    """
    return _RUN.sub(lambda run: _number(run[1], re.split(" and |[ -]", run[2])) or run[0], text)


def _number(digits: str | None, words: list[str]) -> str | None:
    """A run of number words, which may follow digits, as in "10 thousand" and "5 sixths"."""
    if words[-1] not in _PARTS:
        value, rest = _whole(words, int(digits or 0))
        return None if rest or (digits and words[0] in _VALUES) else str(value)
    if words in (["first"], ["second"], ["seconds"]):
        return None
    top, rest = (int(digits), words) if digits else _whole(words)
    bottom, extra = _whole([*rest[:-1], _PARTS[rest[-1]]])
    return None if extra else f"{top if digits or rest != words else 1}/{bottom}"


def _whole(words: list[str], start: int = 0) -> tuple[int, list[str]]:
    """The whole number that the words begin with, and the words that are left."""
    thousands, group, room = 0, start, 100
    for place, word in enumerate(words):
        if word == "hundred":
            group, room = (group or 1) * 100, 100
        elif word in _SCALES:
            thousands, group, room = thousands + (group or 1) * _SCALES[word], 0, 100
        elif word in _VALUES and _VALUES[word] < room:
            group += _VALUES[word]
            room = 10 if _VALUES[word] >= 20 else 0
        else:
            return thousands + group, words[place:]
    return thousands + group, []

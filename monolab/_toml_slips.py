"""The slips that people make in TOML, found in the text and explained."""

import re
import tomllib

from monolab._display import listed

TEXT_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"?|\'[^\'\n]*\'?|#[^\n]*')
_LONG_TEXT = re.compile(r'"""(?:[^\\]|\\.)*?"""|\'\'\'.*?\'\'\'', re.DOTALL)
_CURLY = "[“”„‟‘’‚«»″]"
_MARKED = re.compile(r"(?<![\w.])[1-9]\d{0,2}(?:[. '’]\d{3})+(?![\w.:-])")
_AFTER_EQUALS = re.compile(r"= *([1-9]\d{0,2}(?:,\d{3})+)(?![\w.]| *=)")
_LIST = re.compile(r"\[[\d\s,]+\]")
_NOT_DIGITS = re.compile(r"[=,\[] *(?:[$£€¥₹] ?\d|0\d|[\d.]+ ?(?:[$£€¥₹%]|[kKM]\b))")
_LONGEST_QUOTE = 200
_MOST_NAMED = 8


def _blanked(text: str) -> str:
    """The text with its strings and comments blanked out, and its lines where they were."""
    code = _LONG_TEXT.sub(lambda found: re.sub(".", "_", found[0]), text)
    return TEXT_OR_COMMENT.sub(lambda found: "" if found[0][0] == "#" else "_", code)


def rich_text(text: str) -> str | None:
    """A complaint, if this is what a word processor saves."""
    if not text.lstrip().startswith("{\\rtf"):
        return None
    return (
        "is rich text (RTF), not plain text. In TextEdit choose Format > Make Plain Text, or in "
        "WordPad save it as a Text Document."
    )


def thousands(text: str) -> str | None:
    """A complaint that names every number written like 15.000 or 1,500, if there is one.

    TOML would read the first as 15, and the second, in a list, as 1 and 500.

    >>> print(thousands("rent = [2,10,30,90,160,250]"))
    None
    """
    code = _blanked(text)
    found = [(number.start(), number[0]) for number in _MARKED.finditer(code)]
    found += [(number.start(1), number[1]) for number in _AFTER_EQUALS.finditer(code)]
    for numbers in _LIST.finditer(code):
        found += [(numbers.start() + at, number) for at, number in _thousands_in(numbers[0])]
    if not found:
        return None
    found.sort()
    named = [f"{n} (line {code.count(chr(10), 0, at) + 1})" for at, n in found[:_MOST_NAMED]]
    if found[_MOST_NAMED:]:
        named.append(f"{len(found) - _MOST_NAMED} more")
    look = "look" if found[1:] else "looks"
    digits = re.sub(r"\D", "", found[0][1])
    return (
        f"{listed(named)} {look} like thousands. Write each number in digits alone, as {digits}. "
        "Between two numbers in a list, put a space after the comma."
    )


def _thousands_in(numbers: str) -> list[tuple[int, str]]:
    """Pairs in a list that are one number: with a leading 0, among spaced ones, or out of order."""
    is_spaced = bool(re.search(r",\s+\d", numbers))
    pairs = []
    for pair in re.finditer(r"(?<!\d)(?=(([1-9]\d?),(\d{3}))(?!\d))", numbers):
        before = re.search(r"(\d{1,12})\s*,\s*$", numbers[max(pair.start() - 40, 0) : pair.start()])
        falls = before is not None and int(before[1]) > int(pair[2])
        leaps = int(pair[3]) > 20 * int(pair[2])
        if pair[3][0] == "0" or (leaps and (falls or is_spaced)):
            pairs.append((pair.start(), pair[1]))
    return pairs


def explain(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The line that holds the mistake, which may be above where the parser noticed, and the fix."""
    lines, code = text.split("\n"), _blanked(text).split("\n")
    place = re.search(r"line (\d+), column (\d+)", str(error))
    last = max((n for n, line in enumerate(lines) if line.strip()), default=0)
    at, column = (int(place[1]) - 1, int(place[2]) - 1) if place else (last, len(lines[last]))
    problem = re.sub(r" \(at .*\)$", "", str(error))[:100]
    fix = f'{problem}. Text needs "quotation marks", lists need commas, and brackets come in pairs.'
    starts_line = not lines[at][:column].strip()
    opened = _open_bracket(code[:at] if place else code)
    ends_list = not place or re.match(r"""\s*(\[+[a-zA-Z]|[\w"'-]+\s*=)""", lines[at])
    if (unended := _open_quotation(lines[: at + 1])) is not None:
        at, fix = unended, "A quotation mark is left open. Text needs one at each end."
    elif opened is not None and ends_list:
        at, fix = opened, "The list that opens here is never closed. Add ] after its last item."
    elif opened is not None and starts_line and "Unclosed array" in problem:
        at = max(n for n in range(at) if code[n].strip())
        fix = "Add a comma at the end of it."
    elif _NOT_DIGITS.search(code[at]):
        fix = "Write each number in digits alone, with no currency, unit or leading 0."
    elif problem.startswith("Cannot "):
        fix = "That is set twice. Remove one of the two."
    if re.search(_CURLY, code[at]) or (unended is not None and re.search(_CURLY, lines[at])):
        fix = 'Replace the curly quotation marks with straight ones (").'
    quoted = lines[at].strip()
    if len(quoted) > _LONGEST_QUOTE:
        start = max(min(column, len(quoted)) - _LONGEST_QUOTE // 2, 0)
        quoted = f"…{quoted[start : start + _LONGEST_QUOTE]}…"
    return f"The mistake is in line {at + 1}, which reads `{quoted}`. {fix}"


def _open_bracket(code: list[str]) -> int | None:
    """The line of the last square bracket that is still open after these lines."""
    opened: list[int] = []
    for number, line in enumerate(code):
        for bracket in re.findall(r"[][]", line):
            if bracket == "[":
                opened.append(number)
            elif opened:
                opened.pop()
    return opened[-1] if opened else None


def _open_quotation(lines: list[str]) -> int | None:
    """The first line on which a string begins and does not end."""
    text = _LONG_TEXT.sub(lambda found: re.sub(".", "_", found[0]), "\n".join(lines))
    for found in TEXT_OR_COMMENT.finditer(text):
        if found[0][0] != "#" and (len(found[0]) < 2 or found[0][-1] != found[0][0]):
            return text.count("\n", 0, found.start())
    return None

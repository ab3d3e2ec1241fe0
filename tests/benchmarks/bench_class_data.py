"""Marking, class codes and tallies: the usual job, ten times that, and input past the limits."""

import contextlib
import io
import random
import zipfile

import openpyxl
import sympy

from monolab.classwork.grades.scanner import codes_in
from monolab.classwork.marking.checker import check
from monolab.errors import TooLargeError
from tests.benchmarks.harness import report, seconds
from tests.grades.students import rolls_code
from tests.tables.tallies import tally_from


def workbook(rolls):
    book = openpyxl.Workbook()
    for roll in ["total", *rolls]:
        book.active.append([roll])
    book.save(content := io.BytesIO())
    return content.getvalue()


def refuse(content):
    with contextlib.suppress(TooLargeError):
        tally_from(content, "class")
        raise AssertionError("The file was not refused.")


def main():
    p, dice = sympy.Symbol("p"), random.Random(1)
    for what, typed, expected in [
        ("a fraction", "1-(5/6)^3", sympy.Rational(91, 216)),
        ("a formula", "2p-p^2", 1 - (1 - p) ** 2),
        ("9^9^9^9", "9^9^9^9", 1),
        ("1,000 characters of large powers", "+".join(["(p+1)^900"] * 100), p),
    ]:
        report(f"Mark {what}", 1000 * seconds(lambda t=typed, e=expected: check(t, e)), "ms")

    def rolls(number):
        return [dice.randint(1, 6) + dice.randint(1, 6) for _ in range(number)]

    def chat(students):
        return "\n".join(f"Here is mine: {rolls_code(rolls(50))}" for n in range(students))

    def tally(content):
        return tally_from(content, "class")

    for what, size, make, read in [
        ("codes", 100, chat, codes_in),
        ("CSV rows", 10_000, lambda n: "\n".join(map(str, rolls(n))).encode(), tally),
        ("xlsx rows", 3000, lambda n: workbook(rolls(n)), tally),
    ]:
        usual, large = (seconds(lambda x=x, f=read: f(x)) for x in (make(size), make(10 * size)))
        report(f"Read {size:,} {what}", 1000 * usual, "ms")
        report(f"Read ten times as many {what}", large / usual, "× as long", at_most=15)

    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 50_000_000)
    for what, content in ("a zip bomb", bomb.getvalue()), ("2,000,000 rows", b"7\n" * 2_000_000):
        report(f"Refuse {what}", 1000 * seconds(lambda c=content: refuse(c)), "ms")


if __name__ == "__main__":
    main()

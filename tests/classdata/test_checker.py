from fractions import Fraction

import pytest
import sympy
from sympy import Rational as R

from monolab.course.marking.checker import check
from monolab.errors import BadValueError

p, q, n, k = sympy.symbols("p q n k")
SIXTH, ESCAPE = R(1, 6), R(91, 216)
LONG = R(10**174 // 3 + 7, 10**175 + 1)

# fmt: off
CASES = {
    "correct": [
        (SIXTH, "1/6|6/36|0.167|.1667|16.7%|0,167|,167|1 in 6|1 out of 6|one in six|⅙|¹⁄₆|1 ÷ 6"),
        (SIXTH, "p = 1/6|P(X=7) = 6/36 ≈ 0.167|about 16,67 %|16.7 percent|16 2/3%|16⅔%|6^-1|6⁻¹"),
        (SIXTH, "0.16666666666666666|0.166666|0.166...|1.67e-1|１／６|١/٦|1/6.|1/3!|1 chance in 6"),
        (SIXTH, "a 1 in 6 chance|1/2 of 1/3|\u200b1/6\n|1/6 per roll|1/6th|1/6 (16.7%)|1/6 ="),
        (ESCAPE, "1-(5/6)^3|1 − (5/6)³|1-(5/6)**3|1-[5/6]^3|1/6+5/6×1/6+(5/6)(5/6)(1/6)|42.1%"),
        (ESCAPE, "1-0.8333^3"),
        (1296, "1296|1,296|1 296|1'296|6^4|6x6x6x6|1296 ways|$1,296.00|1.296,00 €|1296.0"),
        (R(1296, 1000), "1,296|1.296|1.30"),
        (R(1, 1296), "1/1,296|1 in 1,296|0.000772"),
        (R(5, 2), "2 1/2|2½|2 and 1/2|2,5|2.5 turns|£2.50|2.5 rolls on average"),
        (R(-5, 2), "-2 1/2|−$2.50|$-2.5"),
        (R(1, 2), "half|a half|one half|50%"),
        (15, "C(6,2)|C(6, 2)|6C2|6 choose 2|nCr(6,2)"),
        (15, "6!/(2!4!)|C(7-1,2)|factorial(6)/48|sqrt(225)|√225"),
        (R(5, 72), "C(3,2)(1/6)^2(5/6)|(1/6)^2 C(3,2) 5/6|3C2/36*5/6"),
        (2 * p, "2p|p+p|2*P|p·2|1-(1-2p)|y = 2p|p2|2p^2/p"),
        (1 - (1 - p) ** 2, "2p-p²|p(2-p)|p+(1-p)p"),
        (p * q / 6, "pq/6|q p/6|0.167pq"),
        (1 - R(5, 6) ** n, "1-(5/6)^n|(6^n-5^n)/6^n|1-(5/6)ⁿ"),
        (sympy.binomial(n, k) * p**k, "C(n,k)p^k|n!/(k!(n-k)!) p^k"),
        (sympy.sqrt(R(35, 6)), "sqrt(35/6)|√35/√6|(35/6)^0.5|2.42|2.415"),
        (0.1 + 0.2, "0.3|3/10|30%"),
        (0.031858, "3.19%|0.0319"),
        (LONG, f"{LONG}|0.0333|3.33%"),
        (Fraction(1, 16), "0.0625|6.25%"),
        (0, "0|0%|zero|0/36"),
    ],
    "rounded": [
        (SIXTH, "0.17|0.2|17%|0.16"), (ESCAPE, "0.42|1-0.83^3"), (R(9999, 10000), "1.00|100%"),
        (R(1, 8), "0.13|0.12"), (p / 6, "0.17p"),
    ],
    "last digit": [(SIXTH, "0.166|16.6%|0.1666"), (ESCAPE, "0.422")],
    "percent": [(SIXTH, "16.7|16.67|17|0.167%"), (R(1, 2), "50")],
    "above one": [(SIXTH, "6|36/6|120%")],
    "wrong": [
        (SIXTH, "167/1000|1667/10000|1/5|0|0.1|0.168|0.170|-1/6|1"), (216, "215|217|216.4"),
        (R(3, 5), "1"), (LONG, f"1/30|{LONG.p + 1}/{LONG.q}"), (2 * p, "p|p^2|2|2p+p^90"),
        (sympy.sqrt(2), "99/70"), (1296, "1.296"), (0, "0.001"), (0.031858, "1/31"),
    ],
    "unreadable": [
        (SIXTH, "| |9^9^9^9|1/0|0^-1|(1/6|1/6)|1/|1:5|1 6|abc|2p|6 million|1..6|1,2,3|=|$|rolls"),
        (SIXTH, "__import__('os')|1e999999|9999!|999!!|C(99999,5)|(1/2)!|sqrt(-1)|(9^999)^999"),
        (SIXTH, "|".join(["(" * 400 + "1" + ")" * 400, "1" * 1001, "√" * 900 + "1", "pi^999"])),
        (2 * p, "(p+1)^99999|((p+1)^999)^999|2q"),
    ],
}
# fmt: on


@pytest.mark.parametrize("kind", CASES)
def test_answers_as_students_type_them(kind):
    verdicts = {
        (str(expected)[:20], typed): check(typed, expected)
        for expected, answers in CASES[kind]
        for typed in answers.split("|")
    }
    assert {case: v for case, v in verdicts.items() if v.kind != kind} == {}
    assert {v.correct for v in verdicts.values()} == {kind == "correct"}


def test_each_mistake_gets_its_own_hint():
    mistakes = [(R(1, 11), "eleven"), (R(1, 2), "added"), (R(125, 216), "complement")]
    for hint, answers in {
        "eleven": ["1/11", "0.0909", "0.09", "9.1%", "1 in 11"],
        "added": ["3/6", "0.5", "50%"],
        "complement": ["(5/6)^3", "0.579", "0.578", "58%"],
    }.items():
        for typed in answers:
            verdict = check(typed, ESCAPE, mistakes)
            assert (verdict.kind, verdict.message) == ("mistake", hint)


def test_an_exact_mistake_is_not_taken_for_rough_rounding():
    assert check("0.5", 1 - R(5, 6) ** 4, [(R(1, 2), "even")]).message == "even"


def test_a_mistake_that_equals_the_answer_does_not_hide_it():
    assert check("1/6", SIXTH, [(SIXTH, "never")]).correct


def test_mistakes_in_formulas():
    assert check("p+p", 2 * p - p**2, [(1 / (p - p), "?"), (2 * p, "overlap")]).message == "overlap"


def test_a_mean_may_be_above_one():
    assert check("2", R(1, 2), probability=False).kind == "wrong"


def test_a_wrong_calculation_is_told_its_value():
    assert "0.578704" in check("(5/6)^3", ESCAPE).message


def test_every_rounding_of_every_dice_fraction():
    for count in range(1, 216):
        for figures in (3, 4, 8):
            assert check(f"{count / 216:#.{figures}g}", R(count, 216)).correct
        assert not check(f"{(count + 1) / 216:#.3g}", R(count, 216)).correct


@pytest.mark.parametrize("expected", [sympy.nan, sympy.I, float("inf")])
def test_the_expected_answer_must_be_a_real_number(expected):
    with pytest.raises(BadValueError):
        check("1", expected)


def test_a_number_in_place_of_a_formula_is_told_so():
    assert "formula" in check("1/2", 2 * sympy.Symbol("p")).message

import subprocess
import sys
from fractions import Fraction

import pytest
import sympy
from sympy import Rational as R

from monolab.classwork.marking.checker import check
from monolab.classwork.marking.working import number_in
from monolab.course import Prediction, Typed
from monolab.errors import BadValueError

p, q, n, k, t = sympy.symbols("p q n k t")
SIXTH, ESCAPE, EIGHT = R(1, 6), R(91, 216), R(5, 36)
SIXES = [sympy.binomial(36, hits) * R(5 ** (36 - hits), 6**36) for hits in range(37)]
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
        (SIXTH, "0,1(6)|0.16 recurring|0.16r|0.16\u0307|16.(6)%"),
        (SIXTH, "6/36 which simplifies to 1/6"),
        (R(3, 11), "0.(27)|0.2\u03077\u0307"),
        (R(3, 5), "0.1(6)"),
        (EIGHT, "5/36!|13.9%!!|a) 5/36|5/36 :)|5/36 😀|36分之5|5/36 because there are 5 ways"),
        (1500, "1500,-|1500/-"),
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
        (EIGHT, "5 of 36|5/36 (0.139)|0·139|139*10^-3|139 x 10^-3|1.39 × 10⁻¹|1·39 x 10^(-1)"),
        (EIGHT, "5/36 ≈ 0.14|5/36 = 14%|5/36 or 0.1389|0.139 (3 s.f.)|Answer: 0.139|%13.9|5 de 36"),
        (EIGHT, r"\frac{5}{36}|$\dfrac{5}{36} \approx 13.9\%$|\frac16\cdot\frac{5}{6}"),
        (EIGHT, "0.14 = 5/36|0.139 (5/36)|5/36 (about 14%)|5/36 (=0.1)|5/36, 0.139|5/36; 13.9 %"),
        (EIGHT, "5 ways out of 36|5 of the 36|5 sur 36|5 von 36|five thirty-sixths"),
        (EIGHT, r"5 36ths|5 over 36|0{,}139\,"),
        (EIGHT, "five in thirty six|The chance of an 8 is 5/36.|I think it's 5/36|5/36 = P(8)"),
        (EIGHT, "P(total >= 8 and < 9) = 5/36|P(8): 5/36|p1 = 5/36|0.139 to 3 sig figs"),
        (EIGHT, "0.1389 (4 d.p.)|13.9% of the time|13,9 Prozent|Fraction(5, 36)"),
        (EIGHT, "0.139 3sf|=5/36|5/36 -> 0.139"),
        (EIGHT, "5/36, so about 14%|5/36 (approx)"),
        (EIGHT, "1 - P(not 8) = 5/36|5/36 is the answer|1/6 (5/6)"),
        (EIGHT, "5 divided by 36|1/6·5/6|5/36=0.139=13.9%|5/36 => 0.139|5 out of 36 rolls (13.9%)"),
        (SIXTH, "one sixth|a sixth|One-sixth|1 sixth|two twelfths|chance of a seven = 1/6"),
        (ESCAPE, "ninety-one two hundred and sixteenths|chance of at least one double: 91/216"),
        (ESCAPE, "1-binompdf(3, 1/6, 0)|1-binomcdf(3,1/6,0)|geometcdf(1/6, 3)|1-pow(5/6,3)"),
        (120, "120 states|5! = 120|5!=120|one hundred and twenty|120 (states)|6P3|math.perm(6, 3)"),
        (30, "30 sevens|thirty|about 30 double sixes|30 sevens in 180 rolls|180/6 = 30 times"),
        (85, "$85.00 a roll|$85 per roll|85 dollars/roll|$85/roll|USD 85"),
        (R(48, 1000), "±4.8%|+/- 4.8%|+-0.048|plus or minus 4.8 percent"),
        (sympy.sqrt(800), "800^½|800^(1/2)|math.sqrt(800)|√800 ≈ 28|20√2"),
        (10000, "10.000|10,000|10 000|10_000|ten thousand|10 thousand|1e4|10^4"),
        (R(5, 2), "two and a half|two and one half|five halves|two point five"),
        (1 - R(10660, 16215), "1-math.comb(41,3)/math.comb(47,3)|=1-COMBIN(41;3)/COMBIN(47;3)"),
        (SIXES[6], "binompdf(36, 1/6, 6)|binom.pmf(6, 36, 1/6)|=BINOM.DIST(6,36,1/6,FALSE)"),
        (sum(SIXES[:7]), "binomcdf(36, 1/6, 6)|pbinom(6, 36, 1/6)|stats.binom.cdf(6, 36, 1/6)"),
        (R(123456, 100), "1230|1235|1234.6|1.23 x 10^3"),
        ((13 - t) / 36, r"(13-t)/36|P(t) = (13 - T)/36|\frac{13-t}{36}|1/36 x (13-t)|13/36 - t/36"),
        (1 - (1 - p) ** 2, "P(7) = p(2-p) = 2p - p^2|p (2 - p)"),
        (R(1, 3), "1/6 ÷ 1/2|1/6 divided by 1/2|1/6 / 1/2|1 / 6 ÷ 1 / 2|1/6÷1/2=1/3|33,333%"),
        (R(1, 1296), "7.72 e-4|7.72E-04|7.72e - 4|7,72e-4|0.000 772|1/6/6/6/6"),
        (1500, "1.5 e3|1.5E+3"), (2 * sympy.exp(-2), "2e^-2|2/e^2"), (R(9999, 10000), "1.00|100%"),
        (SIXTH, "0.166 666 667|0,166 667|0.1666|6/36 (1/6)|1/6, i think|still 1/6"),
        (R(14, 36), "5+5+4 = 14 so 14/36|5+5+4=14, 14/36|14 ways -> 14/36|14/36*100 = 38.9%"),
        (ESCAPE, "(5/6)^3=125/216, 1-125/216=91/216|(5/6)^3=125/216 and 1-125/216=91/216|0.4214"),
        (ESCAPE, "1-(5/6)^3 = 1-0.579 = 0.421|P(X>=1)=1-P(X=0)=91/216|0.421 (1-(5/6)^3)"),
        (4, "there are 4|there's 4|4 ways!|4 out of 36|3+6, 4+5, 5+4, 6+3 so 4"),
        (13, "ln(0.1)/ln(5/6) = 12.63, so 13|after 13 tries"), (R(91, 36), "2,528"),
        (R(1944), "1940|1,940|1.94e3|σ² = 1944|1944 $^2|1944 dollars squared"),
        (R(52), "0.026(2000)|2000 (0.026)|2.6% of $2,000"), (R(1, 4), "0.5(1-0.5)|0.5 (0.5)"),
        (2 * p / 3, "k = 2/3p|2/3 of p|π = 2p/3"), (p**2, "p squared"),
    ],
    "rounded": [
        (SIXTH, "0.17|0.2|17%|0.16|0.166|16.6%"), (ESCAPE, "0.42|1-0.83^3|0.422"),
        (R(1, 8), "0.13|0.12"), (p / 6, "0.17p"), (1296, "1300"), (R(1944), "1900"),
        (EIGHT, "0.14 = 14%|14 x 10^-2|0.14 (2 s.f.)"), (R(123456, 100), "1200"),
    ],
    "percent": [(SIXTH, "0.167%|1/6*100"), (52, "52%"), (R(1, 216), "0.463")],
    "above one": [(SIXTH, "36/6|120%|216")],
    "wrong": [
        (SIXTH, "(1/6)(1/6)|1/6(1/6)|(1/6)(6/36)|0.(16)|1/5 because it is 1/6|1/6 so 5/6"),
        (SIXTH, "167/1000|1667/10000|1/5|0|0.1|0.168|0.170|1"), (216, "215|217|216.4"),
        (R(3, 5), "1"), (LONG, f"1/30|{LONG.p + 1}/{LONG.q}"), (2 * p, "p|p^2|2|2p+p^90"),
        (sympy.sqrt(2), "99/70"), (0, "0.001"), (0.031858, "1/31"), (R(1944), "1943|1945|1960"),
        (R(1, 12), "1/6 ÷ 1/2|1/6 divided by 1/2|1/6 / 1/2"), (p, "p squared"), (R(69), "70"),
        (R(14, 36), "5+5+4 = 14 so 14/35|14/36 = 7/18, 1-7/18 = 11/18"),
    ],
    "unreadable": [
        (SIXTH, "| |9^9^9^9|1/0|0^-1|(1/6|1/6)|1/|1:5|1 6|abc|2p|6 billion|1..6|1,2,3|=|$|rolls"),
        (SIXTH, "__import__('os')|1e999999|9999!|999!!|C(99999,5)|(1/2)!|sqrt(-1)|(9^999)^999"),
        (SIXTH, "|".join(["(" * 400 + "1" + ")" * 400, "1" * 1001, "√" * 900 + "1", "pi^999"])),
        (EIGHT, "!= 5/36|>= 5/36|p != 5/36|P(8)!=5/36|≠ 5/36|< 5/36|p ≤ 5/36|not 5/36|=> 5/36"),
        (EIGHT, "5/36 or less|at least 5/36|it is not 5/36|5/36 is wrong|5/36 at most|twice 5/36"),
        (EIGHT, "5/36 halved|5/36 ± 0.1|binompdf(36, 6)|binompdf(36, 6, 1/6)|5/36 (not really)"),
        (120, "120 cents|120k|120 thousands|more than 120|120 or more|120 x|log 120"),
        (2 * p, "(p+1)^99999|((p+1)^999)^999|2q|3k = 2p|2p times p"), (4, "4 factorial"),
        # A step is false.
        (EIGHT, "6/36 = 0.139|1/2 = 5/36|5/36 = 0.2|5/36 = 0.13|1 in 6 = 5/36|about 3 = 5/36"),
        (R(14, 36), "5+5+4 = 15 so 14/36|5+5+4 = 14/36"), (2 * p, "p(3-p) = 2p|p^2 = 2p"),
        (ESCAPE, "(5/6)^3=120/216, 1-125/216=91/216"), (120, "4! = 120|119 = 120|twelve = 120"),
        # There is more than one number.
        (EIGHT, "5/36 or 6/36|1/6, 5/36|maybe 1/2 or 5/36|1/6 = 0.167 or 5/36 = 0.139"),
        (4, "3+6, 4+5, 5+4, 6+3|3+6,4+5,5+4,6+3|3+6=9, 4+5=9, 5+4=9|(3,6) (4,5)|(3, 6), (4, 5)"),
        (9, "3+6, 4+5, 5+4, 6+3"), (120, "119 or 120"),
        (R(379, 1000), "0.341 to 0.379|0.341-0.379|34.1% – 37.9%|[0.341, 0.379]|0.36 ± 0.019"),
        # There are two readings.
        (4, "4!"), (24, "4!"), (R(1, 3), "1/6/1/2|(1/6)/1/2"), (R(1, 12), "1/6/1/2"),
        (SIXTH, "16.7|17|6|1/6!|0.1(6)|1/6 (1/6)|Answer - 1/6"), (R(3, 11), "0.27 recurring"),
        (38416, "38.416"), (R(5, 2), "2·5"), (13, "13 (90.7%)"), (R(1, 4), "1/2 (2/4)"),
        (ESCAPE, "(5/6)^3=125/216,1-125/216=91/216|1-5/6^3"), (1 / (2 * p), "1/2p"),
        ((13 - t) / 36, "13-t/36"), (p / (1 + p), "p/1+p"),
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
    is_free = kind in ("rounded", "percent", "unreadable")
    assert {v.costs_a_try for v in verdicts.values()} == {not is_free}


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


@pytest.mark.parametrize("typed", ["(13-x)/36", "(13-n)/36", "13/36-x/36", "2x-1", "(13-c)/36"])
def test_another_letter_is_named_and_costs_no_try(typed):
    verdict = check(typed, (13 - t) / 36)
    assert "Use the letter t" in verdict.message and not verdict.costs_a_try


def test_a_question_may_ask_for_fewer_figures_or_accept_a_second_value():
    question = Typed(key="k", question="?", answer=R(3157, 100), figures=2, unit="rolls")
    assert question.instruction == "Give it exactly or to 2 significant figures, in rolls."
    assert question.mark("32").correct and question.mark("30").kind == "rounded"
    assert not check("0.11437", 0.11452).correct
    assert check("0.11437", 0.11452, also=[0.114372]).correct


def test_every_pair_of_a_fraction_and_a_decimal():
    for count in range(1, 36):
        for other in range(1, 36):
            typed = f"{count}/36 = {other / 36:.3f}"
            assert check(typed, Fraction(other, 36)).correct == (count == other)


def test_a_guess_states_one_number():
    assert number_in("5/36 ≈ 14%").values == [Fraction(5, 36)]
    assert number_in("1,296 rolls").values == [1296]
    assert Prediction(key="k", question="?", answer=SIXTH).outcome("16,667%") == "right"
    with pytest.raises(BadValueError, match="more than one number"):
        number_in("1/2 or 1/6")


def test_a_list_of_outcomes_is_asked_how_many():
    assert "how many" in check("3+6, 4+5, 5+4, 6+3", 4).message


def test_marking_a_number_needs_no_sympy():
    program = (
        "import sys; from monolab.classwork.marking.checker import check\n"
        "assert check('1 in 4', 0.25).correct and 'sympy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

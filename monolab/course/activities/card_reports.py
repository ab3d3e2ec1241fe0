"""A finished game with Strategy Cards, beside other ways to play, as HTML."""

from collections.abc import Iterable

from monolab._display import Markup, counted, escape, html_note, html_table, percent, signed
from monolab.course.activities.card_walk import RULES, CardWalk, Contest
from monolab.course.activities.yardsticks import Review, Verdict
from monolab.widgets.lesson.cards import note

_DEAREST = 4


def amount(contest: Contest, score: float, places: int = 2) -> str:
    """A number of hits, or of dollars, without its sign."""
    return f"${abs(score):,.0f}" if contest.hotels else f"{abs(score):.{places}f}"


def comparison_html(review: Review) -> Markup:
    """Each way to play: on the student's dice, and on average over every game as long."""
    contest = review.walk.contest

    def played(walk: CardWalk) -> str:
        if contest.hotels:
            return amount(contest, walk.score)
        return f"{walk.hits} ({percent(walk.hits / walk.rolls, 1)})"

    def mean(score: float) -> str:
        share = "" if contest.hotels else f" ({percent(score / contest.rolls, 1)})"
        return amount(contest, score) + share

    rivals = {
        "No cards": review.plain,
        "Always dodging" if contest.hotels else "Always aiming": review.steering,
        "Best play": review.best,
    }
    rows = [[name, played(rival.walk), mean(rival.mean)] for name, rival in rivals.items()]
    title = f"{'Rent' if contest.hotels else 'Hits'} in {counted(contest.rolls, 'roll')}"
    return html_table([title, "Your dice", "Exact mean"], [["You", played(review.walk), ""], *rows])


def review_html(review: Review) -> str:
    """The comparison, the score split into choice and luck, and the cost of each choice."""
    contest = review.walk.contest
    dear = sorted((v for v in review.verdicts if v.cost), key=lambda verdict: -verdict.cost)
    dearest = _verdicts_html(contest, dear[:_DEAREST]) if dear else ""
    assumptions = html_note(
        "A cost is what a choice gave up on average, with best play after it. A card moves the "
        "token for every later roll too, so on one set of dice a good plan can still do badly. "
        "Means are over every possible game, and are rounded. You pay to leave jail at once, and "
        "every card comes from a full deck."
    )
    return (
        f"{comparison_html(review)}{note(_split(review))}{dearest}"
        f"<details><summary>All {counted(len(review.verdicts), 'choice')}, and how they are judged"
        f'</summary>{assumptions}<div class="ml-wide">{_verdicts_html(contest, review.verdicts)}'
        "</div></details>"
    )


def _split(review: Review) -> str:
    """Luck takes up the rounding, so that the figures on show add up."""
    contest = review.walk.contest
    parts = review.best.mean, review.cost, review.skipped
    mean, cost, skipped = (round(part, 0 if contest.hotels else 2) for part in parts)
    luck = review.walk.score - mean + cost + skipped
    figures = {"mean": mean, "cost": cost, "skipped": skipped, "luck": luck}
    sentences = (
        "Best play pays {mean} on average. Your choices cost {cost} more, and luck "
        + ("saved you {luck}." if luck >= 0 else "cost you {luck}.")
        if contest.hotels
        else "Best play averages {mean} hits. Your choices cost {cost}, and luck "
        + ("gave you {luck}." if luck >= 0 else "took {luck}.")
    )
    if skipped:
        sentences += " Best play gains another {skipped} on rolls that you skipped past."
    sentences += " That makes your {score}."
    texts = {name: amount(contest, n) for name, n in figures.items()}
    texts["score"] = amount(contest, review.walk.score, 0)
    return sentences.format_map({name: f"<b>{escape(text)}</b>" for name, text in texts.items()})


def _verdicts_html(contest: Contest, verdicts: Iterable[Verdict]) -> Markup:
    rows = []
    for (trip, _, rolls_left, _), best, cost in verdicts:
        thrown = f"{sum(trip.dice)} from {RULES.board.names[trip.start.position]}"
        cards = [signed(card) if card else "none" for card in (trip.card, best)]
        lost = amount(contest, cost)
        if cost and lost == amount(contest, 0):
            lost = f"under {amount(contest, 1 if contest.hotels else 0.01)}"
        rows.append([contest.rolls - rolls_left + 1, thrown, *cards, lost if cost else "0"])
    return html_table(["Roll", "Dice", "Your card", "Best", "Cost"], rows, left=(0, 1))

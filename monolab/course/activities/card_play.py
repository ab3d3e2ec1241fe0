"""The board with Strategy Cards in hand, and the review of a game that was played on it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import ipywidgets

from monolab._display import (
    Markup,
    counted,
    escape,
    html_note,
    html_table,
    percent,
    signed,
)
from monolab.board import HOTEL, Target
from monolab.course.activities.board_play import BoardPlay, saved_walk
from monolab.course.activities.card_walk import GAME, RULES, CardWalk, Contest
from monolab.course.activities.dice_views import cards_html
from monolab.course.activities.walk import PLAY, THROW
from monolab.course.activities.yardsticks import Review, Verdict, yardsticks_for
from monolab.course.lesson import Lesson
from monolab.drawing.primitives import palette
from monolab.widgets.base import Worker, classed
from monolab.widgets.lesson.cards import Callout, note, show
from monolab.widgets.live_board import Scene
from monolab.widgets.store import keep

_DEAREST = 4
_LAST_HOPS = 1.5
"""Seconds for the token to finish its game, before the result takes the board."""
_WORKING = "Working backwards through every possible game, to find best play…"


class CardGame:
    """A game with Strategy Cards, which the student's log keeps under `key`.

    They either `aim` for some spaces, or dodge the `hotels` on some streets, for so many `rolls`.
    Show `play()` in one cell, and `review()` in a later one.

    >>> game = CardGame(Lesson("Trains", []), "cards", aim="railroad")
    >>> game.play().buttons[0].click()
    >>> len(game.walk().stops)
    2
    """

    def __init__(
        self,
        lesson: Lesson,
        key: str,
        *,
        aim: Target | None = None,
        hotels: Target | None = None,
        rolls: int = GAME,
    ) -> None:
        self.lesson, self.key, self.contest = lesson, key, Contest.of(aim, hotels, rolls)

    def play(self) -> "CardPlay":
        """The board, which shows where each card would land the token."""
        return CardPlay(self)

    def review(self) -> "CardReview":
        """The finished game beside three other ways to play, and what each choice cost."""
        return CardReview(self)

    def walk(self) -> CardWalk:
        """The student's game, as far as they have played it."""
        return saved_walk(self.lesson, self.key, partial(CardWalk, contest=self.contest))


class CardPlay(BoardPlay):
    """The widget that `CardGame.play` makes. Best play is worked out while the student plays."""

    walk: CardWalk

    def __init__(self, game: CardGame) -> None:
        self._contest = game.contest
        self._review: Review | None = None
        super().__init__(game.lesson, game.key, RULES, mark=game.contest.targets, rolls=[1])
        # It lies apart, so that one press too many cannot wipe out a finished game.
        self.again.description = "Play a new game"
        self.fill(self.view, classed("ml-row", [self.again]))

    def new_walk(self, seed: int) -> CardWalk:
        return CardWalk(seed, self._contest)

    def controls(self) -> list[ipywidgets.Widget]:
        self.worker = Worker(self)
        onward = "Roll on to danger" if self._contest.hotels else "Roll on to a near miss"
        self.onward = self.action(onward, self._roll_on)
        self.onward.tooltip = "Play no card until one could help"
        self._working = classed("ml-row", [])
        return [self.row, self._working]

    def offered(self) -> list[ipywidgets.Button]:
        if self.walk.waiting:
            return super().offered()
        return [*self.buttons, self.onward] if self.walk.rolls_left else []

    def scene(self) -> Scene:
        scene = replace(super().scene(), summary=self._standing())
        if not self._contest.hotels:
            return scene
        return replace(scene, houses=dict.fromkeys(self._contest.places, HOTEL))

    def show(self) -> None:
        super().show()
        walk, yardsticks = self.walk, yardsticks_for(self._contest)
        for card, stop in walk.stops.items():
            is_wanted = (stop in self.marked) != self._contest.hotels
            self.cards[card].button_style = "primary" if is_wanted and walk.is_telling else ""
        show(self.again, not walk.rolls_left)
        self._working.children = [] if walk.rolls_left else [self.worker.bar]
        if not walk.rolls_left:
            if not self._is_reviewed:
                pause = _LAST_HOPS if self.view.clock.busy else 0
                self.worker.start(partial(yardsticks.review, walk), self._reviewed, after=pause)
        elif walk.rolls > walk.rolls_left and not (yardsticks.is_ready or self.worker.busy):
            self.worker.start(yardsticks.ready, lambda _: None)

    def do(self, action: int, value: int = 0) -> None:
        if action == PLAY and not self.walk.waiting:
            return  # The second half of a double click.
        super().do(action, value)
        if not self.walk.rolls_left:
            self.focus_on(self.view.summary)

    @property
    def _is_reviewed(self) -> bool:
        return self._review is not None and self._review.walk is self.walk

    def _reviewed(self, review: Review) -> None:
        self._review = review
        self.view.show(self.scene())

    def _roll_on(self) -> None:
        while self.walk.rolls_left and not self.walk.is_telling:
            if self.walk.waiting:
                del self._scenes[-1:]  # There is no choice to show.
            self.do(PLAY if self.walk.waiting else THROW)

    def _standing(self) -> str:
        walk = self.walk
        if self._review and self._is_reviewed:
            return comparison_html(self._review)
        score = escape(amount(self._contest, walk.score, 0))
        line = f"Rent paid: <b>{score}</b>" if self._contest.hotels else f"Hits: <b>{score}</b>"
        if not walk.rolls_left:
            return f"<p>{line}.</p><p>{_WORKING}</p>"
        hand = f"Your cards: {cards_html(walk.hand)}" if walk.hand else "Pass Go to earn a card."
        return f"<p>{hand}</p><p>{line}. {counted(walk.rolls_left, 'roll')} to go.</p>"


class CardReview(Callout):
    """The widget that `CardGame.review` makes. It follows the student's game."""

    def __init__(self, game: CardGame) -> None:
        super().__init__(palette.GREEN, ".ml-card .ml-review table { font-size: 14px; }")
        self._game = game
        self._shown: object = None
        self.worker = Worker(self)
        self.view = ipywidgets.HTML(_dom_classes=["ml-review"])
        self.fill(self.view, self.worker.bar)
        keep(game.lesson.work, self)
        game.lesson.work.watch(self._refresh)

    def _refresh(self) -> None:
        work = self._game.lesson.work
        saved = work.student, work.latest("state", self._game.key)
        if saved == self._shown:
            return
        self._shown, walk = saved, self._game.walk()
        if walk.rolls_left:
            self.worker.cancel()
            left = counted(walk.rolls_left, "roll")
            self.view.value = note(f"Go back and finish your game first. It has {left} to go.")
        else:
            self.view.value = note(_WORKING)
            self.worker.start(partial(yardsticks_for(walk.contest).review, walk), self._reviewed)

    def _reviewed(self, review: Review) -> None:
        self.view.value = review_html(review)

    def static_html(self) -> str:
        return (
            "<p><b>Your game, reviewed.</b> Once it is over, your score stands here beside no "
            "cards, steering and best play, with what each of your choices cost.</p>"
        )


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
    mean, cost = (round(n, 0 if contest.hotels else 2) for n in (review.best.mean, review.cost))
    luck = review.walk.score - mean + cost
    figures = {"mean": mean, "cost": cost, "luck": luck}
    sentences = (
        "Best play pays {mean} on average. Your choices cost {cost} more, and luck "
        + ("saved you {luck}." if luck >= 0 else "cost you {luck}.")
        if contest.hotels
        else "Best play averages {mean} hits. Your choices cost {cost}, and luck "
        + ("gave you {luck}." if luck >= 0 else "took {luck}.")
    )
    return sentences.format_map(
        {name: f"<b>{escape(amount(contest, n))}</b>" for name, n in figures.items()}
    )


def _verdicts_html(contest: Contest, verdicts: Iterable[Verdict]) -> Markup:
    rows = []
    for (trip, _, rolls_left), best, cost in verdicts:
        thrown = f"{sum(trip.dice)} from {RULES.board.names[trip.start.position]}"
        cards = [signed(card) if card else "none" for card in (trip.card, best)]
        lost = amount(contest, cost)
        if cost and lost == amount(contest, 0):
            lost = f"under {amount(contest, 1 if contest.hotels else 0.01)}"
        rows.append([contest.rolls - rolls_left + 1, thrown, *cards, lost if cost else "0"])
    return html_table(["Roll", "Dice", "Your card", "Best", "Cost"], rows, left=(0, 1))

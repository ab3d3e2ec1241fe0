"""The board with Strategy Cards in hand, and the review of a game that was played on it."""

from dataclasses import dataclass, field, replace
from functools import partial
from itertools import starmap
from typing import Any

import ipywidgets

from monolab._display import (
    counted,
    escape,
)
from monolab.board import HOTEL, Target
from monolab.course.activities.activity import saved_state
from monolab.course.activities.board_play import BoardPlay, Played, replay
from monolab.course.activities.card_reports import amount, comparison_html, review_html
from monolab.course.activities.card_walk import GAME, RULES, SKIP, CardWalk, Contest
from monolab.course.activities.dice_views import cards_html
from monolab.course.activities.walk import PLAY, THROW
from monolab.course.activities.yardsticks import Review, yardsticks_for
from monolab.course.lesson import Lesson
from monolab.drawing.primitives import palette
from monolab.widgets.base import Worker, classed
from monolab.widgets.lesson.cards import Callout, note, show
from monolab.widgets.live_board import Scene
from monolab.widgets.store import keep

_LAST_HOPS = 1.5
"""Seconds for the token to finish its game, before the result takes the board."""
_WORKING = "Working backwards through every possible game, to find best play…"


@dataclass
class Games(Played):
    """The latest game, and the seed and the actions of each that was finished before it."""

    earlier: list[Any] = field(default_factory=list)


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
        """The student's latest game, as far as they have played it."""
        return self._walks()[-1]

    def finished(self) -> list[CardWalk]:
        """Each game that they have played to its end, from the first."""
        return [walk for walk in self._walks() if not walk.rolls_left]

    def _walks(self) -> list[CardWalk]:
        games = saved_state(self.lesson, self.key, Games(0))
        new_walk = partial(CardWalk, contest=self.contest)
        try:
            return [replay(game, new_walk) for game in (*starmap(Played, games.earlier), games)]
        except (TypeError, ValueError):
            return [new_walk(0)]


class CardPlay(BoardPlay):
    """The widget that `CardGame.play` makes. Best play is worked out while the student plays."""

    walk: CardWalk
    state: Games

    def __init__(self, game: CardGame) -> None:
        self._contest = game.contest
        self._review: Review | None = None
        super().__init__(game.lesson, game.key, RULES, mark=game.contest.targets, rolls=[1])
        self.again.description = "Play another game"

    def blank(self) -> Games:
        return Games(super().blank().seed)

    def start_again(self) -> None:
        if not self.walk.rolls_left:
            earlier = [*self.state.earlier, [self.state.seed, self.state.actions]]
            self.state = replace(self.blank(), earlier=earlier)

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
        if self.walk.rolls_left:
            return [*self.buttons, self.onward]
        return [self.again] if self._is_reviewed else []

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
        (self.remove_class if walk.rolls_left else self.add_class)("ml-over")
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
        self.show()

    def _roll_on(self) -> None:
        while self.walk.rolls_left and not self.walk.is_telling:
            if self.walk.waiting:
                del self._scenes[-1:]  # There is no choice to show.
            self.do(SKIP if self.walk.waiting else THROW)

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
    """The widget that `CardGame.review` makes. It follows the student's games."""

    def __init__(self, game: CardGame) -> None:
        super().__init__(palette.GREEN, ".ml-card .ml-review table { font-size: 14px; }")
        self._game = game
        self._shown: object = None
        self.worker = Worker(self)
        self.view = ipywidgets.HTML(_dom_classes=["ml-review"])
        self._walks: list[CardWalk] = []
        self.which = ipywidgets.Dropdown(description="Review of")
        self.which.observe(self.guard(lambda _: self._review()), "value")
        self.fill(self.which, self.view, self.worker.bar)
        keep(game.lesson.work, self)
        game.lesson.work.watch(self._refresh)

    def _refresh(self) -> None:
        work = self._game.lesson.work
        saved = work.student, work.latest("state", self._game.key)
        if saved == self._shown:
            return
        self._shown, walks = saved, self._game.finished()
        if [walk.trips for walk in walks] != [walk.trips for walk in self._walks]:
            self._walks = walks
            self.which.options = [(f"Game {n + 1}", n) for n in range(len(walks))]
            self.which.value = len(walks) - 1 if walks else None
            self._review()
        show(self.which, walks[1:])
        if not walks:
            left = counted(self._game.walk().rolls_left, "roll")
            self.view.value = note(f"Go back and finish your game first. It has {left} to go.")

    def _review(self) -> None:
        if self.which.value is None:
            self.worker.cancel()
            return
        walk = self._walks[self.which.value]
        self.view.value = note(_WORKING)
        self.worker.start(partial(yardsticks_for(walk.contest).review, walk), self._reviewed)

    def _reviewed(self, review: Review) -> None:
        self.view.value = review_html(review)

    def static_html(self) -> str:
        return (
            "<p><b>Your game, reviewed.</b> Once it is over, your score stands here beside no "
            "cards, steering and best play, with what each of your choices cost.</p>"
        )

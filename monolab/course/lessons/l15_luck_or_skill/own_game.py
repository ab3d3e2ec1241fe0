"""The student's own game, and its review."""

from contextlib import suppress

import monolab as ml
from monolab._display import html_note
from monolab.classwork.work.games import SavedGames
from monolab.classwork.work.work import Work
from monolab.coach import review_steps
from monolab.games.bots import run_bots
from monolab.games.loading import game_from_json
from monolab.widgets.lesson.slow import Job, SlowView
from monolab.widgets.store import keep

ROUNDS, DEAL = 8, 7


def own_game(work: Work) -> ml.Game | None:
    """The latest classic game in the student's work, or the one in a record of version 2."""
    for save in _saves(work):
        with suppress(ml.MonolabError):
            if isinstance(game := game_from_json(save), ml.Game):
                return game
    return None


def _saves(work: Work) -> list[str]:
    saves = [game.text for game in SavedGames(work).listing()]
    return [*filter(None, [*saves, work.latest("state", "game")])]


class OwnReview(SlowView):
    """The review of the student's latest game. It goes as soon as that game moves on."""

    def __init__(self, work: Work) -> None:
        self._work, self._reviewed = work, _saves(work)
        super().__init__(self._review)
        self.again.description = "Review my game"
        keep(work, self)
        work.watch(self.guard(self._follow, keep=True), self)

    def _review(self) -> Job:
        return _review_of(own_game(self._work))

    def _follow(self) -> None:
        if self._reviewed != (saves := _saves(self._work)):
            self._reviewed = saves
            self.halt("Press this when you have played.", clear=True)


def _review_of(own: ml.Game | None) -> Job:
    game = own or ml.Game(["Ada", "Ben"], rounds=ROUNDS, deal=DEAL)
    if own is None:
        run_bots(game, [ml.CautiousBot(), ml.Bot()])
    for review in review_steps(game):
        yield review.progress
    return review if own else _Example(review)


class _Example:
    """A review that says that it is not the student's own."""

    _NOTE = "An example, between two bots. Play your own game, and then come back to this."

    def __init__(self, review: ml.Review) -> None:
        self.review = review

    def __repr__(self) -> str:
        return f"{self._NOTE}\n{self.review}"

    def _repr_html_(self) -> str:
        return html_note(self._NOTE) + self.review._repr_html_()

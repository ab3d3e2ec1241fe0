"""Lesson 15: the luck of a roll, a game's review, and experiments on Levy's claim."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import monolab as ml
from monolab._checks import one_of, whole
from monolab._display import html_note
from monolab.classwork.work.games import SavedGames
from monolab.course import Lesson, bar_chart
from monolab.course.lessons.l15_luck_or_skill import experiments, questions
from monolab.course.lessons.l15_luck_or_skill.experiments import DECKS, HOUSE_RULES, Estimate
from monolab.games.bots import run_bots
from monolab.games.loading import game_from_json

if TYPE_CHECKING:
    from monolab.widgets.play.app import Play

ROUNDS, DEAL = 8, 7


class LuckOrSkill(Lesson):
    notebook = "15-luck-or-skill"
    title = "Luck or skill?"
    idea = "Measuring luck by expected value; testing a claim by experiment"
    questions = questions.QUESTIONS
    worksheet = (
        "A player's chance of winning moves up and down through a game. The **luck** of a roll is "
        "their chance after it, less the mean over all that the dice might have done. Changes are "
        "in percentage **points**, and start + luck + the rest = the end."
    )

    def figures(self) -> Mapping[str, Any]:
        return {
            "rounds": experiments.SHORT_GAME["rounds"],
            "certain": 1,
            "level": 0.95,
            "if_hit": questions.IF_HIT,
            "hits": questions.HITS,
            "misses": questions.THROWS - questions.HITS,
            "hit": 100 * (questions.IF_HIT - questions.MEAN),
        }

    def play(self) -> "Play":
        """The student's latest game, or else a short one against the standard bot."""
        from monolab.widgets.play.app import Play
        from monolab.widgets.play.seating import Seating

        def opening() -> Seating:
            if games := SavedGames(self.work).listing():
                return Seating.resumed(games[0])
            game = self._game() or ml.Game(["Ada", "Robin"], rounds=ROUNDS, deal=DEAL)
            return Seating(game, {1: ml.Bot()})

        return Play(None, coach=False, work=self.work, opening=opening)

    def review(self) -> "ml.Review | _Example":
        """The review of the student's latest game, or else of an example."""
        if game := self._game():
            return ml.review(game, progress=False)
        game = ml.Game(["Ada", "Ben"], rounds=ROUNDS, deal=DEAL)
        run_bots(game, [ml.CautiousBot(), ml.Bot()])
        return _Example(ml.review(game, progress=False))

    def _game(self) -> ml.Game | None:
        """The latest classic game in the student's work, or the one in a record of version 2."""
        saves = [game.text for game in SavedGames(self.work).listing()]
        for save in filter(None, [*saves, self.work.latest("state", "game")]):
            with suppress(ml.MonolabError):
                if isinstance(game := game_from_json(save), ml.Game):
                    return game
        return None

    def who_wins(self, better_at: str = "everything", games: int = 100) -> ml.Picture:
        """How often the better of two bots wins, without the Strategy Deck and with it."""
        bots, games = experiments.rivals(better_at), whole("games", games, 10, 10_000)
        rates = {name: experiments.win_rate(bots, rules, games) for name, rules in DECKS.items()}
        title = f"How often {bots[0].name} beat {bots[1].name}, in {games:,} short games of each"
        return _compared(rates, title, "Games won", percent=True)

    def how_lucky(self, better_at: str = "everything", games: int = 10) -> ml.Picture:
        """How much of the winner's climb was luck, without the Strategy Deck and with it."""
        bots, games = experiments.rivals(better_at), whole("games", games, 10, 1000)
        shares = {
            name: experiments.luck_share(experiments.many_reviewed(bots, rules, games))
            for name, rules in DECKS.items()
        }
        title = f"{bots[0].name} against {bots[1].name}, in {games:,} reviewed games of each"
        return _compared(shares, title, "Luck's share of the winner's climb", percent=True)

    def house_rule(self, rule: str = "jackpot", players: int = 2, games: int = 50) -> ml.Picture:
        """The mean length of a full game, by the printed rules and with a house rule."""
        name, option = HOUSE_RULES[one_of("rule", rule, tuple(HOUSE_RULES))]
        players, games = whole("players", players, 2, 8), whole("games", games, 30, 10_000)
        lengths = {
            "Printed rules": experiments.length(players, ml.Rules(), games),
            name: experiments.length(players, ml.Rules(**option), games),
        }
        title = f"{players} standard bots, in {games:,} games of each, stopped at 200 rounds"
        return _compared(lengths, title, "Mean number of rounds", percent=False)


class _Example:
    """A review that says that it is not the student's own."""

    _NOTE = "An example, between two bots. Play your own game, and then come back to this."

    def __init__(self, review: ml.Review) -> None:
        self.review = review

    def __repr__(self) -> str:
        return f"{self._NOTE}\n{self.review}"

    def _repr_html_(self) -> str:
        return html_note(self._NOTE) + self.review._repr_html_()


def _compared(found: Mapping[str, Estimate], title: str, label: str, percent: bool) -> ml.Picture:
    def said(value: float) -> str:
        return f"{value:.0%}" if percent else f"{value:.0f}"

    name = "Estimate, with its 95% interval"
    return bar_chart(
        [f"{case}: {said(estimate.value)}" for case, estimate in found.items()],
        {name: [estimate.value for estimate in found.values()]},
        intervals={name: [(estimate.low, estimate.high) for estimate in found.values()]},
        title=title,
        x_label="Rules",
        y_label=label,
        colours=["#56b4e9", "#e69f00"],
        percent=percent,
        horizontal=True,
        size=(7.2, 2.6),
    )

"""Lesson 15: the luck of a roll, a game's review, and experiments on Levy's claim."""

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import monolab as ml
from monolab._checks import one_of, whole
from monolab.classwork.work.games import SavedGames
from monolab.course import Lesson, bar_chart
from monolab.course.lessons.l15_luck_or_skill import experiments, questions
from monolab.course.lessons.l15_luck_or_skill.experiments import (
    DECKS,
    HOUSE_RULES,
    Estimate,
    Experiment,
)
from monolab.course.lessons.l15_luck_or_skill.own_game import DEAL, ROUNDS, OwnReview, own_game
from monolab.widgets.lesson.slow import Job, slow

if TYPE_CHECKING:
    from monolab.widgets.play.app import Play

_CHARTS = 50
"""How often a chart is made again while its experiments run."""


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
            game = own_game(self.work) or ml.Game(["Ada", "Robin"], rounds=ROUNDS, deal=DEAL)
            return Seating(game, {1: ml.Bot()})

        return Play(None, coach=False, work=self.work, opening=opening)

    def review(self) -> OwnReview:
        """The review of the student's latest game, or else of an example."""
        return OwnReview(self.work)

    @slow
    def who_wins(
        self, better_at: str | Sequence[str] = ("cards", "building"), games: int = 200
    ) -> Job:
        """How often a bot with each of these skills wins, without the Strategy Deck and with it."""
        skills = [better_at] if isinstance(better_at, str) else better_at
        games = whole("games", games, 10, 10_000)
        cases = {
            f"Better at {skill}: {name.lower()}": experiments.win_rate(
                experiments.rivals(skill), rules, games
            )
            for skill in skills
            for name, rules in DECKS.items()
        }
        title = "How often the better bot won, in {games:,} short games of each"
        return _compared(cases, title, "Games won", percent=True)

    @slow
    def how_lucky(self, better_at: str = "everything", games: int = 10) -> Job:
        """How much of the winner's climb was luck, without the Strategy Deck and with it."""
        bots, games = experiments.rivals(better_at), whole("games", games, 10, 1000)
        cases = {name: experiments.luck(bots, rules, games) for name, rules in DECKS.items()}
        title = f"{bots[0].name} against {bots[1].name}, in {{games:,}} reviewed games of each"
        return _compared(cases, title, "Luck's share of the winner's climb", percent=True)

    @slow
    def house_rule(self, rule: str = "jackpot", players: int = 2, games: int = 50) -> Job:
        """The mean length of a full game, by the printed rules and with a house rule."""
        name, option = HOUSE_RULES[one_of("rule", rule, tuple(HOUSE_RULES))]
        players, games = whole("players", players, 2, 8), whole("games", games, 30, 10_000)
        cases = {
            "Printed rules": experiments.length(players, ml.Rules(), games),
            name: experiments.length(players, ml.Rules(**option), games),
        }
        title = f"{players} standard bots, in {{games:,}} games of each, stopped at 200 rounds"
        return _compared(cases, title, "Mean number of rounds", percent=False)


def _compared(cases: Mapping[str, Experiment], title: str, label: str, percent: bool) -> Job:
    """Run the experiments abreast, so that they can be compared whenever they are stopped."""
    done, found, charted = dict.fromkeys(cases, 0.0), dict[str, Estimate](), 0
    running = [*cases]
    while running:
        case = min(running, key=done.__getitem__)
        if (step := next(cases[case], None)) is None:
            running.remove(case)
            continue
        done[case], estimate = step
        found |= {case: estimate} if estimate else {}
        share = min(done.values())
        if len(found) == len(cases) and math.floor(share * _CHARTS) > charted:
            charted = math.floor(share * _CHARTS)
            yield share, _chart({case: found[case] for case in cases}, title, label, percent)
        else:
            yield share
    return _chart({case: found[case] for case in cases}, title, label, percent)


def _chart(found: Mapping[str, Estimate], title: str, label: str, percent: bool) -> ml.Picture:
    name = "Estimate, with its 95% interval"
    return bar_chart(
        found,
        {name: [estimate.value for estimate in found.values()]},
        intervals={name: [(estimate.low, estimate.high) for estimate in found.values()]},
        title=title.format(games=min(estimate.games for estimate in found.values())),
        x_label="Rules",
        y_label=label,
        colours=["#56b4e9", "#e69f00"] * (len(found) // 2),
        percent=percent,
        horizontal=True,
        size=(7.2, 1.8 + 0.4 * len(found)),
    )

"""The instant estimate, win chances, advice, the review and ExpertBot, on one core."""

import time

import monolab as ml
from monolab.games.bots import run_bots
from tests.benchmarks.harness import report, seconds
from tests.coach.selfplay import class_preset

NAMES = ["Ada", "Ben", "Cleo"]
GAMES_FOR_THREE_POINTS = 1070


def class_game(rules):
    return ml.Game(NAMES, rules, seed=1, **class_preset())


def estimates(rules):
    """The time for each decision of a long game of four, each one met for the first time."""
    game, times = ml.Game([*NAMES, "Dev"], rules, seed=1, rounds=80), []
    ml.evaluate(game)
    while not game.over:
        run_bots(game, [ml.Bot()] * 4, steps=1)
        start = time.process_time()
        ml.evaluate(game)
        times.append(time.process_time() - start)
    return 1000 * sum(times) / len(times)


def measure(name, rules):
    report(f"{name}: evaluate, the mean over a game of four", estimates(rules), "ms", at_most=1)
    game = class_game(rules)
    chances = seconds(lambda: ml.win_chances(game, games=GAMES_FOR_THREE_POINTS, progress=False))
    report(f"{name}: win chances to ±3 points, class preset", chances, "s", at_most=3)
    while game.question not in ("buy", "card"):
        run_bots(game, [ml.Bot()] * 3, steps=1)
    report(f"{name}: advice", seconds(lambda: ml.advise(game, progress=False)), "s", at_most=2)
    run_bots(game, [ml.Bot()] * 3)
    review = seconds(lambda: ml.review(game, progress=False), repeats=1)
    report(f"{name}: a review, class preset", review, "s", at_most=5)
    for count in (2, 4):
        expert, strong = (
            seconds(lambda bot=bot, n=count: ml.tournament([bot] * n, 30, 1, rules), repeats=1)
            for bot in (ml.ExpertBot, ml.StrongBot)
        )
        report(
            f"{name}: {count} ExpertBots against {count} StrongBots",
            expert / strong,
            "times",
            at_most=10,
        )


def main():
    measure("Classic", ml.Rules())
    measure("Deck", ml.Rules(strategy_deck=True))


if __name__ == "__main__":
    main()

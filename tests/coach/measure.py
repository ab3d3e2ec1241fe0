"""The figures of docs/coach.md, on seeds that the fit never sees.

    python -m tests.coach.measure [--share 0.3] [estimate] [expert] [advice] [talk] ...

All the `PARTS` take about an hour. A share below 1 plays only the first of each part's games.
`estimate` also draws docs/images/calibration.png.
"""

import argparse
import random
import statistics
from itertools import count, islice
from pathlib import Path

import numpy as np

import monolab as ml
from monolab.course.lessons.l15_luck_or_skill.experiments import luck_share, reviewed, rivals
from monolab.drawing.charts.plots import line_chart
from monolab.games.bots import run_bots
from monolab.odds.steps import finished
from tests.coach import endgames, second_opinion
from tests.coach.fit import logit
from tests.coach.rivals import EXPLOITERS, OrangeFan
from tests.coach.selfplay import BUILT_IN, class_preset, shares, turn_starts

SEED = 15
SHARE = 1.0
CLASSIC, DECK = ml.Rules(), ml.Rules(strategy_deck=True)
BOTH = {"classic": CLASSIC, "deck": DECK}
PLOT = Path(__file__).parents[2] / "docs" / "images" / "calibration.png"


def size(games):
    return round(SHARE * games)


def glimpses(games, players, rules, options, gap, first_seed):
    """For one turn in every `gap`: the estimate, the net worths and the result, by seat."""
    found = []
    for seed in range(first_seed, first_seed + games):
        dice = random.Random(seed)
        game = ml.Game(list("ABCDEFGH"[:players]), rules, seed, **options)
        bots = [dice.choice(BUILT_IN)() for _ in range(players)]
        seen = [
            (ml.evaluate(game).chances, [game.worth(seat) for seat in range(players)])
            for _ in turn_starts(game, bots, gap, dice)
        ]
        found += [(chances, worths, shares(game)) for chances, worths in seen]
    return np.array(found).transpose(1, 0, 2)


def brier(chances, won):
    """The squared error of each player's chance, added over the players, on average."""
    return ((chances - won) ** 2).sum(axis=1).mean()


def net_worth_brier(worths, won):
    """The best of two net-worth models, which get the head start of a fit on these very games."""
    errors = []
    for measure in (worths / 1000, np.log(worths + 50)):
        weight = logit(zip(measure[:, :, None], won, strict=True))
        strengths = np.exp(weight * (measure - measure.max(axis=1, keepdims=True))) * (worths > 0)
        errors.append(brier(strengths / strengths.sum(axis=1, keepdims=True), won))
    return min(errors)


def tenths(chances, won):
    """The mean estimate and the observed rate, in each tenth of the range."""
    tenth = np.minimum(9, (10 * chances).astype(int))
    return np.array([(chances[tenth == n].mean(), won[tenth == n].mean()) for n in range(10)])


def estimate():
    settings = {
        "Two players": (3000, 2, CLASSIC, {"rounds": 200}, 11),
        "Two players, deck": (3000, 2, DECK, {"rounds": 200}, 11),
        "Class preset": (3000, 3, CLASSIC, class_preset(), 4),
        "Class preset, deck": (3000, 3, DECK, class_preset(), 4),
        "Four players": (600, 4, CLASSIC, {"rounds": 200}, 17),
    }
    curves = {}
    for number, (name, setting) in enumerate(settings.items()):
        games, *options = setting
        chances, worths, won = glimpses(
            size(games), *options, first_seed=SEED * 10**6 + number * 10**5
        )
        ours, theirs = brier(chances, won), net_worth_brier(worths, won)
        said, observed = curves[name] = tenths(chances, won).T
        print(
            f"{name}, {size(games):,} games: Brier {ours:.3f}, net worth {theirs:.3f}, "
            f"{1 - ours / theirs:.1%} lower; worst tenth {100 * abs(said - observed).max():.1f}",
            (100 * (observed - said)).round(1),
            flush=True,
        )
    line_chart(
        [0, 100],
        {"Perfect": [0, 1]},
        marks={name: zip(100 * said, seen, strict=True) for name, (said, seen) in curves.items()},
        title="How often a player won, in each tenth of the estimate's range",
        x_label="Estimated chance, in per cent",
        y_label="Won",
        percent=True,
        size=(6.4, 5.2),
    ).save(PLOT)


def ceiling():
    """What no estimate could beat with the deck: the true chances, for bots that are known.

    Each position is played out several times. Their variance is the Brier error of the truth.
    """
    ours, best = [], []
    for seed in range(SEED * 10**9, SEED * 10**9 + size(1200)):
        dice = random.Random(seed)
        game = ml.Game(["A", "B"], DECK, seed, rounds=200)
        bots = [dice.choice(BUILT_IN)() for _ in range(2)]
        for _ in turn_starts(game, bots, 211, dice):
            samples = [game.table_view().sample(dice.getrandbits(48)) for _ in range(12)]
            for sample in samples:
                run_bots(sample, bots)
            won = np.array([shares(sample) for sample in samples])
            ours.append(brier(np.array(ml.evaluate(game).chances), won))
            best.append(won.var(axis=0, ddof=1).sum())
    gaps = np.subtract(ours, best)
    print(
        f"{len(gaps):,} positions: Brier {np.mean(ours):.3f}. The truth's is lower by "
        f"{gaps.mean():.4f} ± {1.96 * gaps.std() / len(gaps) ** 0.5:.4f}.",
        flush=True,
    )


def coverage():
    for name, new_game in endgames.ENDGAMES.items():
        game = new_game()
        covered = endgames.coverage(game, runs=size(400), games=100)
        print(f"{name}: exactly {endgames.exact_chance(game)}, covered {covered:.1%}", flush=True)


def match(bots, games, rules, **options):
    standings = ml.tournament(bots, size(games), SEED, rules, progress=False, **options)
    _, rate, low, high = standings[0]
    return f"{rate:.1%} ± {50 * (high - low):.1f} (median {standings.median_length:g} rounds)"


def expert():
    for rival in (*EXPLOITERS, *BUILT_IN, OrangeFan):
        for name, rules in BOTH.items():
            print(name, rival.__name__, match([ml.ExpertBot, rival], 1000, rules), flush=True)


def advice():
    seeds = ((seed, second_opinion.position(seed)) for seed in count((SEED + 1) * 10**8))
    found = []
    for seed, game in islice(filter(all, seeds), size(200)):
        coach, bot = second_opinion.losses(game, seed)
        found.append((coach, bot, bot - coach))
        print(seed, second_opinion.kind(game), f"{100 * coach:.1f}, {100 * bot:.1f}", flush=True)
        if len(found) % 20 == 0:
            means, errors = (
                np.mean(found, axis=0),
                np.std(found, axis=0, ddof=1) / len(found) ** 0.5,
            )
            figures = [f"{100 * m:.2f} ± {196 * e:.2f}" for m, e in zip(means, errors, strict=True)]
            print(
                len(found), "positions: coach loses {}, Bot {}, gap {}".format(*figures), flush=True
            )


def talk():
    for extension in ("restore", "wild"):
        for players in (2, 3):
            bots = [ml.StrongBot(), *[ml.StrongBot(talks=False)] * (players - 1)]
            rules = ml.Rules(extension=extension)
            print(extension, players, match(bots, 1000, rules, rounds=40, deal=7), flush=True)


def luck():
    cases = [(skill, name) for skill in ("nothing", "everything", "cards") for name in BOTH]
    cases.remove(("cards", "classic"))  # With no cards to play, that is "nothing".
    lucks, worst = [], 0
    for number, (skill, name) in enumerate(cases):
        bots = [ml.Bot(), ml.Bot()] if skill == "nothing" else rivals(skill)
        first = SEED * 10**7 + number * 1000
        seeds = range(first, first + size(200))
        found = [finished(reviewed(bots, BOTH[name], seed)) for seed in seeds]
        lucks += [r.luck[0] for r in found]
        worst = max(worst, *(abs(r.start[0] + r.luck[0] + r.rest[0] - r.end[0]) for r in found))
        share, _, high = luck_share(found)
        print(bots, name, f"luck is {share:.0%} ± {100 * (high - share):.0f}", flush=True)
    mean, margin = statistics.fmean(lucks), 1.96 * statistics.stdev(lucks) / len(lucks) ** 0.5
    print(f"Mean luck in {len(lucks):,} games: {100 * mean:+.1f} ± {100 * margin:.1f} points.")
    print(f"The parts add up to within {worst:.0e}.")


def levy():
    pairs = (
        [ml.ExpertBot(), ml.Bot()],
        [ml.StrongBot(), ml.Bot()],
        [ml.Bot(), ml.CautiousBot()],
        [ml.Bot(), ml.Bot(cards=False)],
    )
    for bots in pairs:
        for name, rules in BOTH.items():
            print(bots, name, "short", match(bots, 1000, rules, **class_preset(2)), flush=True)
            if not isinstance(bots[0], ml.ExpertBot):  # `expert` has that one.
                print(bots, name, "full", match(bots, 400, rules), flush=True)
    for name, rules in {**BOTH, "jackpot": ml.Rules(free_parking_jackpot=True)}.items():
        four = ml.tournament([ml.Bot] * 4, size(200), SEED, rules, progress=False)
        print(f"Four Bots, {name}:", four.assumptions[-1], flush=True)


PARTS = {
    part.__name__: part for part in (estimate, ceiling, coverage, expert, advice, talk, luck, levy)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--share", type=float, default=SHARE)
    parser.add_argument("parts", nargs="*", default=PARTS)
    arguments = parser.parse_args()
    SHARE = arguments.share
    for wanted in arguments.parts:
        PARTS[wanted]()

"""Prints results that must be the same, to the last character, on every kind of computer."""

import json
from pathlib import Path

import monolab as ml
from monolab.games import game_from_json, run_bots
from monolab.games.revised.bots import SensibleBot

SAMPLES = Path(__file__).parents[1] / "samples"


def exact_odds():
    orange = ml.aim_for("orange")
    models = {
        "pay": ml.landing_odds(),
        "stay, by turn": ml.landing_odds(jail="stay", per="turn"),
        "uk, steered": ml.landing_odds(ml.Rules("uk"), strategy=orange, supply=0.25),
        "first rolls": ml.landing_odds(first_rolls=25),
    }
    odds = {name: [str(model[n]) for n in range(41)] for name, model in models.items()}
    return odds | {"wait": str(ml.time_to_reach("orange").mean)}


def saves():
    names, found = ["Ada", "Ben", "Cleo"], {}
    bots = [ml.StrongBot(), ml.Bot(), ml.RandomBot()]
    for seed in (1, 2**31, 2**63 - 1):
        for deck in (False, True):
            game = ml.Game(names, ml.Rules(strategy_deck=deck), seed, rounds=25)
            run_bots(game, bots)
            found[f"{seed} {deck}"] = game.to_json()
        revised = ml.RevisedGame(names, seed=seed)
        run_bots(revised, [SensibleBot() for _ in names])
        found[f"{seed} revised"] = revised.to_json()
    assert all(game_from_json(text.encode(), "A save").to_json() == text for text in found.values())
    return found


def simulations():
    plain = ml.simulate(rolls=300_000, seed=1)
    steered = ml.simulate(rolls=50_000, seed=2**40, strategy=ml.aim_for("orange"), supply=0.5)
    return [[int(run.counts[n]) for n in range(41)] for run in (plain, steered)]


def chains():
    weather = ml.Chain({"sun": {"sun": "9/10", "rain": "1/10"}, "rain": {"sun": 0.5, "rain": 0.5}})
    board = ml.landing_odds().chain
    found = [weather.stationary()["sun"], weather.eigenvalues(), weather.mixing_time(0.25)]
    return [*map(str, found), f"{float(board.hitting_times('Boardwalk')['Go']):.9f}"]


def files():
    """What is read from each sample of a save, a board and a tally."""
    games = [*sorted(SAMPLES.glob("classic-*.json")), *sorted(SAMPLES.glob("revised-*.json"))]
    found = {path.name: ml.load_game(path).to_json() for path in games}
    found |= {path.name: str(ml.read_tally(path)) for path in sorted(SAMPLES.glob("tally*"))}
    board = ml.load_board(SAMPLES / "board-v1.toml")
    return found | {"board": str(ml.landing_odds(ml.Rules(board=board))[0])}


def results():
    return {part.__name__: part() for part in (exact_odds, saves, simulations, chains, files)}


if __name__ == "__main__":
    print(json.dumps(results()))

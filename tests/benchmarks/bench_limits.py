"""Ten times the usual job, and how soon a job past a limit is refused."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import sympy

import monolab as ml
from monolab.board.loading import parse_board
from monolab.games import game_from_json, run_bots
from tests.benchmarks.harness import report, seconds

AIM = ml.aim_for("orange")


def board_text(spaces):
    rest = "".join(f'{{ name = "Space {n}", kind = "free" }},\n' for n in range(1, spaces))
    return f'spaces = [{{ name = "Go", kind = "go" }},\n{rest}]'


def save(rounds):
    game = ml.Game(["A", "B"], seed=1, rounds=rounds, position={"cash": {0: 10**8, 1: 10**8}})
    run_bots(game, [ml.Bot, ml.Bot])
    return game.to_json()


def ring(states):
    return {n: {(n + step) % states: "1/3" for step in (0, 1, 2)} for n in range(states)}


def peak(job):
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def refused(job):
    try:
        job()
    except ml.TooLargeError:
        return
    raise AssertionError("The job was not refused.")


def growth():
    for what, size, make, run in [
        ("Load a board of {} spaces", 10, board_text, lambda text: parse_board(text, "board")),
        ("Load a save of {} rounds", 300, save, game_from_json),
        ("Solve a chain of {} states", 100, ring, lambda rows: ml.Chain(rows).stationary()),
        ("Play {} games", 20, int, lambda games: ml.tournament([ml.Bot] * 2, games, seed=1)),
    ]:
        usual, large = (partial(run, make(n)) for n in (size, 10 * size))
        report(what.format(size), 1000 * seconds(usual), "ms")
        report("  ten times as many: time", seconds(large) / seconds(usual), "times")
        report("  ten times as many: memory", peak(large) / peak(usual), "times")


def refusals(folder):
    (huge := folder / "huge").write_bytes(b" " * 50_000_000)
    states = ring(50_000)
    large = ml.Rules(parse_board(board_text(100), "board"))
    jobs = {
        "a board of 1,000 spaces": lambda: parse_board(board_text(1000), "board"),
        "a board nested 50,000 deep": lambda: parse_board("a = " + "[" * 50_000, "board"),
        "a 50 MB board": lambda: ml.load_board(huge),
        "a 50 MB save": lambda: ml.load_game(huge),
        "a hand limit of 20": lambda: ml.landing_odds(ml.Rules(hand_limit=20), strategy=AIM),
        "best play at a hand limit of 8": lambda: ml.best_strategy(5, ml.Rules(hand_limit=8)),
        "formulas on 100 spaces": lambda: ml.landing_odds(
            large, strategy=ml.aim_for(5), supply=sympy.Symbol("p")
        ),
        "a trillion rolls": lambda: ml.simulate(rolls=10**12),
        "a chain of 50,000 states": lambda: ml.Chain(states),
    }
    for what, job in jobs.items():
        report(f"Refuse {what}", 1000 * seconds(partial(refused, job)), "ms", at_most=100)


if __name__ == "__main__":
    growth()
    with tempfile.TemporaryDirectory() as folder:
        refusals(Path(folder))

"""Store what this commit offers, when it is released: python -m tests.release.record COMMIT"""

import json
import random
import sys
from pathlib import Path

import nbformat

import monolab as ml
from monolab.games import run_bots
from monolab.games.revised import SensibleBot
from tests.games import soak
from tests.release.offered import members, public_objects, reached

ROOT = Path(__file__).parents[2]


def games():
    """Every board with every kind of deck, twice; long games of bots; and Monopoly Revised."""
    for seed in range(60):
        game = soak.play_through(seed)
        if seed % 2:
            game.undo(random.Random(seed).randrange(len(game.history)))
        yield game
    for seed, deck in enumerate(soak.DECKS):
        game = ml.Game(["Ada", "Ben", "Cy"], ml.Rules(**deck), seed, rounds=80)
        run_bots(game, [ml.Bot(), ml.CautiousBot(), ml.StrongBot()])
        yield game
    for seed in range(10):
        names = soak.NAMES[: 2 + seed % 5]
        game = ml.RevisedGame(names, seed=seed)
        run_bots(game, [ml.RandomBot(), *(SensibleBot() for _ in names[1:])])
        game.undo(seed % 2 * len(game.history) // 3)
        yield game


def code_cells(path):
    return [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]


def write(path, entries):
    """JSON, with one entry on each line."""
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir(exist_ok=True)
    write(folder / "names.json", {key: members(each) for key, each in public_objects().items()})
    saves = [{"reached": reached(game), "save": game.to_json()} for game in games()]
    write(folder / "saves.json", {str(number): save for number, save in enumerate(saves)})
    notebooks = sorted((ROOT / "notebooks").glob("*.ipynb"))
    write(folder / "notebooks.json", {path.stem: code_cells(path) for path in notebooks})

"""The classic game: turns against the plain loop, copies, and clicks late in a long game."""

import copy
from dataclasses import replace

import monolab as ml
from monolab.games import game_from_json
from monolab.games.bots import run_bots
from monolab.games.revised import NeverBidsBot, load_settings
from tests.benchmarks.harness import plain_loop, report, seconds

NAMES = ["Ada", "Ben", "Cy", "Di"]


class Buyer(ml.Bot):
    """Buys, bids, builds and mortgages, but never weighs up a trade or a spell in jail."""

    def propose(self, view):
        return None

    def leave_jail(self, view):
        return True


class Watchful(Buyer):
    """The same, but it reads its view before every roll, so that a copy must be cut for it."""

    def propose(self, view):
        self.cash = view.my_cash


def turn_speed(label, bots, rules=None, at_most=20):
    """The yardstick is timed between the tournaments, so that both meet the same conditions."""
    rolls, games = [], []

    def play():
        return ml.tournament(bots, games=60, seed=1, rules=rules, progress=False)

    turns = sum(outcome.turns for outcome in play().outcomes)
    for _ in range(5):
        rolls.append(seconds(lambda: plain_loop(100_000), repeats=1) / 100_000)
        games.append(seconds(play, repeats=1) / turns)
    report(f"{label}: turns", 1 / min(games), "a second")
    report(f"{label}: one turn", min(games) / min(rolls), "rolls", at_most=at_most)


def long_game(turn):
    rich = {"cash": dict.fromkeys(NAMES, 10**7)}
    game = ml.Game(NAMES, ml.Rules(strategy_deck=True), seed=1, position=rich)
    run_bots(game, [ml.Bot()] * 4, until_turn=turn)
    return game


def each(job, times=500):
    return seconds(lambda: [job() for _ in range(times)]) / times


def copy_speed(label, first, late):
    """The yardstick is a deep copy on turn 1, which is as quick as a deep copy gets."""
    deep = each(lambda: copy.deepcopy(first), times=20)
    for game in (first, late):
        when = f"{label} at turn {game.turn:,}"
        report(f"Copy {when}", each(game.copy) / deep, "deep copies", at_most=0.1)
        report("  in time", each(game.copy) * 1e6, "µs")
        report(f"Sample {when}", each(game.view().sample) * 1e6, "µs")


def long_revised_game(turn):
    steady = replace(load_settings(), price_rise=0, bank=10**6)
    game = ml.RevisedGame(NAMES, steady, seed=1, rounds=10_000)
    run_bots(game, [NeverBidsBot()] * 4, until_turn=turn)
    return game


def click_speed(turn):
    """Averages over 128 actions, which is about the distance between undo's checkpoints."""
    game = long_game(turn)
    run_bots(game, [ml.Bot()] * 4, steps=128)
    last = game.history[-128:]

    def undo_all():
        for _ in last:
            game.undo()
        for action in last:
            game.play(action)

    def click_all():
        game.undo(128)
        for action in last:
            game.play(action)
            _ = game.actions, game.prompt, game.events[-12:], game.to_json()

    report(f"Undo at turn {turn:,}", seconds(undo_all) / 128 * 1000, "ms", at_most=5)
    click = seconds(click_all) / 128 * 1000
    report(f"Play, list, log and autosave text at turn {turn:,}", click, "ms", at_most=5)
    text = game.to_json()
    report(f"Load a save at turn {turn:,}", seconds(lambda: game_from_json(text)) * 1000, "ms")
    report("Size of that save", len(text) / 1000, "kB")


if __name__ == "__main__":
    deck = ml.Rules(strategy_deck=True)
    turn_speed("Four bots that never trade", [Buyer] * 4, at_most=None)
    turn_speed("  reading the view before each roll", [Watchful] * 4, at_most=None)
    turn_speed("Four plain bots, no auctions", [ml.Bot] * 4, ml.Rules(auctions=False))
    turn_speed("Four cautious bots", [ml.CautiousBot] * 4)
    turn_speed("Four strong bots", [ml.StrongBot] * 4)
    turn_speed("Four strong bots, Strategy Deck", [ml.StrongBot] * 4, deck)
    copy_speed("a classic game", long_game(1), long_game(2000))
    copy_speed("a Revised game", long_revised_game(1), long_revised_game(2000))
    for turn in (1, 2000, 20_000):
        click_speed(turn)

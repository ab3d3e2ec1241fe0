"""Games for the coach's tests."""

import monolab as ml
from monolab.games.bots import run_bots
from monolab.games.classic import EnterDice

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus", "Hana"]
DECK = ml.Rules(strategy_deck=True)
VARIANTS = [
    ml.Rules(),
    DECK,
    ml.Rules("uk", extension="restore"),
    ml.Rules(extension="wild", hand_limit=2, auctions=False),
    ml.Rules(free_parking_jackpot=True, double_salary_on_go=True, rent_in_jail=False),
    ml.Rules("teaching", strategy_deck=True),
]


def two(rules=None, dice=None, seed=1, rounds=None, **position):
    """Ada and Ben in a position, after any throw of real dice."""
    game = ml.Game(NAMES[:2], rules, seed, rounds=rounds, position=position)
    if dice:
        game.play(EnterDice(*dice))
    return game


def played(bots, rules=None, seed=1, **options):
    game = ml.Game(NAMES[: len(bots)], rules, seed, **options)
    run_bots(game, bots)
    return game


def decisions(rules, seed, rounds=12):
    """A poor and disorderly game of three, at each of its decisions."""
    cash = dict.fromkeys(range(3), rules.board.start_cash // 2)
    deal = len(rules.board.spaces) // 6
    game = ml.Game(NAMES[:3], rules, seed, rounds=rounds, deal=deal, position={"cash": cash})
    while not game.over:
        yield game
        run_bots(game, [ml.StrongBot(), ml.RandomBot(), ml.ExpertBot()], steps=1)


def with_other_secrets(game, seed, seen_by=None):
    """A game that looks the same to this player, with other hands, decks and dice."""
    view = game.table_view() if seen_by is None else game.view(seen_by)
    return view.sample(seed)

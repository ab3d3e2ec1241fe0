"""Games set up by hand, with dice that fall as a test says."""

from monolab.games.revised import RevisedGame, load_settings
from monolab.games.revised.arithmetic import bare

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]
RULES = load_settings()


class Script:
    """Stands in for a `Chance`: it gives these numbers in order."""

    used = 0

    def __init__(self, *numbers):
        self.numbers = list(numbers)

    def die(self, _):
        return self.numbers.pop(0)

    below = die


def new_game(count=3, rules=None):
    return RevisedGame(NAMES[:count], rules, seed=1)


def give(game, seat, *names, debt=None, **changes):
    """Hand over bare properties and set a debt, keeping the bank's books straight."""
    account = game.accounts[seat]
    debt = account.debt if debt is None else debt
    game.bank -= debt - account.debt
    game.unsold = tuple(n for n in game.unsold if game.rules.deeds[n].name not in names)
    holdings = (*account.holdings, *(bare(game.rules[name]) for name in names))
    game._update(seat, debt=debt, holdings=holdings, **changes)


def roll(game, income=(), effect=None, dice=None):
    """Start a turn. Income dice that are left out show 6."""
    card = [[card.name for card in game.rules.effects].index(effect)] if effect else []
    game._chances[f"income {game.whose_turn}"] = Script(*income, *[6] * 30)
    game._chances["effects"] = Script(*(dice or ((6, 6) if effect else (1, 1))), *card)
    game.play("roll")


def quiet_turns(game, count):
    """End this turn, play others in which nothing happens, and stop before the next roll."""
    game.play("end_turn")
    for _ in range(count):
        roll(game)
        game.play("end_turn")


def auction(game, name):
    game._chances["auctions"] = Script(game.unsold.index(game.rules.number(name)))
    game.play("call_auction")


def kinds(game):
    return {action.kind for action in game.actions}

"""Games set up by hand, with dice that fall as a test says."""

from monolab.games.chance import Chance
from monolab.games.revised import RevisedGame, load_settings
from monolab.games.revised.arithmetic import bare
from monolab.games.revised.rules import update

NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"]
RULES = load_settings()


class Script(Chance):
    """A game's chance, which first gives these numbers for each purpose."""

    def __init__(self, chance, **numbers):
        self.follow(chance)
        self.numbers = numbers

    def below(self, purpose, count):
        scripted = self.numbers.get(purpose.split()[0])
        return scripted.pop(0) if scripted else super().below(purpose, count)

    def die(self, purpose, sides):
        return self.numbers[purpose.split()[0]].pop(0)


def new_game(count=3, rules=None):
    return RevisedGame(NAMES[:count], rules, seed=1)


def give(game, seat, *names, debt=None, **changes):
    """Hand over bare properties and set a debt, keeping the bank's books straight."""
    account = game.accounts[seat]
    debt = account.debt if debt is None else debt
    game.position.bank -= debt - account.debt
    game.position.unsold = tuple(n for n in game.unsold if game.rules.deeds[n].name not in names)
    holdings = (*account.holdings, *(bare(game.rules[name]) for name in names))
    update(game.position, seat, debt=debt, holdings=holdings, **changes)


def roll(game, income=(), effect=None, dice=None):
    """Start a turn. Income dice that are left out show 6."""
    card = [[card.name for card in game.rules.effects].index(effect)] if effect else []
    effects = [*(dice or ((6, 6) if effect else (1, 1))), *card]
    position = game.position
    position.chance = Script(position.chance, income=[*income, *[6] * 30], effects=effects)
    game.play("roll")


def quiet_turns(game, count):
    """End this turn, play others in which nothing happens, and stop before the next roll."""
    game.play("end_turn")
    for _ in range(count):
        roll(game)
        game.play("end_turn")


def auction(game, name):
    place = game.unsold.index(game.rules.number(name))
    game.position.chance = Script(game.position.chance, auctions=[place])
    game.play("call_auction")


def kinds(game):
    return {action.kind for action in game.actions}

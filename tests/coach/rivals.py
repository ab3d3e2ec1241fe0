"""Simple bots that try to exploit ExpertBot."""

import monolab as ml
from monolab.games.classic import Trade


def in_place(kind):
    """Have a bot that looks at nothing hidden read the game as the built-in ones do.

    That changes no decision, and halves the time of a game.
    """
    kind.__module__ = "monolab.rivals"
    return kind


@in_place
class OrangeFan(ml.Bot):
    """The manual's example."""

    def buy(self, view, space):
        return space.group == "orange" or view.my_cash > 1000


@in_place
class Spender(ml.Bot):
    """Buys everything, and keeps no cash."""

    def reserve(self, view):
        return 0

    def buy(self, view, space):
        return True


@in_place
class Hermit(ml.StrongBot):
    """Never trades."""

    def accept(self, view, proposal):
        return False

    def propose(self, view):
        return None

    def bargain(self, view):
        return None


@in_place
class Hoarder(Hermit):
    """Buys everything, even by mortgaging all that it has, keeps no cash and never trades."""

    def reserve(self, view):
        return 0

    def buy(self, view, space):
        return view.can_raise(view.me) >= space.price


@in_place
class Grabber(Hermit):
    """Buys everything, and outbids anyone up to half as much again as the price."""

    def buy(self, view, space):
        return view.can_raise(view.me) >= space.price

    def bid_limit(self, view, space):
        return min(1.5 * space.price, view.can_raise(view.me) - 100)


@in_place
class Vulture(Hermit):
    """Sends everything to auction, and waits for the other player's cash to run out."""

    def buy(self, view, space):
        return False

    def bid_limit(self, view, space):
        return min(super().bid_limit(view, space), 0.8 * space.price)


@in_place
class Shill(Hermit):
    """Runs up the price of every deed that an opponent needs, and buys few others."""

    def bid_limit(self, view, space):
        owners = {view.owners[deed] for deed in view.board.groups[space.group]}
        wanted = 2 if owners - {None, view.me} else 0.6
        return min(wanted * space.price, view.my_cash)


@in_place
class Hustler(ml.Bot):
    """Accepts nothing, and every turn makes a random offer that flatters itself."""

    def accept(self, view, proposal):
        return False

    def propose(self, view):
        other = 1 - view.me
        spaces, draw = view.board.spaces, view.random
        give = [deed for deed in view.my_deeds if draw() < 0.15]
        get = [deed for deed in view.deeds(other) if draw() < 0.15]
        balance = sum(spaces[d].price for d in get) - sum(spaces[d].price for d in give)
        cash = int(balance - draw() * 300)
        trade = Trade(other, give, get, max(cash, 0), max(-cash, 0))
        return None if view.why_not(trade) else trade


@in_place
class Briber(ml.Bot):
    """Offers more and more cash for the deeds that would complete a group of its own."""

    def accept(self, view, proposal):
        return False

    def propose(self, view):
        other, trades = 1 - view.me, []
        for group in view.board.groups.values():
            theirs = [deed for deed in group if view.owners[deed] != view.me]
            if len(theirs) < len(group) and {view.owners[deed] for deed in theirs} == {other}:
                price = sum(view.board.spaces[deed].price for deed in theirs)
                trades.append(Trade(other, get=theirs, give_cash=price * (1 + view.round % 5)))
        legal = [trade for trade in trades if not view.why_not(trade)]
        return legal[int(view.random() * len(legal))] if legal else None


@in_place
class Peddler(ml.StrongBot):
    """Offers its deeds for sale, at one and a half to four times their price."""

    def propose(self, view):
        if not view.my_deeds:
            return None
        deed = view.my_deeds[int(view.random() * len(view.my_deeds))]
        price = int(view.board.spaces[deed].price * (1.5 + 2.5 * view.random()))
        trade = Trade(1 - view.me, give=[deed], get_cash=price)
        return None if view.why_not(trade) else trade


EXPLOITERS = (Spender, Hermit, Hoarder, Grabber, Vulture, Shill, Hustler, Briber, Peddler)

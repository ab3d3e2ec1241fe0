"""What `ExpertBot` would pay for a deed: the estimate's price, and a floor beneath that."""

from monolab.board import Space
from monolab.coach.estimate.features import Features
from monolab.coach.estimate.public_state import LONG_GAME, PublicState, rounds_left
from monolab.coach.estimate.scoring import EAGER
from monolab.games.classic.bots.tables import DEVELOPED
from monolab.games.classic.view import PlayerView

_THRIFT, _THRIFT_WITH_DECK = 2.5, 1.0
"""Added to the weight of spending money. Most opponents run out of cash while deeds are still for
sale, and whoever has some left then buys those for very little."""
_LEAST_BID, _MOST_BID = 0.6, 2.5
"""The range of the estimate's prices, as multiples of the printed one."""
_PREMIUMS = {"street": 0.08, "railroad": 0.3}
_PREMIUMS_WITH_DECK = {"street": 0.1, "railroad": 1.0, "utility": 0.1}
"""At the start of a long game, the floor is the printed price and this share more. With the deck,
many games last to the limit, and steady rent wins those."""
_RAISES_IN_A_PRICE = 25
_OUT_OF_REACH = 1.5
"""A group is of no early use if it costs this many times the starting cash to buy and build on."""


def _thrifty(weights: Features, thrift: float) -> Features:
    return weights._replace(spending_money=weights.spending_money + thrift)


THRIFTY = EAGER._replace(
    classic=_thrifty(Features(*EAGER.classic), _THRIFT),
    with_deck=_thrifty(Features(*EAGER.with_deck), _THRIFT_WITH_DECK),
)


def rivals(view: PlayerView) -> tuple[int, ...]:
    return view.position.others(view.me)


def small_raise(space: Space) -> int:
    """What to add to the lowest bid, so that an auction neither drags nor leaps."""
    return space.price // _RAISES_IN_A_PRICE


def estimated_price(view: PlayerView, space: Space) -> float:
    """The price at which I would as soon let the likeliest rival have the deed."""
    state, me, price = PublicState.seen_in(view).turn_over(), view.me, space.price
    holders = {state.owners[deed] for deed in view.board.groups[str(space.group)]}
    rival = max(rivals(view), key=lambda seat: (seat in holders, state.cash[seat]))
    is_auctioned = view.rules.auctions

    def edge(paid: int) -> float:
        otherwise = state.selling(space.index, rival, paid) if is_auctioned else state
        mine = state.selling(space.index, me, paid)
        return THRIFTY.log_odds(mine, me) - THRIFTY.log_odds(otherwise, me)

    cheap, dear = edge(price // 2), edge(price // 2 + price)
    if cheap <= dear:  # Money has stopped mattering.
        return price * (_MOST_BID if cheap > 0 else _LEAST_BID)
    return price * min(_MOST_BID, max(_LEAST_BID, 0.5 + cheap / (cheap - dear)))


def floor_price(view: PlayerView, space: Space) -> float:
    """What a deed is worth however thrifty I am, or 0.

    Thrift alone would hand the useful deeds to a rival who borrows to buy everything.
    """
    if view.rules.strategy_deck:
        premium = _PREMIUMS_WITH_DECK[space.kind]
    elif space.kind == "railroad" or _could_become_a_group(view, space):
        premium = _PREMIUMS[space.kind]
    else:
        return 0
    return space.price * (1 + premium * rounds_left(view) / LONG_GAME)


def _could_become_a_group(view: PlayerView, space: Space) -> bool:
    """Whether it is a street that no rival has blocked, in a group that I could afford."""
    group = [view.board.spaces[deed] for deed in view.board.groups[str(space.group)]]
    is_open = all(view.owners[street.index] in (None, view.me) for street in group)
    cost = sum(street.price + DEVELOPED * street.house_cost for street in group)
    return space.kind == "street" and is_open and cost < _OUT_OF_REACH * view.board.start_cash

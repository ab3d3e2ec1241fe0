"""What a landing costs, shared by the game, its bots and the expected-rent tables."""

from monolab.board.model import Board, Card, Space


def landing_cost(
    board: Board,
    space: Space,
    owned: int = 0,
    houses: int = 0,
    roll: int = 0,
    card: Card | None = None,
) -> int:
    """The tax or the rent for ending a move on a space.

    `owned` is 0 unless another player collects rent there. The rest is as for `rent_due`.
    """
    return rent_due(board, space, owned, houses, roll, card) if owned else space.amount


def rent_due(
    board: Board, space: Space, owned: int, houses: int, roll: int, card: Card | None = None
) -> int:
    """The rent on an unmortgaged deed.

    `owned` counts the deeds of the space's group that its owner holds. `card` is the card that
    brought the token here, if any. `roll` is the roll after any Strategy Cards, or the fresh
    throw if the card has a `throw_multiplier`.
    """
    if card is not None and card.throw_multiplier:
        return card.throw_multiplier * roll
    if space.kind == "street":
        rent = space.rent[houses]
        if not houses and owned == len(board.groups[str(space.group)]):
            rent *= 2
    else:
        rent = space.rent[min(owned, len(space.rent)) - 1]
        if space.kind == "utility":
            rent *= roll
    return rent if card is None else rent * card.rent_multiplier

"""Auctions of deeds, and of buildings when the bank is short of them."""

from monolab.games.classic.position import Auction, Position
from monolab.games.classic.rules import estate


def auction_deed(game: Position, index: int, last_bidder: int) -> None:
    game._log.append(("auction", index))
    _go_on(game, Auction(index, game._after(last_bidder)))


def ask_to_build(game: Position, seat: int, index: int) -> None:
    """Build at cost, unless the players could take more of this building than the bank has."""
    building, cost = game._next_building(index), game._spaces[index].house_cost
    stock = game.hotels_left if building == "hotel" else game.houses_left
    wanted = {}
    for other, sets in enumerate(game._sets):
        rival = sets and other != seat and game._not_building[other] != game.turn
        if rival and (count := estate.demand(game, other, building)):
            wanted[other] = count
    if not wanted or sum(wanted.values()) + estate.demand(game, seat, building) <= stock:
        estate.build(game, seat, index, cost)
        return
    bidders = tuple(other for other in game._after(seat) if other in wanted or other == seat)
    game._agenda.append((Position._ask, seat, game.question))
    game._log += [("shortage", building, stock), ("bid", seat, cost)]
    _go_on(game, Auction(index, bidders, cost, seat, building, seat))


def lowest_bid(game: Position, auction: Auction) -> int:
    """The least that the next bidder may offer. A building never sells below its usual cost."""
    seat = auction.bidders[0]
    if not auction.building or seat == auction.opener:
        return auction.bid + 1
    sites = estate.sites(game, seat, game._cash[seat], auction.building)
    return max(auction.bid + 1, min(game._spaces[index].house_cost for index in sites))


def why_not_bid(game: Position, seat: int, amount: int) -> str | None:
    assert game.auction
    if amount < (least := lowest_bid(game, game.auction)):
        return f"The lowest bid now is {game.board.money(least)}."
    return estate.why_not_pay(game, seat, amount)


def bid(game: Position, seat: int, amount: int) -> None:
    assert game.auction
    space, bidders, _, _, building, opener = game.auction
    game._log.append(("bid", seat, amount))
    _go_on(game, Auction(space, (*bidders[1:], seat), amount, seat, building, opener))


def drop_out(game: Position, seat: int) -> None:
    assert game.auction
    game._log.append(("passed", seat))
    if game.auction.building:
        game._not_building[seat] = game.turn
    _go_on(game, game.auction._replace(bidders=game.auction.bidders[1:]))


def _go_on(game: Position, auction: Auction) -> None:
    """Ask the next player who could outbid the leader, or else close the sale."""
    while auction.bidders and (seat := auction.bidders[0]) != auction.leader:
        least = lowest_bid(game, auction)
        if game._cash[seat] >= least or (not auction.building and game._can_raise(seat) >= least):
            game.auction = auction
            game._ask(seat, "bid")
            return
        auction = auction._replace(bidders=auction.bidders[1:])
    game.auction, game.question = None, ""
    winner = auction.leader
    if winner is None:
        game._log.append(("unsold", auction.space))
    elif not auction.building:
        sell_deed(game, winner, auction.space, auction.bid, "won")
    elif winner == auction.opener:
        estate.build(game, winner, auction.space, auction.bid)
    else:
        game.auction = auction
        game._ask(winner, "place")
        if len(sites := places(game)) == 1:
            place(game, winner, sites[0])


def sell_deed(game: Position, seat: int, index: int, price: int, how: str) -> None:
    game._cash[seat] -= price
    estate.give_deed(game, index, seat)
    game._log.append((how, seat, index, price))


def places(game: Position) -> list[int]:
    """Where the building just won could go."""
    assert game.auction
    return estate.sites(game, game._to_act, game.auction.bid, game.auction.building)


def place(game: Position, seat: int, index: int) -> None:
    assert game.auction
    estate.build(game, seat, index, game.auction.bid)
    game.auction, game.question = None, ""

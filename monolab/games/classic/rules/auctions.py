"""Auctions of deeds, and of buildings when the bank is short of them."""

from monolab.board import HOTEL
from monolab.games.classic.position import Auction, Position
from monolab.games.classic.rules import estate


def decline(position: Position, seat: int, index: int) -> None:
    """What becomes of a deed that the player who landed on it does not buy."""
    if position.rules.auctions:
        auction_deed(position, seat, index)
    else:
        position.log.append(("declined", seat, index))
        position.question = ""


def auction_deed(position: Position, last_bidder: int, index: int) -> None:
    position.log.append(("auction", index))
    _go_on(position, Auction(index, position.after(last_bidder)))


def ask_to_build(position: Position, seat: int, index: int) -> None:
    """Build at cost, unless the players could take more of this building than the bank has."""
    cost = position.lookups.house_costs[index]
    if not (position.rules.auctions and _open_auction(position, seat, index, cost)):
        estate.build(position, seat, index, cost)


def _open_auction(position: Position, seat: int, index: int, cost: int) -> bool:
    """Whether there is a shortage. If so, the building is now up for auction."""
    building = estate.next_building(position, index)
    wanted = _rivals(position, seat, building) if _has_room_for_all(position, building) else None
    stock = position.hotels_left if building == "hotel" else position.houses_left
    if not wanted or sum(wanted.values()) + estate.demand(position, seat, building) <= stock:
        return False
    position.later("ask", seat, position.question)
    position.log += [("shortage", building, stock), ("bid", seat, cost)]
    bidders = tuple(filter({seat, *wanted}.__contains__, position.after(seat)))
    _go_on(position, Auction(index, bidders, cost, seat, building, seat))
    return True


def _has_room_for_all(position: Position, building: str) -> bool:
    """Whether the whole groups could hold more of this building than the game has."""
    streets, board = 0, position.board
    for sets in position.sets:
        for group in sets:
            streets += len(group)
    if building == "hotel":
        return streets > board.hotels
    return (streets - board.hotels + position.hotels_left) * (HOTEL - 1) > board.houses


def _rivals(position: Position, seat: int, building: str) -> dict[int, int]:
    """The other players who could build one of these, and how many each could build."""
    wanted = {}
    for other, sets in enumerate(position.sets):
        rival = sets and other != seat and position.not_building[other] != position.turn
        if rival and (count := estate.demand(position, other, building)):
            wanted[other] = count
    return wanted


def lowest_bid(position: Position, auction: Auction) -> int:
    """The least that the next bidder may offer. A building never sells below its usual cost."""
    if not auction.building or (seat := auction.bidders[0]) == auction.opener:
        return auction.bid + 1
    sites = estate.sites(position, seat, position.cash[seat], auction.building)
    return max(auction.bid + 1, min(map(position.lookups.house_costs.__getitem__, sites)))


def why_not_bid(position: Position, seat: int, amount: int) -> str | None:
    assert position.auction
    if amount < (least := lowest_bid(position, position.auction)):
        return f"The lowest bid now is {position.board.money(least)}."
    return estate.why_not_pay(position, seat, amount)


def bid(position: Position, seat: int, amount: int) -> None:
    assert position.auction
    space, bidders, _, _, building, opener = position.auction
    position.log.append(("bid", seat, amount))
    _go_on(position, Auction(space, (*bidders[1:], seat), amount, seat, building, opener))


def drop_out(position: Position, seat: int) -> None:
    assert position.auction
    position.log.append(("passed", seat))
    if position.auction.building:
        position.not_building[seat] = position.turn
    _go_on(position, _without_first(position.auction))


def _without_first(auction: Auction) -> Auction:
    space, bidders, amount, leader, building, opener = auction
    return Auction(space, bidders[1:], amount, leader, building, opener)


def _go_on(position: Position, auction: Auction) -> None:
    """Ask the next player who could outbid the leader, or else close the sale."""
    while auction.bidders and (seat := auction.bidders[0]) != auction.leader:
        least = lowest_bid(position, auction)
        if position.cash[seat] >= least or (
            not auction.building and position.can_raise(seat, least) >= least
        ):
            position.auction = auction
            position.ask(seat, "bid")
            return
        auction = _without_first(auction)
    position.auction, position.question = None, ""
    winner = auction.leader
    if winner is None:
        position.log.append(("unsold", auction.space))
    elif not auction.building:
        sell_deed(position, winner, auction.space, auction.bid, "won")
    elif winner == auction.opener:
        estate.build(position, winner, auction.space, auction.bid)
    else:
        position.auction = auction
        position.ask(winner, "place")
        if len(sites := places(position)) == 1:
            place(position, winner, sites[0])


def sell_deed(position: Position, seat: int, index: int, price: int, how: str) -> None:
    position.cash[seat] -= price
    estate.give_deeds(position, (index,), seat)
    position.log.append((how, seat, index, price))


def places(position: Position) -> list[int]:
    """Where the building just won could go."""
    assert position.auction
    return estate.sites(position, position.to_act, position.auction.bid, position.auction.building)


def place(position: Position, seat: int, index: int) -> None:
    assert position.auction
    estate.build(position, seat, index, position.auction.bid)
    position.auction, position.question = None, ""

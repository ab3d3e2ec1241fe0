"""One sentence for each choice, with the exact chance that bears on it most."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from monolab import movement
from monolab._display import listed, percent
from monolab.coach.estimate.settling import settled, tried
from monolab.games.classic import Game
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.classic.rules import flow, landing
from monolab.games.values import Action
from monolab.movement import Token
from monolab.rules import Rules


def reason(game: Game, action: Action) -> str:
    """What a legal choice does, and what the next rolls may then bring. It uses no secret."""
    before, seat = game.position, game.position.to_act
    match action:
        case a.Roll() if game.question == "throw":
            return "The card asks for a fresh throw, so there is no choice."
        case a.Roll() if before.is_jailed(seat):
            doubles = sum(c for roll, c in movement.dice_outcomes(game.rules.dice) if roll.doubles)
            return f"Doubles free you with chance {_exact(doubles)}, and {_risk(before, seat)}."
        case a.Roll() | a.Done():
            return (
                f"You keep your {game.board.money(before.cash[seat])}, and {_risk(before, seat)}."
            )
        case a.GoBankrupt():
            return "Selling and mortgaging everything would not cover the debt."
        case a.DrawCard() if before.card:
            cards = game.board.decks[str(before.card.deck)]
            moving = Fraction(sum(_walks(before, card) for card in cards), len(cards))
            return f"A card from the full deck moves you with chance {_exact(moving)}."
        case a.PlayCard() | a.Pass() if game.question in ("card", "counter"):
            return _on_a_roll(game, action)
    after = tried(before, action)
    left = game.board.money(after.cash[seat])
    match action:
        case a.Buy():
            return f"It leaves you {left} and {_holding(after, seat, before.space)}."
        case a.Bid() if before.auction and not before.auction.building:
            return _bidding(before, action.amount, before.auction.space)
        case a.Build() | a.Sell() | a.Mortgage() | a.Unmortgage():
            return _changing_rent(before, after, action.space)
        case a.PayFine() | a.UseJailCard() if game.question == "roll":
            return f"Once out, {_shopping(after, seat)}{_risk(after, seat)}."
        case a.Trade():
            return (
                f"If it is accepted, {_trading(before, tried(after, a.ACCEPT), seat, action.to)}."
            )
        case a.Accept() if before.proposal:
            return f"After it, {_trading(before, after, seat, before.proposal.player)}."
        case a.Decline() if game.rules.auctions:
            return f"You keep your {left} and may still bid; {_risk(before, seat)}."
        case a.Bid() | a.PayFine():
            return f"It costs you cash now, and {_risk(after, seat)}."
    return f"You keep your {game.board.money(before.cash[seat])}, and {_risk(before, seat)}."


def _walks(position: Position, card: movement.Card) -> bool:
    move = movement.move(position.rules, position.tokens[position.to_act], card)
    return bool(move.steps or move.jailed)


@lru_cache(maxsize=256)
def _next_roll(rules: Rules, token: Token) -> dict[int, Fraction]:
    """The chance that a token's next roll ends on each space."""
    ends: dict[int, Fraction] = defaultdict(Fraction)
    for roll, chance in movement.dice_outcomes(rules.dice):
        for end in movement.outcomes(rules, token, roll):
            if end.token.position != rules.board.in_jail:
                ends[end.token.position] += chance * end.chance
    return dict(ends)


def chance_of(position: Position, seat: int, test: Callable[[int], object]) -> Fraction:
    """The chance that a player's next roll ends on a space that passes a test."""
    ends = _next_roll(position.rules, position.tokens[seat])
    return sum((chance for space, chance in ends.items() if test(space)), Fraction())


def _exact(chance: Fraction | int) -> str:
    return str(chance) if chance in (0, 1) else f"{chance} ({percent(chance, 1)})"


def _risk(position: Position, seat: int, who: str = "your") -> str:
    """The chance of the next roll costing more than the cash in hand or, failing that, anything."""

    def cost(space: int) -> int:
        return landing.cost(position, seat, space)

    if short := chance_of(position, seat, lambda space: cost(space) > position.cash[seat]):
        return f"{who} next roll costs more than the cash in hand with chance {_exact(short)}"
    if paying := chance_of(position, seat, cost):
        return f"{who} next roll meets rent or tax with chance {_exact(paying)}"
    return f"none of {who} {len(position.lookups.throws)} possible throws leads to rent or tax"


def _shopping(position: Position, seat: int) -> str:
    spaces = position.board.spaces
    chance = chance_of(position, seat, lambda s: spaces[s].is_deed and position.owners[s] is None)
    return f"you reach a deed for sale with chance {_exact(chance)}, and " if chance else ""


def _visitors(position: Position, seat: int, deeds: Iterable[int], there: str = "there") -> str:
    """The opponent whose next roll is likeliest to end on these deeds, and that chance."""
    wanted = set(deeds)
    chances = {
        other: chance_of(position, other, wanted.__contains__)
        for other in position.after(seat)
        if other != seat
    }
    other = max(chances, key=chances.__getitem__)
    if chances[other] < Fraction(1, 100):
        view = Game.from_position(position).table_view()
        share = percent(sum(view.odds[deed] for deed in wanted))
        return f"in the long run {share} of rolls end {there}"
    return (
        f"{position.players[other]}'s next roll ends {there} with chance {_exact(chances[other])}"
    )


def _holding(after: Position, seat: int, deed: int) -> str:
    space, money = after.board.spaces[deed], after.board.money
    group = after.board.groups[str(space.group)]
    held = f"{after.held[deed]} of the {len(group)} {space.group} deeds"
    if after.held[deed] == len(group):
        held = f"the whole {space.group} group"
    elif rival := _sole_rival(after, seat, group):
        held += f", which blocks {rival}"
    return f"{held}; the rent is {money(after.rents[deed])}, and {_visitors(after, seat, [deed])}"


def _sole_rival(position: Position, seat: int, group: tuple[int, ...]) -> str | None:
    """The player who holds all of a group but for my one deed."""
    others = [position.owners[deed] for deed in group if position.owners[deed] != seat]
    if len(others) == len(group) - 1 and len(set(others)) == 1 and others[0] is not None:
        return position.players[others[0]]
    return None


def _bidding(before: Position, amount: int, deed: int) -> str:
    seat, won = before.to_act, tried(before, a.Bid(amount))
    while won.question == "bid" and won.auction and won.auction.space == deed:
        flow.apply(won, a.PASS)
    return (
        f"If it wins, you have {won.board.money(won.cash[seat])} and {_holding(won, seat, deed)}."
    )


def _changing_rent(before: Position, after: Position, deed: int) -> str:
    seat, money = before.to_act, before.board.money
    if after.question == "bid" and before.question != "bid":
        return f"Buildings are scarce, so it goes to auction; {_visitors(before, seat, [deed])}."
    rents = f"from {money(before.rents[deed])} to {money(after.rents[deed])}"
    cash = f"leaves you {money(after.cash[seat])}"
    return f"It {cash} and takes the rent {rents}; {_visitors(before, seat, [deed])}."


def _trading(before: Position, after: Position, seat: int, other: int) -> str:
    spaces, clauses = before.board.spaces, []
    for player, subject in ((seat, "you have"), (other, f"{before.players[other]} has")):
        new = [group for group in after.sets[player] if group not in before.sets[player]]
        if new:
            names = listed(str(spaces[group[0]].group) for group in new)
            clauses.append(f"{subject} all of {names} ({_visitors(after, player, sum(new, ()))})")
    cash = f"your cash is {after.board.money(after.cash[seat])}"
    return listed([*clauses, cash] if clauses else [cash, _risk(after, seat)])


def _on_a_roll(game: Game, action: Action) -> str:
    card = action.card if isinstance(action, a.PlayCard) else None
    preview = next(preview for preview in game.view().previews if preview.card == card)
    roller, is_mine = game.position.roller, game.question == "card"
    after = settled(tried(game.position, action)).position
    lead = f"{'You stop' if is_mine else f'{game.roller} stops'} on {preview}"
    if after.question == "over" or not after.playing[roller]:
        return f"{lead}; {'that ends the game' if after.question == 'over' else 'that means ruin'}."
    return f"{lead}; from there, {_risk(after, roller, 'your' if is_mine else 'their')}."

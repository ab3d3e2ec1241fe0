"""Why the advice is what it is: what it gains, and what each other choice gives up."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from monolab._display import counted, listed, percent
from monolab.coach.choices import Plan
from monolab.coach.effects import Effects, effects
from monolab.games.classic import Game
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.values import Action

_MINOR = 1 / 5
"""A second difference is left out if it is smaller than this share of the first."""


class Difference(NamedTuple):
    """A way in which one choice beats another: its rough `size` in money, said of each of them."""

    size: float
    better: str
    worse: str


class Reasons:
    """A reason gives only differences that favour the advice, so it never argues against it."""

    def __init__(self, game: Game, plans: Mapping[Action, Plan]) -> None:
        self._game, self._plans = game, plans
        self._effects = {action: effects(game.position, plan) for action, plan in plans.items()}

    def for_best(self, best: Action, rival: Action | None, too_close: bool) -> str:
        """Why `best` is advised, and not `rival`."""
        if rival is None:
            return self._told(best, "Nothing else would help you here.")
        if found := self._differences(best, rival):
            gains = ", and ".join(difference.better for difference in found)
            return self._told(best, f"Compared with {self.quoted(rival)}, {gains}.")
        if too_close:
            return self._told(best, "Nothing did clearly better when the game was played on.")
        return self._told(best, "The gain comes later: it did best when the game was played on.")

    def against(self, action: Action, best: Action, too_close: bool) -> str:
        """What a choice gives up."""
        if found := self._differences(best, action):
            losses = ", and ".join(difference.worse for difference in found)
            return self._told(action, f"Compared with the advice, {losses}.")
        how = "no better for certain" if too_close else "worse"
        return self._told(action, f"It did {how} when the game was played on.")

    def quoted(self, action: Action) -> str:
        return f"“{self._game.describe(action).removesuffix('.')}”"

    def _differences(self, better: Action, worse: Action) -> list[Difference]:
        before = self._game.position
        found = sorted(_all(before, self._effects[better], self._effects[worse]), reverse=True)
        return [each for each in found[:2] if each.size >= _MINOR * found[0].size]

    def _told(self, action: Action, comparison: str) -> str:
        return f"{self._lead(action)} {comparison}".lstrip()

    def _lead(self, action: Action) -> str:
        """What a choice does, where its own words do not say."""
        game, after = self._game, self._effects[action].position
        goal, board = self._plans[action][-1], game.board
        if goal != action:
            if isinstance(goal, a.Build):
                return f"This is to pay for a building on {board.names[goal.space]}."
            return f"This is to pay for {game.space.name if game.space else 'it'}."
        match action:
            case a.Pass() if game.question in ("card", "counter"):
                who = "You stop" if game.question == "card" else f"{game.roller} stops"
                return f"{who} on {board.names[game.view().move_with().stop]}."
            case a.Build(deed) | a.Sell(deed) | a.Mortgage(deed) | a.Unmortgage(deed):
                was, now = (board.money(p.rents[deed]) for p in (game.position, after))
                return f"The rent there goes from {was} to {now}."
            case a.Decline() if game.rules.auctions:
                return "Anyone may then bid, and so may you."
            case a.Bid():
                return "Suppose that this bid wins."
            case a.Trade():
                return "Suppose that it is accepted."
            case a.DrawCard():
                return "The card may turn out well or badly."
        return ""


def _all(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    yield from _in_hand(before, good, bad)
    yield from _in_deeds(before, good, bad)
    yield from _on_next_rolls(before, good, bad)


def _in_hand(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    seat, roller, board = before.to_act, before.roller, before.board
    if (more := good.cash[seat] - bad.cash[seat]) > 0:
        amount = board.money(more)
        yield Difference(more, f"you have {amount} more cash", f"you have {amount} less cash")
    elif before.question == "counter" and (less := bad.cash[roller] - good.cash[roller]) > 0:
        has = f"{before.players[roller]} has {board.money(less)}"
        yield Difference(less / 2, f"{has} less cash", f"{has} more cash")
    for name, size, ours, theirs in (
        ("Strategy Card", board.salary / 2, good.position.hands, bad.position.hands),
        ("jail card", board.jail_fine, good.position.jail_cards, bad.position.jail_cards),
    ):
        if (more := len(ours[seat]) - len(theirs[seat])) > 0:
            better, worse = (counted(more, f"{word} {name}") for word in ("more", "fewer"))
            yield Difference(size, f"you have {better} for later", f"you have {worse} for later")


def _in_deeds(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    seat, roller, spaces = before.to_act, before.roller, before.board.spaces
    ours, theirs = good.position, bad.position
    if gained := [deed for deed in ours.deeds[seat] if deed not in theirs.deeds[seat]]:
        names, size = listed(spaces[d].name for d in gained), sum(spaces[d].price for d in gained)
        if before.owners[gained[0]] == seat:
            yield Difference(size, f"you keep {names}", f"you give up {names}")
        else:
            point = _point(ours, seat, gained[-1])
            lose = "may lose" if theirs.question == "bid" else "go without"
            size *= 3 if point else 1
            yield Difference(size, f"you get {names}{point}", f"you {lose} {names}{point}")
    if good.for_sale != bad.for_sale:
        deed = good.for_sale if roller == seat else bad.for_sale
        if deed is not None:
            point = _point(before, roller, deed, "your" if roller == seat else "their")
            who = "you" if roller == seat else before.players[roller]
            can, cannot = (f"{who} {verb} buy {spaces[deed].name}{point}" for verb in _CAN)
            words = (can, cannot) if roller == seat else (cannot, can)
            yield Difference(spaces[deed].price * (2 if point else 0.5), *words)
    for other, groups in enumerate(theirs.sets):
        for group in groups:
            if other != seat and group not in ours.sets[other]:
                name, whole = before.players[other], f"the whole {spaces[group[0]].group} group"
                size = 2 * sum(spaces[deed].price for deed in group)
                yield Difference(size, f"{name} does not get {whole}", f"{name} gets {whole}")


_CAN = ("can", "cannot")


def _point(position: Position, seat: int, deed: int, whose: str = "your") -> str:
    """What a deed does for its group, if it completes or blocks one."""
    space = position.board.spaces[deed]
    owners = {position.owners[d] for d in position.lookups.groups[deed] if d != deed}
    if owners == {seat}:
        return f", which completes {whose} {space.group} group"
    if len(owners) == 1 and (rival := owners.pop()) is not None:
        return f", the last {space.group} deed that {position.players[rival]} needs"
    return ""


def _on_next_rolls(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    def money(amount: float) -> str:
        return before.board.money(round(amount))

    def chance(share: float) -> str:
        return percent(share, 0)

    def compared(size: float, words: str, ours: str, theirs: str) -> Iterator[Difference]:
        if size > 0 and ours != theirs:
            sides = (
                f"{words.format(x)} instead of {y}" for x, y in ((ours, theirs), (theirs, ours))
            )
            yield Difference(size, *sides)

    salary = before.board.salary
    if good.income >= bad.income + 1:
        words = "the others' next rolls pay you an average of {}"
        yield from compared(good.income - bad.income, words, money(good.income), money(bad.income))
    else:
        words, more = "100 rolls by the others pay you about {}", good.takings - bad.takings
        yield from compared(more / 100, words, money(good.takings), money(bad.takings))
    words = "your next roll costs an average of {}"
    yield from compared(bad.bill - good.bill, words, money(good.bill), money(bad.bill))
    words, size = (
        "your chance of running out of cash next roll is {}",
        bad.shortfall - good.shortfall,
    )
    yield from compared(salary * size, words, chance(good.shortfall), chance(bad.shortfall))
    if good.position.owners == bad.position.owners:
        words, size = "your chance of a deed for sale next roll is {}", good.shopping - bad.shopping
        yield from compared(salary * size / 2, words, chance(good.shopping), chance(bad.shopping))

"""The ways in which one choice leaves a player better off than another, as sentences."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from monolab._display import listed, percent
from monolab.coach.choices import sole_holder
from monolab.coach.effects import Effects
from monolab.games.classic.position import Position
from monolab.games.classic.view import Preview

_SENTENCES = {
    "solvent": ("You stay in the game.", "You are out of the game."),
    "dodge": ("You avoid paying {amount}.", "You pay {amount} more."),
    "salary": ("You collect {amount} at Go now.", "You do not collect {amount} at Go yet."),
    "their dodge": (
        "{name} cannot use your card to dodge {amount} of your rent.",
        "{name} can use the card to dodge {amount} of your rent.",
    ),
    "their cash": ("{name} has {amount} less cash.", "{name} has {amount} more cash."),
    "card": ("You keep a Strategy Card for later.", "You use up a Strategy Card."),
    "new card": ("You get a Strategy Card.", "You miss a Strategy Card."),
    "jail card": ("You have one more jail card.", "You have one jail card fewer."),
    "doubles": ("Your doubles count, so you roll again.", "You lose the extra roll for doubles."),
    "free": ("You stay out of jail.", "You end the roll in jail."),
    "release": ("You get out of jail.", "You miss this chance to get out."),
    "houses": (
        "You keep your buildings, which sell for only half of their cost.",
        "You get back only half of what the building cost.",
    ),
    "kept": ("You keep {deeds}.", "You give up {deeds}."),
    "gained": ("You get {deeds}.", "You go without {deeds}."),
    "made sure": ("You are sure to get {deeds}.", "Somebody else may get {deeds}."),
    "bid for": ("You can still win {deeds}.", "You cannot win {deeds}."),
    "my chance": ("You can buy {deeds}.", "You miss the chance to buy {deeds}."),
    "their chance": ("{name} misses the chance to buy {deeds}.", "{name} can buy {deeds}."),
    "their group": (
        "{name} does not get the whole {group} group.",
        "{name} gets the whole {group} group.",
    ),
}
"""What is said of the better choice, and of the worse."""
_FIGURES = {
    "cash": "You have {this} in cash instead of {that}.",
    "cost": "This roll costs you {this} instead of {that}.",
    "takings": "In 100 rolls, another player pays you about {this} instead of {that}.",
    "income": "On their next rolls, the others pay you {this} on average instead of {that}.",
    "bill": "Your next roll costs {this} on average instead of {that}.",
    "shortfall": "Your chance of running out of cash next roll is {this} instead of {that}.",
    "shopping": "Your chance of landing on an unsold deed next roll is {this} instead of {that}.",
    "rent lost": "For each {unit} raised, you lose {this} of rent in 100 rolls instead of {that}.",
}
_FEW_ROUNDS = 2
_ROLLS_THAT_COUNT = 15
"""To compare a change in rent with a sum of cash, this many rolls are counted."""


class Difference(NamedTuple):
    """A way in which one choice beats another: its rough `size` in money, said of each of them."""

    size: float
    better: str
    worse: str


def differences(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    """Only those in favour of `good`."""
    if bad.is_ruined and not good.is_ruined:
        yield _said(inf, "solvent")
    yield from _in_deeds(before, good, bad)
    if before.debt and before.question == "debt":
        yield from _in_raising_cash(before, good, bad)
    else:
        yield from _in_hand(before, good, bad)
        yield from _on_this_roll(before, good, bad)
        yield from _on_later_rolls(before, good, bad)


def _said(size: float, topic: str, note: str = "", **fields: str) -> Difference:
    better, worse = (f"{text.format(**fields)} {note}".rstrip() for text in _SENTENCES[topic])
    return Difference(size, better, worse)


def _compared(size: float, topic: str, good: str, bad: str, **fields: str) -> Iterator[Difference]:
    if size > 0 and good != bad:
        better = _FIGURES[topic].format(this=good, that=bad, **fields)
        worse = _FIGURES[topic].format(this=bad, that=good, **fields)
        yield Difference(size, better, worse)


def _in_hand(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    seat, roller, board = before.to_act, before.roller, before.board
    if before.question == "card" and good.roll and bad.roll:
        yield from _in_payments(before, good.roll, bad.roll)
    elif (more := good.cash[seat] - bad.cash[seat]) > 0:
        yield from _compared(more, "cash", *(board.money(each.cash[seat]) for each in (good, bad)))
    elif before.question == "counter" and (less := bad.cash[roller] - good.cash[roller]) > 0:
        yield _said(less / 2, "their cash", name=before.players[roller], amount=board.money(less))
    if len(good.position.hands[seat]) > len(bad.position.hands[seat]):
        is_kept = bad.spends_card and not good.spends_card
        yield _said(board.salary / 2, "card" if is_kept else "new card")
    if len(good.position.jail_cards[seat]) > len(bad.position.jail_cards[seat]):
        yield _said(board.jail_fine, "jail card")


def _in_payments(before: Position, good: Preview, bad: Preview) -> Iterator[Difference]:
    """The rent and the salary are kept apart, for a salary that is missed is only put off."""
    money, saved = before.board.money, bad.cost - good.cost
    if good.cost:
        yield from _compared(saved, "cost", money(good.cost), money(bad.cost))
    elif saved:
        yield _said(saved, "dodge", amount=money(saved))
    if (earned := good.salary - bad.salary) > 0:
        yield _said(earned / 2, "salary", amount=money(earned))


def _on_this_roll(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    seat, board = before.to_act, before.board
    if before.question == "trade" and good.roll and bad.roll:
        ours, theirs = (r.cost if r.landlord == seat else 0 for r in (good.roll, bad.roll))
        if (dodged := ours - theirs) > 0:
            name = before.players[before.roller]
            yield _said(dodged, "their dodge", name=name, amount=board.money(dodged))
    if before.question != "card":
        return
    if bad.position.is_jailed(seat) and not good.position.is_jailed(seat):
        topic = "release" if before.is_jailed(seat) else "free"
        yield _said(board.jail_fine + board.salary / 2, topic)
    elif good.position.tokens[seat].doubles > bad.position.tokens[seat].doubles:
        yield _said(board.salary / 5, "doubles")


def _in_raising_cash(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    """Cash that is raised is no gain, so choices are compared by what it costs."""
    board, unit = before.board, before.board.salary // 2
    lost = [unit * each.takings_lost / max(1, each.raised) for each in (good, bad)]
    size = (lost[1] - lost[0]) * _ROLLS_THAT_COUNT / 100
    ours, theirs = (board.money(round(amount)) for amount in lost)
    yield from _compared(size, "rent lost", ours, theirs, unit=board.money(unit))
    if bad.position.houses != before.houses == good.position.houses:
        yield _said(bad.raised, "houses")


def _in_deeds(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    seat, roller, spaces = before.to_act, before.roller, before.board.spaces
    ours, theirs = good.position, bad.position
    if gained := [deed for deed in ours.deeds[seat] if deed not in theirs.deeds[seat]]:
        names, size = listed(spaces[d].name for d in gained), sum(spaces[d].price for d in gained)
        if before.owners[gained[0]] == seat:
            yield _said(size, "kept", deeds=names)
        else:
            topic = "made sure" if theirs.question == "bid" else "gained"
            topic = "bid for" if before.question == "bid" else topic
            point = _point(ours, seat, gained[-1])
            found = _said(size * (3 if point else 1), topic, point, deeds=names)
            rent = "" if point else _rent(ours, gained[-1])
            yield found._replace(better=f"{found.better} {rent}".rstrip())
    deed = good.for_sale if roller == seat else bad.for_sale
    if good.for_sale != bad.for_sale and deed is not None:
        topic = "my chance" if roller == seat else "their chance"
        point = _point(before, seat, deed)
        size = spaces[deed].price * (4 if point else 1) // 2
        yield _said(size, topic, point, deeds=spaces[deed].name, name=before.players[roller])
    for other, groups in enumerate(theirs.sets):
        for group in groups:
            if other != seat and group not in ours.sets[other]:
                size, colour = 2 * sum(spaces[d].price for d in group), str(spaces[group[0]].group)
                yield _said(size, "their group", name=before.players[other], group=colour)


def _point(position: Position, seat: int, deed: int) -> str:
    """What a deed does for its group, if it completes or blocks one."""
    space, rival = position.board.spaces[deed], sole_holder(position, deed)
    if rival == seat:
        return f"{space.name} would complete your {space.group} group."
    if rival is not None:
        return f"{space.name} is the last {space.group} deed that {position.players[rival]} needs."
    return ""


def _rent(position: Position, deed: int) -> str:
    space, rent = position.board.spaces[deed], position.rents[deed]
    depends_on_dice = space.kind == "utility"
    if not rent or depends_on_dice or _is_ending(position):
        return ""
    return f"{space.name} earns {position.board.money(rent)} for each visit."


def _is_ending(position: Position) -> bool:
    """Whether too few rounds are left for long-run rents to mean anything."""
    return position.rounds is not None and position.rounds - position.round < _FEW_ROUNDS


def _on_later_rolls(before: Position, good: Effects, bad: Effects) -> Iterator[Difference]:
    def money(*amounts: float) -> list[str]:
        return [before.board.money(round(amount)) for amount in amounts]

    def chances(*shares: float) -> list[str]:
        return [percent(share, 0) for share in shares]

    salary = before.board.salary
    if not _is_ending(before):
        size = (good.takings - bad.takings) * _ROLLS_THAT_COUNT / 100
        yield from _compared(size, "takings", *money(good.takings, bad.takings))
    yield from _compared(good.income - bad.income, "income", *money(good.income, bad.income))
    if before.round == before.rounds and before.question != "roll":
        return  # There may be no next roll.
    yield from _compared(bad.bill - good.bill, "bill", *money(good.bill, bad.bill))
    size = salary * (bad.shortfall - good.shortfall)
    yield from _compared(size, "shortfall", *chances(good.shortfall, bad.shortfall))
    if good.position.owners == bad.position.owners:
        size = salary * (good.shopping - bad.shopping) / 2
        yield from _compared(size, "shopping", *chances(good.shopping, bad.shopping))

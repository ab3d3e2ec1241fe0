"""Why the advice is what it is: what it gains, and what each other choice gives up."""

from collections.abc import Iterator, Mapping

from monolab._display import percent, signed
from monolab.coach.choices import Plan, sole_holder
from monolab.coach.differences import Difference, differences
from monolab.coach.effects import effects
from monolab.coach.threats import threats
from monolab.games.classic import Game
from monolab.games.classic import actions as a
from monolab.games.values import Action
from monolab.movement import restoring_card

_MINOR = 1 / 4
"""A second difference is left out if it is smaller than this share of the first."""
_PETTY = 1 / 40
"""A difference that is worth less than this share of a salary is no reason."""
_THREATS = {
    True: "It is worth the risk, of about {chance}, that {name} really holds {card} to undo it.",
    False: "{name} threatens to undo it with {card}, and is about {chance} likely to hold that.",
}
"""By whether the card is advised."""


class Reasons:
    """A reason gives only differences that favour the advice, so it never argues against it."""

    def __init__(self, game: Game, plans: Mapping[Action, Plan]) -> None:
        self._game, self._plans = game, plans
        self._effects = {action: effects(game.view(), plan) for action, plan in plans.items()}

    def for_best(self, best: Action, rival: Action | None, too_close: bool) -> str:
        """Why `best` is advised, and not `rival`."""
        lead = self._lead(best, is_advised=True, over=rival)
        if rival is None:
            return _told(lead, "The coach found nothing better.")
        if found := self._differences(best, rival):
            other = self._game.describe(rival).removesuffix(".")
            return _told(lead, f"Compare it with “{other}”.", *(each.better for each in found))
        if too_close:
            return _told(lead, "It is the plain choice, and nothing did clearly better.")
        return _told(lead, "It did best when the game was played on.")

    def against(self, action: Action, best: Action, too_close: bool) -> str:
        """What a choice gives up."""
        lead = self._lead(action, is_advised=False)
        if found := self._differences(best, action):
            return _told(lead, "Compared with the advice:", *(each.worse for each in found))
        if too_close:
            return _told(lead, "It did not do clearly better when the game was played on.")
        return _told(lead, "It did worse when the game was played on.")

    def _differences(self, better: Action, worse: Action) -> list[Difference]:
        before, good, bad = self._game.position, self._effects[better], self._effects[worse]
        found = sorted(differences(before, good, bad), reverse=True)[:2]
        least = max([_PETTY * before.board.salary, *(_MINOR * each.size for each in found)])
        return [each for each in found if each.size >= least]

    def _lead(self, action: Action, is_advised: bool, over: Action | None = None) -> str:
        """What a choice does, where its own words do not say. It may be advised `over` another."""
        game, after = self._game, self._effects[action].position
        goal, board = self._plans[action][-1], game.board
        if isinstance(goal, a.Build) and goal != action:
            return f"This is to pay for a building on {board.names[goal.space]}."
        if goal != action and game.space:
            return f"This is to pay for {game.space.name}."
        match action:
            case a.Trade(to):
                agreed = f"This works only if {game.players[to]} agrees."
                return _told(agreed, *self._other_side(action, is_advised))
            case a.Accept():
                return _told(*self._other_side(action, is_advised)) or self._takings(is_advised)
            case a.Sell() | a.Mortgage():
                return self._towards_the_debt(action)
            case a.Pass() | a.PlayCard() if game.question == "card":
                return _told(self._landing(action, over), *self._answers(action, is_advised))
            case a.Pass() if game.question == "counter":
                stop = game.view().move_with().stop
                if stop == board.in_jail:
                    return f"{game.roller} ends the roll in jail."
                return f"{game.roller} stops on {board.names[stop]}."
            case a.Pass():
                return _told(*self._other_side(action, is_advised))
            case a.Build(deed) | a.Unmortgage(deed):
                was, now = (board.money(p.rents[deed]) for p in (game.position, after))
                return f"The rent there goes from {was} to {now}."
            case a.Decline() if game.rules.auctions:
                return _told(*self._auction(is_advised))
            case a.Bid() if is_advised:
                return "Ask again if somebody bids more."
            case a.Bid():
                return "If nobody bids more, you must pay it."
            case a.DrawCard():
                return "The card may turn out well or badly."
        return ""

    def _landing(self, action: Action, over: Action | None) -> str:
        """What the roll comes to, with a card or with none."""
        board, found = self._game.board, self._effects[action]
        roll, other = found.roll, over and self._effects[over].roll
        assert roll
        space, cost = board.names[roll.lands_on], board.money(roll.cost)
        if roll.lands_on == board.in_jail:
            is_there = self._game.view().in_jail
            return "You stay in jail." if is_there else "You end the roll in jail."
        if found.is_ruined:
            return f"You stop on {space}, and go bankrupt because you cannot pay {cost}."
        if roll.cost and other and other.cost < roll.cost:
            return f"You stop on {space}, and it is worth paying {cost} there."
        if roll.cost and other and other.cost == roll.cost:
            return f"You stop on {space}, and pay {cost} either way."
        if roll.cost and not other:
            return f"You stop on {space}, and pay {cost}."
        if roll.price:
            return f"You stop on {space}, which is for sale at {board.money(roll.price)}."
        return "" if roll.card else f"You stop on {space}."

    def _answers(self, action: Action, is_advised: bool) -> Iterator[str]:
        """Who has threatened to undo a card. What follows supposes that nobody does."""
        position = self._game.position
        can_answer = any(position.hands[seat] for seat in position.others(position.to_act))
        if not (isinstance(action, a.PlayCard) and position.rules.extension and can_answer):
            return
        for seat, card, chance, _ in threats(self._game.view()):
            if card == restoring_card(action.card):
                yield _THREATS[is_advised].format(
                    name=position.players[seat], card=signed(card), chance=percent(chance, 0)
                )
        yield "Suppose that nobody answers your card."

    def _auction(self, is_advised: bool) -> Iterator[str]:
        """What sending a deed to auction may gain, and what it risks."""
        position, space = self._game.position, self._game.space
        assert space
        yield "Anyone may then bid, and so may you."
        most = max(position.cash[seat] for seat in position.others(position.to_act))
        if is_advised and most < space.price:
            cash = position.board.money(most)
            yield f"No other player has more than {cash} in cash, so it may go for less."
        holder = sole_holder(position, space.index)
        if is_advised and holder not in (None, position.to_act):
            name = position.players[holder]
            yield f"It is worth the risk that {name} gets the whole {space.group} group."

    def _takings(self, is_advised: bool) -> str:
        """The cash in a trade that should be turned down."""
        proposal = self._game.position.proposal
        if is_advised or not proposal or not (cash := proposal.trade.give_cash):
            return ""
        return f"You would get {self._game.board.money(cash)}, but at a cost."

    def _other_side(self, action: Action, is_advised: bool) -> Iterator[str]:
        """The groups that a trade completes, where the comparison would leave them out."""
        before, after = self._game.position, self._effects[action].position
        for seat, groups in enumerate(after.sets):
            for new in (group for group in groups if group not in before.sets[seat]):
                name, group = before.players[seat], before.board.spaces[new[0]].group
                if is_advised and seat != before.to_act:
                    yield f"It is worth it even though {name} gets the whole {group} group."
                elif not is_advised and seat == before.to_act:
                    yield f"It would complete your {group} group, but at a cost."

    def _towards_the_debt(self, action: Action) -> str:
        found, money = self._effects[action], self._game.board.money
        short = -found.cash[self._game.position.to_act]
        if short <= 0:
            return f"This raises {money(found.raised)}, which is enough to pay the debt."
        return f"This raises {money(found.raised)}, and you then need {money(short)} more."


def _told(*sentences: str) -> str:
    return " ".join(filter(None, sentences))

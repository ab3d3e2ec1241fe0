"""The sentences that open a reason: what a choice does, where its own words do not say."""

from collections.abc import Iterator
from dataclasses import dataclass

from monolab._display import percent, signed
from monolab.coach.choices import Plan, sole_holder
from monolab.coach.effects import Effects
from monolab.coach.threats import threats
from monolab.games.classic import actions as a
from monolab.games.classic.view import PlayerView, Preview
from monolab.movement import restoring_card

_RISK = "It is worth the risk, of about {chance}, that {name} really holds {card} to undo it."
_THREAT = "{name} threatens to undo it with {card}, and is about {chance} likely to hold that."


@dataclass(frozen=True)
class Lead:
    """The advice is told against a rival choice, and `other_roll` is what that would come to."""

    view: PlayerView
    plan: Plan
    effects: Effects
    is_advised: bool
    other_roll: Preview | None = None

    def sentences(self) -> Iterator[str]:
        view, board = self.view, self.view.board
        action, goal = self.plan[0], self.plan[-1]
        match action:
            case a.Mortgage() | a.Sell() if isinstance(goal, a.Build):
                yield f"This is to pay for a building on {board.names[goal.space]}."
            case a.Mortgage() | a.Sell() if goal != action and view.space:
                yield f"This is to pay for {view.space.name}."
            case a.Mortgage() | a.Sell():
                yield self._towards_the_debt()
            case a.Trade(to):
                yield f"This works only if {view.players[to]} agrees."
                yield from self._groups()
            case a.Accept():
                yield from [*self._groups()] or self._cash_on_offer()
            case a.Pass() if view.question == "card":
                yield from self._landing()
            case a.PlayCard(card) if view.question == "card":
                yield from self._landing()
                yield from self._answers(card)
            case a.Pass() if view.question == "counter":
                yield self._rollers_landing()
            case a.Pass():
                yield from self._groups()
            case a.Build(deed) | a.Unmortgage(deed):
                was, now = (p.rents[deed] for p in (view.position, self.effects.position))
                yield f"The rent there goes from {board.money(was)} to {board.money(now)}."
            case a.Decline() if view.rules.auctions:
                yield "Anyone may then bid, and so may you."
                yield from self._hopes_of_the_auction()
            case a.Bid() if self.is_advised:
                yield "Ask again if somebody bids more."
            case a.Bid():
                yield "If nobody bids more, you must pay it."
            case a.DrawCard():
                yield "The card may turn out well or badly."

    def _landing(self) -> Iterator[str]:
        """What the roll comes to, with a card or with none."""
        board, roll, other = self.view.board, self.effects.roll, self.other_roll
        assert roll
        space, cost = board.names[roll.lands_on], board.money(roll.cost)
        if roll.lands_on == board.in_jail:
            yield "You stay in jail." if self.view.in_jail else "You end the roll in jail."
        elif self.effects.is_ruined:
            yield f"You stop on {space}, and go bankrupt because you cannot pay {cost}."
        elif other and other.cost < roll.cost:
            yield f"You stop on {space}, and it is worth paying {cost} there."
        elif other and other.cost == roll.cost > 0:
            yield f"You stop on {space}, and pay {cost} either way."
        elif roll.cost:
            yield f"You stop on {space}, and pay {cost}."
        elif roll.price:
            yield f"You stop on {space}, which is for sale at {board.money(roll.price)}."
        elif roll.card is None:
            yield f"You stop on {space}."

    def _rollers_landing(self) -> str:
        view, stop = self.view, self.view.move_with().stop
        if stop == view.board.in_jail:
            return f"{view.roller} ends the roll in jail."
        return f"{view.roller} stops on {view.board.names[stop]}."

    def _answers(self, card: int) -> Iterator[str]:
        """Who has threatened to undo a card."""
        view, sentence = self.view, _RISK if self.is_advised else _THREAT
        for threat in threats(view):
            if threat.card == restoring_card(card):
                name, chance = view.players[threat.seat], percent(threat.chance, 0)
                yield sentence.format(name=name, card=signed(threat.card), chance=chance)

    def _hopes_of_the_auction(self) -> Iterator[str]:
        view, space = self.view, self.view.space
        if not (self.is_advised and space):
            return
        most = max(view.cash[seat] for seat in view.position.others(view.me))
        if most < space.price:
            cash = view.board.money(most)
            yield f"Nobody else can bid over {cash} without raising cash, so it may go for less."
        holder = sole_holder(view.position, space.index)
        if holder not in (None, view.me):
            name = view.players[holder]
            yield f"It is worth the risk that {name} gets the whole {space.group} group."

    def _cash_on_offer(self) -> Iterator[str]:
        proposal = self.view.proposal
        if proposal and proposal.trade.give_cash and not self.is_advised:
            yield f"You would get {self.view.board.money(proposal.trade.give_cash)}, but at a cost."

    def _groups(self) -> Iterator[str]:
        """The groups that a choice completes, where the comparison would leave them out."""
        view = self.view
        for seat, groups in enumerate(self.effects.position.sets):
            for new in (group for group in groups if group not in view.position.sets[seat]):
                name, group = view.players[seat], view.board.spaces[new[0]].group
                if self.is_advised and seat != view.me:
                    yield f"It is worth it even though {name} gets the whole {group} group."
                elif not self.is_advised and seat == view.me:
                    yield f"It would complete your {group} group, but at a cost."

    def _towards_the_debt(self) -> str:
        money, short = self.view.board.money, -self.effects.cash[self.view.me]
        raised = money(self.effects.raised)
        if short <= 0:
            return f"This raises {raised}, which is enough to pay the debt."
        return f"This raises {raised}, and you then need {money(short)} more."

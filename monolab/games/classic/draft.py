"""A position that is being set up, one change at a time. `opening` judges every change."""

from collections import Counter
from typing import Any

from monolab.board import HOTEL
from monolab.errors import BadValueError
from monolab.games.classic.game import Game
from monolab.games.classic.position import Position
from monolab.movement import Token


class Draft:
    """A game before its first roll. Each change gives a new draft, or raises `BadValueError`.

    >>> game = Game(["Ada", "Ben"], position={"owners": {"orange": "Ada"}})
    >>> Draft(game).with_houses(19, 3).game.houses[16:20]
    (2, 0, 2, 3)
    """

    def __init__(self, game: Game, **changes: Any) -> None:
        """The position that a game has reached, with these keys of `position`, or `rounds`."""
        if why := _why_not_taken(game):
            raise BadValueError(why)
        self._rounds = changes.pop("rounds", game.rounds)
        self._wanted = _laid_out(game.position) | changes
        self.game = self._started(game, game.seed)

    def to_play(self) -> Game:
        """A game from this position, with dice and decks of its own."""
        return self._started(self.game, None)

    def _started(self, like: Game, seed: int | None) -> Game:
        game = Game(
            like.players,
            like.rules,
            seed,
            rounds=self._rounds,
            position=self._wanted,
            real_decks=like.real_decks,
        )
        game.notes = dict(like.notes)
        return game

    def with_owner(self, deed: int, seat: int | None) -> "Draft":
        """None is the bank. A group that changes hands loses its buildings."""
        group, wanted = self._group(deed), self._wanted
        if seat == self.game.owners[deed]:
            return self
        houses = {street: n for street, n in wanted["houses"].items() if street not in group}
        if seat is not None:
            return Draft(self.game, owners=wanted["owners"] | {deed: seat}, houses=houses)
        owners = {other: owner for other, owner in wanted["owners"].items() if other != deed}
        mortgaged = sorted(self.game.mortgaged - {deed})
        return Draft(self.game, owners=owners, houses=houses, mortgaged=mortgaged)

    def with_houses(self, deed: int, count: int) -> "Draft":
        """The rest of the group goes up or down as far as it must, to stay even."""
        houses, group = self.game.houses, self._group(deed)
        even = {street: min(max(houses[street], count - 1), count + 1) for street in group}
        clicked = {deed: count}  # It goes first, so that a refusal names it.
        return Draft(self.game, houses=clicked | self._wanted["houses"] | even | clicked)

    def with_one_more_house(self, deed: int) -> "Draft":
        self._group(deed)
        if self.game.houses[deed] == HOTEL:
            raise BadValueError(f"{self.game.board.names[deed]} already has a hotel.")
        return self.with_houses(deed, self.game.houses[deed] + 1)

    def with_mortgage(self, deed: int, is_mortgaged: bool) -> "Draft":
        if any(self.game.houses[street] for street in self._group(deed)) and is_mortgaged:
            raise BadValueError(
                f"{self.game.board.names[deed]} cannot be mortgaged while its group has buildings. "
                "Take them off first."
            )
        mortgaged = self.game.mortgaged
        changed = mortgaged | {deed} if is_mortgaged else mortgaged - {deed}
        return Draft(self.game, mortgaged=sorted(changed))

    def with_token(self, seat: int, token: Token) -> "Draft":
        return self._for_player(seat, tokens=token.position, jail_tries=token.tries)

    def with_cash(self, seat: int, cash: int) -> "Draft":
        return self._for_player(seat, cash=cash)

    def with_cards(self, seat: int, card: int, copies: int) -> "Draft":
        """The player holds so many Strategy Cards of this kind."""
        return self._for_player(seat, hands=_with_copies(self.hand(seat), card, copies))

    def with_jail_cards(self, seat: int, deck: str, copies: int) -> "Draft":
        """The player holds so many of this deck's jail cards."""
        return self._for_player(seat, jail_cards=_with_copies(self.jail_cards(seat), deck, copies))

    def hand(self, seat: int) -> list[int]:
        return list(self.game.position.hands[seat])

    def jail_cards(self, seat: int) -> list[str]:
        """The deck of each that a player holds."""
        return [card.deck for card in self.game.position.jail_cards[seat]]

    def _for_player(self, seat: int, **values: object) -> "Draft":
        changes = {key: self._wanted[key] | {seat: value} for key, value in values.items()}
        return Draft(self.game, **changes)

    def _group(self, deed: int) -> tuple[int, ...]:
        board = self.game.board
        if deed == board.in_jail or not board.spaces[deed].is_deed:
            raise BadValueError(f"{board.names[deed]} is not a deed.")
        return board.groups[str(board.spaces[deed].group)]


def empty_draft(game: Game) -> Draft:
    """The start of a game, less the Strategy Cards that were dealt."""
    return Draft(game, hands=dict.fromkeys(range(len(game.players)), ()))


def _with_copies(held: list[Any], kind: object, copies: int) -> list[Any]:
    return list(Counter({**Counter(held), kind: copies}).elements())


def _why_not_taken(game: object) -> str | None:
    if not isinstance(game, Game):
        return "Monopoly Revised has no board, so it has no position to set up."
    if game.over or any(game.bankrupt) or game.pot:
        return "A position cannot have a winner, a bankrupt player or money in the jackpot."
    if game.question != "roll" or game.tokens[game.roller].doubles:
        return "That game is in the middle of a turn. Finish the turn, and save it again."
    return None


def _laid_out(position: Position) -> dict[str, Any]:
    """The `position` argument that starts a game here."""
    tokens, held = position.tokens, position.jail_cards
    return {
        "cash": dict(enumerate(position.cash)),
        "tokens": {seat: token.position for seat, token in enumerate(tokens)},
        "jail_tries": {seat: token.tries for seat, token in enumerate(tokens) if token.tries},
        "owners": {deed: seat for deed, seat in enumerate(position.owners) if seat is not None},
        "houses": {street: count for street, count in enumerate(position.houses) if count},
        "mortgaged": sorted(position.mortgaged),
        "hands": dict(enumerate(position.hands)),
        "jail_cards": {seat: [card.deck for card in cards] for seat, cards in enumerate(held)},
        "to_roll": position.roller,
        "round": position.round,
    }

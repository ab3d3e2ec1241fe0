"""The classic game, with or without the Strategy Deck."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from monolab._checks import flag, whole
from monolab._display import html_note, html_table, text_table
from monolab._toml import Table
from monolab.board import board_from_data, board_to_data
from monolab.games.classic import wording
from monolab.games.classic.actions import Claim, Offer, StepIn
from monolab.games.classic.position import Position
from monolab.games.classic.rules import auctions, estate, opening
from monolab.games.classic.rules.legality import RULES, candidates
from monolab.games.classic.rules.turns import next_roll
from monolab.games.classic.view import PlayerView
from monolab.games.values import Action
from monolab.rules import STRATEGY_CARDS, Rules, as_rules

MAX_ROUNDS = 100_000
_RULE_OPTIONS = ("dice", "reroll_after_jail", "strategy_deck", "extension", "hand_limit")


class Game(Position):
    """A game of Monopoly for 2 to 8 players, which waits for one decision at a time.

    - `rounds`: stop after this many, and the richest player wins.
    - `deal`: how many deeds each player is given at the start.
    - `position`: a start of your own, as a dict with any of `cash`, `tokens`, `hands` and
      `jail_cards` (by player), `owners` and `houses` (by space or group), and `mortgaged`.
    - `real_decks`: False draws every card from a full deck, as the model assumes.

    `question` is the decision now open, and `prompt` puts it in words:

    | `question` | Answers | See |
    |---|---|---|
    | roll | Roll, EnterDice, PayFine, UseJailCard, and managing | |
    | manage | Done, and managing: Build, Sell, Mortgage, Unmortgage, Trade | |
    | card, counter | Pass, PlayCard; the roller may Trade first | `dice`, `played` |
    | buy | Buy, Decline, Sell, Mortgage | `space` |
    | bid | Pass, Bid; for a deed, Sell and Mortgage | `auction`, `lowest_bid` |
    | place | Build, with a building won at auction | `auction` |
    | trade | Reject, Accept | `proposal` |
    | lift | Pass, Unmortgage | `space` |
    | debt | Sell, Mortgage, Trade, GoBankrupt | `debt` |
    | pay_or_draw | PayFine, DrawCard | |
    | throw | Roll, EnterDice: the fresh throw for rent, after real dice | `space` |

    >>> from monolab.games.classic import EnterDice
    >>> game = Game(["Ada", "Ben"], seed=1)
    >>> game.play(EnterDice(2, 4))
    >>> print(*game.actions)
    Buy Oriental Avenue for $100. Send Oriental Avenue to auction.
    >>> game.play("buy")
    >>> game.cash, game.to_act
    ((1400, 1500), <seat 1: Ben>)
    """

    kind = "classic"
    _ACTIONS = tuple(RULES)
    _EVENTS = wording.EVENTS
    _VIEW = PlayerView
    _TOURNAMENT_OPTIONS: ClassVar = {"rounds": 200}

    def __init__(
        self,
        players: Sequence[str],
        rules: Rules | None = None,
        seed: int | None = None,
        *,
        rounds: int | None = None,
        deal: int = 0,
        position: Mapping[str, Any] | None = None,
        real_decks: bool = True,
    ) -> None:
        rounds = None if rounds is None else whole("rounds", rounds, 1, MAX_ROUNDS)
        super().__init__(players, as_rules(rules), seed, rounds, flag("real_decks", real_decks))
        self._deal = whole("deal", deal)
        self._position = opening.set_up(self, {} if position is None else position, self._deal)
        self._ask(0, "roll")
        self._begin()

    def view(self, player: int | str | None = None) -> PlayerView:
        """The game as one player sees it: by default, the player to act. It stays up to date."""
        return super().view(player)

    @property
    def lowest_bid(self) -> int | None:
        """The least that the player to act may bid, during an auction."""
        return auctions.lowest_bid(self, self.auction) if self.auction else None

    def rent(self, space: int | str, roll: int = 7) -> int:
        """What another player would owe for landing on a space now. `roll` counts for a utility."""
        index = self._one_space(space)
        return 0 if index == self._in_jail else estate.rent(self, index, whole("roll", roll))

    def side_actions(self, player: int | str) -> tuple[Action, ...]:
        """What a player may do without being asked: step in before a roll, or talk after one.

        The offers listed are of 10. `play` takes any amount.
        """
        seat, seats = int(self.seat(player)), range(len(self.players))
        talk = [Claim(seat, card) for card in STRATEGY_CARDS]
        offers = [Offer(seat, to, 10, card) for to in seats for card in (None, *STRATEGY_CARDS)]
        return tuple(
            action._worded(self._action_sentence(action))
            for action in (StepIn(seat), *talk, *offers)
            if self.question in RULES[type(action)].questions and not self._refusal(action)
        )

    def _legal(self) -> Iterator[Action]:
        return (action for action in candidates(self) if self._refusal(action) is None)

    def _refusal(self, action: Action) -> str | None:
        questions, _, refusal = RULES[action.__class__]
        if self.question not in questions:
            return f"{type(action).__name__} is not a choice now. {self.prompt}"
        return refusal(self, self._to_act, action) if refusal else None

    def _apply(self, action: Action) -> None:
        RULES[action.__class__].apply(self, self._to_act, action)
        while not self.question:
            if self._agenda:
                step, *details = self._agenda.pop()
                step(self, *details)
            else:
                next_roll(self)

    def _asking(self) -> str:
        return wording.question_sentence(self)

    def _word(self, name: str, value: Any) -> str:
        own = wording.word(self, name, value)
        return super()._word(name, value) if own is None else own

    def _action_sentence(self, action: Action) -> str:
        return wording.action_sentence(self, action) or super()._action_sentence(action)

    def _number(self, name: str, text: str) -> int:
        if name in ("space", "give", "get"):
            return self._one_space(text)
        return super()._number(name, text)

    def _reached(self) -> list[int]:
        return [self.turn, *self._cash, *self.positions]

    def _settings(self) -> dict[str, Any]:
        settings = {
            "board": self.rules.edition or board_to_data(self.board),
            **{option: getattr(self.rules, option) for option in _RULE_OPTIONS},
            "rounds": self.rounds,
            "deal": self._deal,
            "position": self._position,
        }
        given = {key: value for key, value in settings.items() if value}
        return given if self.real_decks else given | {"real_decks": False}

    @classmethod
    def _from_settings(cls, players: Sequence[str], seed: int, settings: Table) -> Self:
        options = ("rounds", "deal", "position", "real_decks")
        settings.allow("board", *_RULE_OPTIONS, *options)
        board = settings.value("board")
        if not isinstance(board, str):
            board = board_from_data(board, f"{settings.place}, board")

        def given(keys: Sequence[str]) -> dict[str, Any]:
            return {key: settings.value(key) for key in keys if key in settings}

        return cls(players, Rules(board, **given(_RULE_OPTIONS)), seed, **given(options))

    def _table(self) -> tuple[list[str], list[list[object]], tuple[int, int]]:
        money, cards = self.board.money, self.rules.strategy_deck
        rows: list[list[object]] = [
            [
                name,
                self.board.names[self.positions[seat]] if self._playing[seat] else "Bankrupt",
                money(self._cash[seat]),
                money(self.worth(seat)),
                len(self._deeds[seat]),
                *[len(self._hands[seat])] * cards,
            ]
            for seat, name in enumerate(self.players)
        ]
        return ["Player", "Space", "Cash", "Worth", "Deeds", *["Cards"] * cards], rows, (0, 1)

    def __str__(self) -> str:
        return f"{text_table(*self._table())}\nRound {self.round}. {self.prompt}"

    def _repr_html_(self) -> str:
        return html_table(*self._table()) + html_note(f"Round {self.round}.", self.prompt)

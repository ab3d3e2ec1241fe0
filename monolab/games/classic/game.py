"""The classic game, with or without the Strategy Deck."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from monolab._checks import flag, whole
from monolab._display import html_note, html_table, listed, text_table
from monolab._toml import Table
from monolab.deck import StrategyDeck, deck_from_table, deck_to_data
from monolab.games.base import BaseGame, checked_rounds
from monolab.games.chance import game_seed
from monolab.games.classic import revisions
from monolab.games.classic.open_table import ClassicOpenTable
from monolab.games.classic.position import MAX_PLAYERS, Position
from monolab.games.classic.rules import opening
from monolab.games.classic.view import OnlookerView, PlayerView
from monolab.games.open_table import checked_players
from monolab.games.values import Action
from monolab.rules import OPTIONS, Rules, as_rules, changed_options

_GAME_OPTIONS = ("rounds", "deal", "position", "real_decks")


class Game(ClassicOpenTable, BaseGame[Position, PlayerView]):
    """A game of Monopoly for 2 to 8 players, which waits for one decision at a time.

    - `rounds`: stop after this many, and the richest player wins.
    - `deal`: how many deeds each player is given at the start.
    - `position`: a start of your own, as a dict with any of `cash`, `tokens`, `hands`,
      `jail_tries` and `jail_cards` (by player), `owners` and `houses` (by space or group),
      `mortgaged`, `to_roll` (a player) and `round`.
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

    At any question, `EndEarly` makes this round the last.

    >>> from monolab.games.classic import EnterDice
    >>> game = Game(["Ada", "Ben"], seed=1)
    >>> game.play(EnterDice(2, 4))
    >>> print(*game.actions)
    Buy Oriental Avenue for $100. Send Oriental Avenue to auction.
    >>> game.play("buy")
    >>> game.cash, game.to_act
    ((1400, 1500), <seat 1: Ben>)
    """

    newest_revision = revisions.REVISION
    view_class, onlooker_class = PlayerView, OnlookerView
    tournament_options: ClassVar = {"rounds": 200}

    _laid_out: Mapping[str, Any] = {}
    """The `deal` and the `position` that the game was started with, as a save holds them."""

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
        self._open(players, rules, seed, self.newest_revision, rounds, deal, position, real_decks)

    def _open(
        self,
        players: object,
        rules: object,
        seed: object,
        revision: int,
        rounds: object = None,
        deal: object = 0,
        position: object = None,
        real_decks: object = True,
    ) -> None:
        start = opening.bare_table(
            checked_players(players, MAX_PLAYERS),
            as_rules(rules),
            game_seed(seed),
            checked_rounds(rounds),
            flag("real_decks", real_decks),
            revision,
        )
        wanted = opening.set_up(start, position, whole("deal", deal))
        self._laid_out = {"deal": whole("deal", deal), "position": wanted}
        self._begin(start)

    @classmethod
    def from_settings(cls, players: Any, seed: int, revision: int, settings: Table) -> Self:
        settings.allow("board", "board_revision", *OPTIONS, *_GAME_OPTIONS)

        def given(keys: Sequence[str]) -> dict[str, Any]:
            return {key: settings.value(key) for key in keys if key in settings}

        options = given(OPTIONS)
        if isinstance(options.get("strategy_deck"), dict):
            options["strategy_deck"] = deck_from_table(settings.table("strategy_deck"))
        rules = Rules(revisions.saved_board(settings), **options)
        game = cls.__new__(cls)
        game._open(players, rules, seed, revision, **given(_GAME_OPTIONS))
        return game

    def settings(self) -> dict[str, Any]:
        options = {"rounds": self._rounds_at_start, **self._laid_out}
        settings = {
            **revisions.board_settings(self.board),
            **changed_options(self.rules),
            **{key: value for key, value in options.items() if value},
        }
        if isinstance(self.rules.strategy_deck, StrategyDeck):
            settings["strategy_deck"] = deck_to_data(self.rules.deck)
        return settings if self.real_decks else settings | {"real_decks": False}

    def summary(self) -> list[int]:
        return [self.turn, *self.cash, *self.positions]

    def description(self) -> str:
        rules, start = self.rules, self._laid_out
        name = "the Strategy Deck game" if rules.strategy_deck else "the classic game"
        if rules.edition != "us":
            name += f" on the board {rules.board.name!r}"
        extras = [
            f"{option}={value!r}"
            for option, value in changed_options(rules).items()
            if option != "strategy_deck" or isinstance(value, StrategyDeck)
        ]
        if start.get("deal"):
            extras.append(f"deal={start['deal']}")
        if not self.real_decks:
            extras.append("real_decks=False")
        if extras:
            name += f" with {listed(extras)}"
        return f"{name}, from a position of your own" if start.get("position") else name

    def side_actions(self, player: int | str) -> tuple[Action, ...]:
        """What a player may do without being asked: step in before a roll, or talk after one.

        The offers listed are of 10. `play` takes any amount.
        """
        return self.view(player).side_actions()

    def _table(self) -> tuple[list[str], list[list[object]], tuple[int, int]]:
        position, money = self.position, self.board.money
        head = ["Player", "Space", "Cash", "Worth", "Deeds"]
        rows: list[list[object]] = [
            [
                name,
                self.board.names[self.positions[seat]] if position.playing[seat] else "Bankrupt",
                money(position.cash[seat]),
                money(position.worth(seat)),
                len(position.deeds[seat]),
            ]
            for seat, name in enumerate(self.players)
        ]
        if self.rules.strategy_deck:
            head.append("Cards")
            rows = [[*row, size] for row, size in zip(rows, self.hand_sizes, strict=True)]
        return head, rows, (0, 1)

    def _notes(self) -> list[str]:
        notes = [f"Round {self.round}.", self.prompt]
        if self.rules.free_parking_jackpot:
            notes.insert(1, f"The jackpot is {self.board.money(self.pot)}.")
        return notes

    def __str__(self) -> str:
        return f"{text_table(*self._table())}\n{' '.join(self._notes())}"

    def _repr_html_(self) -> str:
        return html_table(*self._table()) + html_note(*self._notes())

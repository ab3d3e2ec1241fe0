"""A game and who sits at it: people and bots, their tokens, and what one undo takes back."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from monolab.coach import ExpertBot
from monolab.drawing.board.pieces import Piece
from monolab.drawing.primitives import palette
from monolab.games import classic, revised
from monolab.games.base import BaseGame
from monolab.games.bots import BaseBot, as_bot, run_bots
from monolab.games.values import Action

BOTS: dict[str, dict[str, type[BaseBot]]] = {
    "classic": {
        "Expert bot": ExpertBot,
        "Strong bot": classic.StrongBot,
        "Cautious bot": classic.CautiousBot,
        "Random bot": classic.RandomBot,
    },
    "revised": {
        "Sensible bot": revised.SensibleBot,
        "Bot that always bids": revised.AlwaysBidsBot,
        "Bot that never bids": revised.NeverBidsBot,
        "Random bot": classic.RandomBot,
    },
}
"""The bots on the set-up screen, best first. A save's notes name them, so these names are kept."""


class Seating:
    """`bots` maps players to bots. Left out, the game's notes say who they are."""

    def __init__(self, game: BaseGame, bots: Mapping[Any, object] | None = None) -> None:
        self.game, self.pieces = game, pieces_for(game.players)
        self.bots: list[BaseBot | None] = [None] * len(game.players)
        self.lost_bots: list[str] = []
        """Players whose bot was the user's own, which no save can hold."""
        self.news_from = len(game.events)
        """The first event since a person last acted."""
        self.touched = False
        """Whether a person has acted."""
        self.origin: Seating | None = None
        """The finished game from whose review this one was played on."""
        self.changes = 0
        self._marks: list[int] = []
        self._depth = 0
        self._seat_bots(bots)
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]

    def _seat_bots(self, given: Mapping[Any, object] | None) -> None:
        game, known = self.game, BOTS[self.game.kind]
        for player, bot in (given or {}).items():
            self.bots[game.seat(player)] = None if bot is None else as_bot(bot, game.kind)
        labels = {kind: label for label, kind in known.items()}
        for seat, seated in enumerate(self.bots):
            key = f"bot {seat}"
            if seated is not None:
                seated.check_rules(game.position.rules)  # While the cell can show a warning.
                game.notes[key] = labels.get(type(seated), seated.name)
            elif given is not None:
                game.notes.pop(key, None)
            elif game.notes.get(key) in known:
                self.bots[seat] = known[game.notes[key]]()
            elif key in game.notes:
                self.lost_bots.append(game.players[seat])

    @property
    def real_dice(self) -> bool:
        return self.game.notes.get("dice") == "real"

    @real_dice.setter
    def real_dice(self, real: bool) -> None:
        self.game.notes["dice"] = "real" if real else "thrown"

    @property
    def bot_to_act(self) -> bool:
        seat = self.game.to_act
        return seat is not None and self.bots[seat] is not None

    @contextmanager
    def one_decision(self) -> Iterator[None]:
        """All that is played inside is taken back by one undo."""
        played, logged = len(self.game.history), len(self.game.events)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            if not self._depth and len(self.game.history) > played:
                self._marks.append(played)
                self.news_from, self.touched = logged, True

    def play(self, action: Action) -> None:
        """Play a person's action."""
        with self.one_decision():
            self.game.play(action)
        self.changes += 1

    def move_bots(self, steps: int = 1) -> None:
        """Let the bots take this many actions, or fewer if a person must decide."""
        self.changes += 1
        run_bots(self.game, self.bots, steps)

    def undo(self) -> None:
        """Go back to just before a person's last decision or, with no people, by one action."""
        game = self.game
        self._marks = [mark for mark in self._marks if mark < len(game.history)]
        if self._marks:
            game.undo(len(game.history) - self._marks.pop())
        else:
            game.undo()
            while self.people and self.bot_to_act and game.history:
                game.undo()
        self.news_from = len(game.events)
        self.changes += 1


def pieces_for(names: Sequence[str]) -> list[Piece]:
    """A colour and an initial for each player. Players who share an initial get numbers too.

    >>> [piece.label for piece in pieces_for(["Ada", "amy", "<b>"])]
    ['A1', 'A2', 'B']
    """
    initials = [next(filter(str.isalnum, name), name[0]).upper()[0] for name in names]
    return [
        Piece(colour, f"{letter}{seat + 1}" if initials.count(letter) > 1 else letter)
        for seat, (letter, colour) in enumerate(zip(initials, palette.SERIES, strict=False))
    ]

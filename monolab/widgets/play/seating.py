"""The table of a game in this process: its people and bots, undo, and its place in the store."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, Self

from monolab.classwork.work.games import SavedGame
from monolab.coach import ExpertBot, review_steps
from monolab.games import classic, game_from_json, revised
from monolab.games.base import BaseGame
from monolab.games.bots import BaseBot, as_bot, run_bots
from monolab.games.values import Action
from monolab.widgets.play.table import Table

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
USUAL_BOT = {"classic": "Strong bot", "revised": "Sensible bot"}


class Seating(Table):
    """`bots` maps players to bots. Left out, the game's notes say who they are."""

    has_coach = True

    def __init__(self, game: BaseGame, bots: Mapping[Any, object] | None = None) -> None:
        self.game, self.news_from = game, len(game.events)
        self.bots: list[BaseBot | None] = [None] * len(game.players)
        self.lost_bots: list[str] = []
        """Players whose bot was the user's own, which no save can hold."""
        self.saved: SavedGame | None = None
        """The game as the student's work has it."""
        self._marks: list[int] = []
        self._changes, self._kept = 0, ""
        self._seat_bots(bots)
        self.people = [seat for seat, bot in enumerate(self.bots) if bot is None]
        self.undo, self.save, self.play_on = self._undo, game.to_json, self._play_on
        self.move_bots = self._move_bots if any(self.bots) else None
        self.review = (lambda: review_steps(game)) if isinstance(game, classic.Game) else None

    @classmethod
    def resumed(cls, saved: SavedGame) -> Self:
        seating = cls(game_from_json(saved.text, "This game"))
        seating.saved, seating._kept = saved, seating.game.to_json()
        return seating

    def _seat_bots(self, given: Mapping[Any, object] | None) -> None:
        game, known = self.game, BOTS[self.game.kind]
        if game.kind == "classic":
            known = {**known, "Bot": classic.Bot}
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
    def moment(self) -> object:
        return self._changes, len(self.game.history)

    def view(self, seat: int | None = None) -> Any:
        return self.game.table_view() if seat is None else self.game.view(seat)

    def send(self, action: Action) -> None:
        with self._one_decision():
            self.game.play(action)
            if self.game.question == "card" and self.game.to_act in self.people:
                run_bots(self.game, self.bots)  # None has a move, but one may have a threat.

    def answer_roll(self, speaker: int | None, card: int | None) -> None:
        """Everyone before the speaker passes. A bot among them may get its card in first."""
        game: Any = self.game
        played = game.played
        with self._one_decision():
            while game.to_be_asked and game.played == played:
                if card is not None and game.to_act == speaker:
                    game.play(classic.PlayCard(card))
                elif self.is_waiting:
                    self._move_bots(1)
                else:
                    game.play(classic.Pass())

    @contextmanager
    def _one_decision(self) -> Iterator[None]:
        """All that is played inside is taken back by one undo."""
        played, logged = len(self.game.history), len(self.game.events)
        try:
            yield
        finally:
            if len(self.game.history) > played:
                self._marks.append(played)
                self._changes, self.news_from = self._changes + 1, logged

    def _move_bots(self, steps: int) -> None:
        self._changes += 1
        run_bots(self.game, self.bots, steps)

    @property
    def can_undo(self) -> bool:
        return bool(self.game.history)

    def _undo(self) -> None:
        """With no people, it takes back one action."""
        game = self.game
        self._marks = [mark for mark in self._marks if mark < len(game.history)]
        if self._marks:
            game.undo(len(game.history) - self._marks.pop())
        else:
            game.undo()
            while self.people and self.is_waiting and game.history:
                game.undo()
        self._changes, self.news_from = self._changes + 1, len(game.events)

    def _play_on(self, played: int) -> "Seating":
        seating = Seating(self.game.at(played), dict(enumerate(self.bots)))
        seating.origin = self.origin or self
        return seating

    def unsaved(self) -> str | None:
        """The save, once for each change. A game that nobody has played is not worth keeping."""
        is_played = self.saved or self._marks or (self._changes and self.game.over)
        if not is_played or (text := self.game.to_json()) == self._kept:
            return None
        self._kept = text
        return text

    def follow(self, saved: SavedGame) -> bool:
        """Bring the game, in this very object, to another tab's save. Whether that changed it."""
        if self.saved and saved.text == self.saved.text:
            self.saved = saved
            return False
        game, other = self.game, game_from_json(saved.text, "The game in the other tab")
        pairs = zip(game.history, other.history, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        game.undo(len(game.history) - shared)
        self.news_from = len(game.events)
        for action in other.history[shared:]:
            game.play(action)
        game.notes, self._marks = other.notes, []
        self.saved, self._kept = saved, game.to_json()
        self._changes += 1
        return True

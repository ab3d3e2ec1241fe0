"""All that a screen has of a game: views of it, and a way to send actions.

`seating.Seating` is the table of a game in this process, and `remote.RemoteTable` that of one
which a class's server owns.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from monolab.coach import Review
from monolab.games.classic import Pass, PlayCard
from monolab.games.values import Action


class Table(ABC):
    people: Sequence[int]
    """The seats that are played at this screen."""
    own_seat: int | None = None
    """Set where each player has a device: the seat of whoever has this one."""
    news_from = 0
    """The first event since one of them last acted."""
    on_change: Callable[[], None]
    """Set by the shell. Call it when a view arrives, to have the screen redrawn."""

    # What a table may offer. The screen has no control for what is None or False.

    has_coach = False
    """Whether advice and win chances may be shown. They are worked out from a view."""
    real_dice: bool | None = None
    """Whether people enter dice that they throw themselves. The screen changes it."""
    undo: Callable[[], None] | None = None
    """Go back to just before a person's last decision, if there has been one."""
    save: Callable[[], str] | None = None
    """The text of a save, which holds every secret."""
    move_bots: Callable[[int], None] | None = None
    """Let the bots take this many actions, or fewer if a person must decide."""
    review: Callable[[], Iterator[Review]] | None = None
    """The steps of the review, once the game is over."""
    play_on: Callable[[int], "Table"] | None = None
    """A table for a second game, which begins with so many actions of this finished one."""
    origin: "Table | None" = None
    """The table from whose game this one was played on."""

    @property
    @abstractmethod
    def moment(self) -> object:
        """A value that changes whenever the game does."""

    @abstractmethod
    def view(self, seat: int | None = None) -> Any:
        """The view of one of `people` or, with no seat, of an onlooker."""

    @abstractmethod
    def send(self, action: Action) -> None:
        """Play an action of one of `people`."""

    def answer_roll(self, speaker: int | None, card: int | None) -> None:
        """Answer the question about cards, for all `people` at once: one plays a card, or none."""
        self.send(Pass() if card is None else PlayCard(card))

    @property
    def can_undo(self) -> bool:
        return False

    @property
    def is_waiting(self) -> bool:
        """Whether the decision is a bot's, or that of someone at another screen."""
        return self.view().to_act not in (None, *self.people)

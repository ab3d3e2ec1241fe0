"""What a bot learns from the log, reading each entry once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Self

from monolab.games.classic.view import PlayerView


class LogReader(ABC):
    """A view keeps one of each kind in its `memo`."""

    _read = 0

    @classmethod
    def of(cls, view: PlayerView) -> Self:
        """This view's reader, up to date."""
        if cls not in view.memo:
            view.memo[cls] = cls()
        reader = view.memo[cls]
        reader.catch_up(view)
        return reader

    def catch_up(self, view: PlayerView) -> None:
        news = view.log[self._read :]
        self._read += len(news)
        self._take_in(news, view)

    @abstractmethod
    def _take_in(self, news: Sequence[tuple[Any, ...]], view: PlayerView) -> None: ...

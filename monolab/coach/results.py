"""What the coach's results share: figures by player, a way to show them, and running to the end."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from monolab._checks import shown, suggestion, whole
from monolab._display import html_note, html_table, listed, text_table
from monolab.errors import BadValueError, UnknownNameError
from monolab.games.base import BaseGame
from monolab.games.batches import progress_bar
from monolab.games.classic import Game

Rows = tuple[list[str], list[list[str]]]


class ByPlayer(Mapping[str, float]):
    """A figure for each player, by name or by seat number."""

    def __init__(self, players: Sequence[str], figures: Sequence[float]) -> None:
        self.players, self._figures = tuple(players), tuple(figures)

    def __getitem__(self, player: str | int) -> float:
        if not isinstance(player, str):
            return self._figures[whole("A seat number", player, 0, len(self.players) - 1)]
        for name, figure in zip(self.players, self._figures, strict=True):
            if name.casefold() == " ".join(player.split()).casefold():
                return figure
        hint = suggestion(player, self.players) or f" The players are {listed(self.players)}."
        raise UnknownNameError(f"Nobody here is called {shown(player)}.{hint}")

    def __contains__(self, player: object) -> bool:
        return player in self.players

    def __iter__(self) -> Iterator[str]:
        return iter(self.players)

    def __len__(self) -> int:
        return len(self.players)

    def __repr__(self) -> str:
        return repr({name: round(figure, 4) for name, figure in self.items()})


class Report(ABC):
    """A table with its `assumptions` under it. `progress` runs from 0 to 1 as the work is done."""

    assumptions: tuple[str, ...]
    progress = 1.0

    @abstractmethod
    def _table(self) -> Rows: ...

    def __repr__(self) -> str:
        return "\n".join([text_table(*self._table()), *self.assumptions])

    def _repr_html_(self) -> str:
        return html_table(*self._table()) + html_note(*self.assumptions)


_Result = TypeVar("_Result", bound=Report)


def finished(steps: Iterator[_Result], progress: bool | None) -> _Result:
    """The last of these results, with a bar to show the progress."""
    with progress_bar(100, progress, bar_format="{l_bar}{bar}| {remaining} to go") as bar:
        for result in steps:
            bar.update(int(100 * result.progress) - bar.n)
    return result


def any_game(game: object, call: str) -> BaseGame[Any, Any]:
    """The `game` argument of a public function, checked."""
    if not isinstance(game, BaseGame):
        raise BadValueError(
            f'{call} needs a game, such as ml.Game(["Ada", "Ben"]), not {shown(game)}. '
            "The game on a play widget is widget.game, and a save opens with ml.load_game."
        )
    return game


def classic_game(game: object, call: str) -> Game:
    """The same, for a function that knows only the classic game."""
    game = any_game(game, call)
    if not isinstance(game, Game):
        raise BadValueError(
            f"{call} is for the classic game, with or without the Strategy Deck. "
            "For Monopoly Revised, use ml.win_chances."
        )
    return game

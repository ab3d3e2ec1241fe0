"""The review of a finished game: its graph, the board at any moment, and playing on from there."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from monolab._display import Markup, html_table, listed, points
from monolab.coach import Review
from monolab.games.classic.view import PlayerView
from monolab.widgets.base import classed
from monolab.widgets.play.classic import graph, notes
from monolab.widgets.play.jobs import to_the_last
from monolab.widgets.play.screen import Choice, Question, Screen
from monolab.widgets.play.sidebar import badge, name_tag

_HIGHLIGHTS = 2


class ReviewCard:
    """A slider lies over the graph, unseen but for its handle, so a click or an arrow key moves it.

    `earlier` is an onlooker's view of the moment chosen.
    """

    def __init__(self, screen: Screen) -> None:
        self._screen, self._worker = screen, screen.new_worker()
        self._pieces = screen.pieces
        self._review: Review | None = None
        self.is_open, self._played = False, 0
        self.earlier: PlayerView | None = None
        self.slider = ipywidgets.IntSlider(readout=False, tooltip="Moment of the game")
        self.slider.observe(screen.shell.panel.guard(lambda _: self._slid()), "value")
        self._lines, self._marks = ipywidgets.HTML(), ipywidgets.HTML()
        self._graph = classed("ml-graph", [self._lines, self._marks, self.slider])
        self._title = ipywidgets.HTML()
        self._figures = ipywidgets.HTML(_dom_classes=["ml-scrolling"])
        self.box = classed("ml-card", [])

    def open(self) -> None:
        assert self._screen.table.review
        steps = self._screen.table.review()
        self.is_open = True
        self._title.value = notes.paragraph("Working out the luck of every throw…")
        self.box.children = [self._title, self._worker.bar]
        self._worker.start(lambda: to_the_last(steps), self._show, failed=self._give_up)

    def close(self) -> None:
        self._worker.cancel()
        self.is_open, self._review, self.earlier = False, None, None

    def way_back(self) -> list[Choice]:
        """In a game that was played on from a review, a button to the one that was reviewed."""
        if (origin := self._screen.table.origin) is None:
            return []
        return [Choice("Back to the first ending", partial(self._screen.shell.start, origin))]

    def question(self) -> Question:
        back = Choice("Back to the scores", self.close)
        if self._review is None or self.earlier is None:
            return Question("Reviewing the game…", [Choice("Play on from here", None), back])
        review, moment = self._review, self._review.moments[self.slider.value]
        play_on = Choice("Play on from here", self._play_on)
        note = "The same dice will come again."
        if self.earlier.over or not self._screen.table.play_on:
            play_on = play_on._replace(do=None)
            note = "Click the graph, or use the arrow keys on it, to see an earlier moment."
        jumps = [
            Choice(
                f"{kind} for {one.player} in round {one.round} "
                f"({_in_points(one.change)}). {one.text}",
                partial(self._jump, one.played),
                key=f"{kind} {one.played}",
            )
            for kind, highlights in (
                ("Lucky", review.luckiest(_HIGHLIGHTS)),
                ("Costly", review.costliest(_HIGHLIGHTS)),
            )
            for one in highlights
        ]
        text = f"Round {moment.round}. {moment.text}"
        return Question(text, [play_on, back, *jumps], note=note, focus=self.slider)

    def _give_up(self) -> None:
        self.close()
        self._screen.shell.refresh()

    def _show(self, review: Review) -> None:
        last = len(review.moments) - 1
        self._title.value = "<h3>Chance of winning, round by round</h3>"
        self._lines.value = graph.lines(review.moments, self._pieces)
        self._figures.value = notes.region("Luck and rent", self._table(review))
        self.slider.max = self.slider.value = last
        self._review = review
        self.box.children = [self._title, self._graph, self._figures]
        self._slid()
        self._screen.shell.panel.focus_on(self.slider)

    def _table(self, review: Review) -> str:
        money = self._screen.view.board.money
        rows: Sequence[Sequence[object]] = [
            (
                Markup(f"{badge(piece)}&nbsp;{name_tag(name)}"),
                *review.adding_up(name)[1:-1],
                money(round(review.rent_paid[name])),
                money(round(review.rent_expected[name])),
            )
            for name, piece in zip(review.players, self._pieces, strict=True)
        ]
        parts = listed(review.parts).capitalize()
        meaning = f"{parts} add up to the change in the chance of winning, in points."
        table = html_table(("Player", *review.parts, "Rent paid", "Expected"), rows)
        return f'{table}<p class="ml-assumed">{meaning}</p>{notes.small_print(review.assumptions)}'

    def _slid(self) -> None:
        if self._review is not None:
            self._go_to(self._review, self._review.moments[self.slider.value].played)
            self._screen.shell.refresh()

    def _jump(self, played: int) -> None:
        """A highlight may lie between two points of the graph, as a decision not yet taken does."""
        assert self._review
        self.slider.value = sum(moment.played <= played for moment in self._review.moments) - 1
        self._go_to(self._review, played)

    def _go_to(self, review: Review, played: int) -> None:
        self.earlier, self._played = review.game_at(played).table_view(), played
        self._marks.value = graph.marks(review.moments, self.slider.value, self._pieces)

    def _play_on(self) -> None:
        assert self._screen.table.play_on
        self._screen.shell.start(self._screen.table.play_on(self._played))


def _in_points(change: float) -> str:
    figure = points(change, 0)
    return f"{figure} point" if round(abs(100 * change)) == 1 else f"{figure} points"

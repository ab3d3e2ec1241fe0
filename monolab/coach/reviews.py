"""A game looked back on: how each player's chance moved, and how much of that was luck."""

from collections.abc import Iterator
from operator import add, sub
from typing import TYPE_CHECKING, NamedTuple

from monolab._checks import whole
from monolab._display import escape, html_note, html_table, percent, points, text_table
from monolab.coach.estimate.settling import chances_in
from monolab.coach.evaluation import FITTED_ON, caveats
from monolab.coach.luck import expected, rent_paid
from monolab.coach.mistakes import cost_of_offer, mistake
from monolab.coach.results import ByPlayer, Report, Rows, classic_game, finished
from monolab.games.classic import EndEarly, Game
from monolab.games.classic import actions as a
from monolab.games.classic.position import Position
from monolab.games.history import Journal, Step
from monolab.games.values import Seat

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture

_WORTH_NAMING = 0.01
_THROWS_IN_A_STEP = 4
_MOST_EVENTS = 5
_CUT_SHORT = (
    "The game was cut short. Until then, chances are for the length that the players expected. "
    "The early end is how much each chance changed when it was cut. No later decision is judged."
)


class Moment(NamedTuple):
    """The estimate, by seat, once `played` actions were taken. `luck` is the last one's part."""

    played: int
    round: int
    turn: int
    chances: tuple[float, ...]
    luck: tuple[float, ...]
    text: str


class Highlight(NamedTuple):
    """Something that changed a player's chance. `played` is after a roll, or before a decision."""

    played: int
    round: int
    player: Seat
    change: float
    text: str

    def __str__(self) -> str:
        return f"Round {self.round}, {points(self.change, 0)} for {self.player}: {self.text}"


class _Findings:
    """The running totals of a review. Lists of figures are by seat."""

    def __init__(self, first: Moment) -> None:
        seats = len(first.chances)
        self.moments = [first]
        self.luck, self.rest, self.early_end = [0.0] * seats, [0.0] * seats, [0.0] * seats
        self.rent_paid, self.rent_expected = [0.0] * seats, [0.0] * seats
        self.mistakes: dict[tuple[int, int, str], Highlight] = {}


class Review(Report):
    """How a game went. These map each player to a figure, and the first four add up to `end`:

    - `start`: the chance of winning after the deal.
    - `luck`: what everyone's throws and draws added, beyond what they add on average.
    - `early_end`: what cutting the game short added, or 0 if it ran its course.
    - `rest`: what everyone's decisions added, with the estimate's own errors.
    - `end`: the chance of winning now.
    - `rent_paid`, and `rent_expected` from where the player stood before each roll.

    `moments` are the points of the graph that `plot()` draws. `parts` has the headings of the
    figures between the start and the end.
    """

    def __init__(self, game: Game, found: _Findings, progress: float) -> None:
        self._game, self._mistakes = game, list(found.mistakes.values())
        self.players, self.progress = game.players, progress
        self.moments = tuple(found.moments)
        self.start = ByPlayer(game.players, self.moments[0].chances)
        self.end = ByPlayer(game.players, self.moments[-1].chances)
        self.luck = ByPlayer(game.players, found.luck)
        self.rest = ByPlayer(game.players, found.rest)
        self.early_end = ByPlayer(game.players, found.early_end)
        self._is_cut_short = game.rounds != game.at(0).rounds
        self.parts = ("Luck", *["Early end"] * self._is_cut_short, "The rest")
        self.rent_paid = ByPlayer(game.players, found.rent_paid)
        self.rent_expected = ByPlayer(game.players, found.rent_expected)
        cards = ", and before any Strategy Card" if game.rules.strategy_deck else ""
        self.assumptions = (
            "Chances are the instant estimate's, and changes are in percentage points.",
            FITTED_ON,
            "The luck of a throw or a draw is the estimate after it, less its exact mean over "
            "every outcome. The rest is decisions, and the estimate's own errors.",
            *[_CUT_SHORT] * self._is_cut_short,
            f"Rent expected is the exact mean before each roll{cards}.",
            *caveats(game.position),
        )

    def luckiest(self, count: int = 3) -> list[Highlight]:
        """The throws and draws that gave some player most, and at least a point."""
        lucky = [moment for moment in self.moments if max(moment.luck) >= _WORTH_NAMING]
        lucky.sort(key=lambda moment: max(moment.luck), reverse=True)
        return [
            Highlight(
                m.played, m.round, self._game.seat(m.luck.index(max(m.luck))), max(m.luck), m.text
            )
            for m in lucky[: whole("count", count)]
        ]

    def costliest(self, count: int = 3) -> list[Highlight]:
        """The decisions that cost their maker most, and at least a point, by the estimate."""
        return sorted(self._mistakes, key=lambda found: found.change)[: whole("count", count)]

    def game_at(self, played: int) -> Game:
        """A copy of the game after this many actions, to look at or to play on from."""
        return self._game.at(played)

    def plot(self) -> "Picture":
        """Each player's chance of winning, through the game."""
        from monolab.drawing.charts.plots import line_chart

        by_turn = {moment.turn: moment for moment in self.moments[1:]}
        first, last = self.moments[0], self.moments[-1]
        turns = {first.turn - 1: first} | by_turn
        return line_chart(
            list(turns),
            {
                name: [moment.chances[seat] for moment in turns.values()]
                for seat, name in enumerate(self.players)
            },
            title=f"The chance of winning, to round {last.round}",
            x_label="Turns played",
            y_label="Estimated chance",
            percent=True,
            y_range=(-0.02, 1.02),
        )

    def adding_up(self, player: str | int) -> list[str]:
        """The start, each of the `parts` and the end, rounded so that they still add up."""
        figures = self.start, self.luck, self.early_end, self.end
        start, luck, early_end, end = (round(figure[player], 2) for figure in figures)
        parts = luck, *[early_end] * self._is_cut_short, end - start - luck - early_end
        return [percent(start, 0), *(points(part, 0) for part in parts), percent(end, 0)]

    def _table(self) -> Rows:
        money = self._game.board.money
        rows = [
            [
                name,
                *self.adding_up(name),
                money(round(self.rent_paid[name])),
                money(round(self.rent_expected[name])),
            ]
            for name in self.players
        ]
        return ["Player", "Start", *self.parts, "End", "Rent paid", "Rent expected"], rows

    def _lists(self) -> dict[str, list[str]]:
        return {
            "Luckiest rolls": [str(found) for found in self.luckiest()] or ["None yet."],
            "Costliest decisions": [str(found) for found in self.costliest()]
            or ["None cost as much as a point."],
        }

    def __repr__(self) -> str:
        lists = ["\n  ".join([title, *lines]) for title, lines in self._lists().items()]
        return "\n".join([text_table(*self._table()), *lists, *self.assumptions])

    def _repr_html_(self) -> str:
        return self.html()

    def html(self, in_widget: bool = False) -> str:
        """The graph, the table and the highlights. `in_widget` is as for a picture."""
        parts: list[str] = [self.plot().html(in_widget), html_table(*self._table())]
        for title, lines in self._lists().items():
            items = "".join(f"<li>{escape(line)}</li>" for line in lines)
            parts.append(f'<p><b>{title}</b></p><ul style="max-width:46em">{items}</ul>')
        return "".join(parts) + html_note(*self.assumptions)


def review(game: Game, *, progress: bool | None = None) -> Review:
    """Each player's chance of winning through a game so far, split into luck and the rest.

    >>> game = Game(["Ada", "Ben"], seed=1)
    >>> game.play("roll")
    >>> found = review(game)
    >>> abs(found.start["Ada"] + found.luck["Ada"] + found.rest["Ada"] - found.end["Ada"]) < 1e-9
    True
    """
    return finished(review_steps(game), progress)


def review_steps(game: Game) -> Iterator[Review]:
    """`review` a few rolls at a time. Each step gives the review so far."""
    return _steps(classic_game(game, "review").copy())


def _steps(game: Game) -> Iterator[Review]:
    start, seats, total = game.at(0).position, len(game.players), len(game.history)
    first = Moment(
        0, start.round, start.turn, tuple(chances_in(start)), (0.0,) * seats, "The start."
    )
    found = _Findings(first)
    throws = 0
    for played, step in enumerate(game.replay(), 1):
        if isinstance(step.action, EndEarly):
            _account_for_early_end(found, played, step.after)
            continue
        if step.before.rounds == start.rounds:  # At a class's table, bots play what is left.
            _look_for_mistakes(game, found, played - 1, step)
        throws += _account_for(found, played, step)
        if throws == _THROWS_IN_A_STEP and played < total:
            throws = 0
            yield Review(game, found, played / total)
    yield Review(game, found, 1.0)


def _account_for(found: _Findings, played: int, step: Step[Position]) -> bool:
    """Split one action's change into luck and the rest. Returns whether chance had a say."""
    before, action, after = step
    mean, rent = expected(before, action)
    found.rent_expected[before.roller] += rent
    found.rent_paid[before.roller] += rent_paid(before, after)
    then, now = found.moments[-1].chances, tuple(chances_in(after))
    foreseen = mean or now
    luck = tuple(map(sub, now, foreseen))
    found.luck = list(map(add, found.luck, luck))
    found.rest = list(map(add, found.rest, map(sub, foreseen, then)))
    if mean or now != then or after.question == "over" or after.turn != before.turn:
        found.moments.append(Moment(played, before.round, before.turn, now, luck, _told(after)))
    return mean is not None


def _account_for_early_end(found: _Findings, played: int, after: Position) -> None:
    """It is neither a throw nor any player's decision."""
    now = tuple(chances_in(after))
    found.early_end = list(map(sub, now, found.moments[-1].chances))
    no_luck = (0.0,) * len(now)
    found.moments.append(Moment(played, after.round, after.turn, now, no_luck, _told(after)))


def _told(after: Position) -> str:
    """What an action did, in the game's own words."""
    events = Game.from_position(after, Journal(after.log)).events
    return " ".join(map(str, events[:_MOST_EVENTS]))


def _look_for_mistakes(game: Game, found: _Findings, played: int, step: Step[Position]) -> None:
    before, action, _ = step
    words = Game.from_position(before).describe
    worse = mistake(before, action, open_hands=game.over)
    if worse and worse.cost >= _WORTH_NAMING:
        chosen = words(a.ROLL if isinstance(action, a.EnterDice) else action)
        text = f"{_occasion(before)}Chose “{chosen}” Better was “{words(worse.better)}”"
        seat = game.seat(before.to_act)
        _keep(found, before, Highlight(played, before.round, seat, -worse.cost, text))
    if action == a.ACCEPT and before.proposal and (cost := cost_of_offer(before)) >= _WORTH_NAMING:
        seat = game.seat(before.proposal.player)
        text = f"{_told(step.after).partition('. ')[0]} Better was not to offer it."
        _keep(found, before, Highlight(max(0, played - 1), before.round, seat, -cost, text))


def _occasion(before: Position) -> str:
    """What was being decided, where the choices do not say."""
    if before.auction:
        return f"{before.board.names[before.auction.space]} was at auction. "
    return f"{Game.from_position(before).prompt} " if before.proposal else ""


def _keep(found: _Findings, before: Position, new: Highlight) -> None:
    """Of a player's decisions of one kind in one turn, such as bids, only the worst counts."""
    key = before.turn, int(new.player), before.question
    if key not in found.mistakes or new.change < found.mistakes[key].change:
        found.mistakes[key] = new

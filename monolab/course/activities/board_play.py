"""The activity that lessons play on the board: dice, tokens, cards, and a tally on the spaces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, TypeVar

import ipywidgets

from monolab._checks import shown, whole
from monolab._display import counted, escape, listed, signed
from monolab.board import Target
from monolab.course.activities.activity import Activity, saved_state
from monolab.course.activities.dice_views import pair_html
from monolab.course.activities.trips import route, story
from monolab.course.activities.walk import MAX_TRIPS, PLAY, ROLL, THROW, Walk
from monolab.course.lesson import Lesson
from monolab.drawing.board.heat import Heat
from monolab.drawing.primitives import palette
from monolab.drawing.primitives.picture import Picture
from monolab.errors import BadValueError
from monolab.rules import Rules
from monolab.widgets.base import classed
from monolab.widgets.live_board import CSS, LiveBoard, Scene

_Walk = TypeVar("_Walk", bound=Walk)

_MOST_SCENES = 12
"""Many rolls at once are shown in this many stages."""


@dataclass
class Played:
    """The seed, and each action that the student took, as its number and its value."""

    seed: int
    actions: list[list[int]] = field(default_factory=list)


def replay(played: Played, new_walk: Callable[[int], _Walk]) -> _Walk:
    walk = new_walk(played.seed)
    for action, value in played.actions:
        walk.do(action, value)
    return walk


def saved_walk(lesson: Lesson, key: str, new_walk: Callable[[int], _Walk]) -> _Walk:
    """The student's walk on the board with this key, for a later step. It may have no rolls."""
    try:
        return replay(saved_state(lesson, key, Played(0)), new_walk)
    except (TypeError, ValueError):
        return new_walk(0)


def tally(counts: Sequence[int], caption: str) -> Heat:
    """Counts, to write on the spaces. The scale leaves the darkest space's name legible."""
    labels = [f"{count:,}" if count else "" for count in counts]
    return Heat([n or None for n in counts], caption, top=1.4 * max(4, *counts), labels=labels)


class BoardPlay(Activity[Played]):
    """A live board, on which the student rolls. Their log keeps it under `key`.

    - `rules`: the board, the dice, and whether the student holds Strategy Cards to play.
    - `mark`: spaces or groups to frame, and to count the landings on.
    - `rolls`: a button for each of these numbers of rolls.
    - `start`: the space where tokens begin. With `afresh=True`, every roll begins there.
    - `tokens`: with more than one, the spaces show where they are now, and not their tally.
    - `jail`: "pay" to leave at once, or "stay" to try for doubles.
    - `draws`: False leaves Chance and Community Chest cards undrawn.
    - `strategy`: plays the student's cards when they roll many times at once.

    `walk.landings` has the student's tally, and `walk.trips` each of their rolls.

    >>> play = BoardPlay(Lesson("Orange", []), "rolls", mark="orange", rolls=[1, 20])
    >>> play.buttons[1].click()
    >>> sum(play.walk.landings)
    20

    A lesson of the course overrides `new_walk`, `scene`, `controls` and `show`.
    """

    def __init__(
        self,
        lesson: Lesson,
        key: str,
        rules: Rules | None = None,
        *,
        mark: Target = (),
        rolls: Sequence[int] = (1, 10, 100),
        **options: Any,
    ) -> None:
        if not isinstance(lesson, Lesson) or not (isinstance(key, str) and key):
            raise BadValueError('Give the lesson and then a key: BoardPlay(lesson, "rolls").')
        if not isinstance(rolls, list | tuple) or not rolls:
            raise BadValueError(f"rolls must be a list such as [1, 10], not {shown(rolls)}.")
        super().__init__(CSS)
        self.add_class("ml-played")
        self.key = key
        self._new_walk: Callable[[int], Walk] = partial(Walk, rules=rules, **options)
        self.walk: Any = self.new_walk(0)
        self._walked: Played | None = None
        self._scenes: list[Scene] = []
        self.marked = self.walk.board.find(mark)
        self.buttons = [self._roll_button(whole("rolls", n, 1, MAX_TRIPS)) for n in rolls]
        self.buttons[0].button_style = "primary"
        self.again = self.action("Start again", self.start_again)
        self.cards: dict[int, ipywidgets.Button] = {}
        if self.walk.rules.strategy_deck:
            self.cards = {n: self.choice("", PLAY, n) for n in (0, *self.walk.rules.deck.full_hand)}
        self.row = classed("ml-row", [])
        self.view = LiveBoard(self, self.walk.board, self.controls())
        self.view.on_arrival = self._reveal_choices
        self.fill(self.view)
        self.keep_in(lesson, key)

    def new_walk(self, seed: int) -> Walk:
        """The walk before any action."""
        return self._new_walk(seed)

    def controls(self) -> list[ipywidgets.Widget]:
        """The controls, made once. `row` holds whichever buttons `offered` gives."""
        return [self.row]

    def offered(self) -> list[ipywidgets.Button]:
        """The buttons that apply now. When they change, the first is given the keyboard."""
        if self.walk.waiting:
            return [self.cards[card] for card in self.walk.stops]
        return [*self.buttons, self.again] if self.walk.rolls_left else [self.again]

    def scene(self) -> Scene:
        """What the board shows of `walk`, as it is now."""
        walk, is_crowd = self.walk, len(self.walk.tokens) > 1
        routes = [route(walk.board, trip) for trip in walk.latest]
        if walk.waiting or not routes:
            routes = [[(walk.ready(t) if walk.waiting else t).position] for t in walk.tokens]
        dice = walk.waiting or (walk.trips[-1].dice if walk.trips else None)
        throw = walk.rolls + bool(walk.waiting)
        return Scene(
            routes,
            heat=tally(walk.crowds, "Tokens") if is_crowd else tally(walk.landings, "Landings"),
            dice=f'<span data-roll="{throw}">{pair_html(dice)}</span>' if dice else "",
            says=self._crowd_line() if is_crowd else self._token_line(),
            summary=self._summary(),
            framed=dict.fromkeys(self.marked, palette.INK),
            cards=walk.stops,
        )

    def choice(self, text: str, action: int, value: int = 0, **options: Any) -> ipywidgets.Button:
        """A button that takes one of the walk's actions."""
        return self.action(text, partial(self.do, action, value), **options)

    def do(self, action: int, value: int = 0) -> None:
        """Take one of the walk's actions, and note it. Call it within `apply`."""
        self._walked = None  # If the action fails part of the way, the walk is made again.
        try:
            self._act(action, min(value, self.walk.rolls_left) if action == ROLL else value)
        except Exception:
            self._scenes = []
            self._show()
            raise
        self._walked = self.state

    def start_again(self) -> None:
        self.state = self.blank()

    def blank(self) -> Played:
        return Played(self.dice.randrange(10**9))

    def apply(self, change: Callable[[], object]) -> None:
        before = self.row.children
        super().apply(change)
        if self.row.children and self.row.children != before and not self.row.layout.visibility:
            self.focus_on(self.row.children[0])

    def show(self) -> None:
        if self._walked is not self.state:
            self.walk, self._walked = replay(self.state, self.new_walk), self.state
        for card, stop in self.walk.stops.items():
            played = f"Play {signed(card)}" if card else "No card"
            self.cards[card].description = f"{played}: {self.walk.board.names[stop]}"
        self.row.children = self.offered()
        scenes, self._scenes = self._scenes, []
        if scenes:
            self.view.play(scenes)
        else:
            self.view.show(self.scene())
        if self.walk.waiting and self.view.clock.busy:  # The dice have yet to catch up.
            self.row.layout.visibility = "hidden"

    def _reveal_choices(self) -> None:
        if self.row.layout.visibility:
            self.row.layout.visibility = None
            self.focus_on(self.row)

    def picture(self) -> Picture:
        return self.view.picture("Run this cell to play")

    def _roll_button(self, times: int) -> ipywidgets.Button:
        if times == 1:
            return self.choice("Roll", THROW) if self._chooses else self.choice("Roll", ROLL, 1)
        return self.choice(f"Roll {times:,} times", ROLL, times)

    @property
    def _chooses(self) -> bool:
        return bool(self.walk.rules.strategy_deck)

    def _act(self, action: int, value: int) -> None:
        parts = [value]
        if action == ROLL and value > 1 and self.view.moves:
            stages = min(value, _MOST_SCENES)
            parts = [b - a for a, b in pairwise(value * n // stages for n in range(stages + 1))]
        for part in parts:
            trips = len(self.walk.trips)
            self.walk.do(action, part)
            scene = self.scene()
            self._scenes.append(scene if len(self.walk.trips) > trips else scene.at_rest())
        actions = self.state.actions
        if action == ROLL and actions and actions[-1][0] == ROLL:
            value += actions.pop()[1]
        actions.append([action, value])

    def _token_line(self) -> str:
        walk = self.walk
        if walk.waiting:
            red, blue = walk.waiting
            return f"Roll {walk.rolls + 1:,}: {red} + {blue} = {red + blue}. Will you play a card?"
        if not walk.trips and walk.start.position == walk.board.in_jail:
            return "The token is <b>in jail</b>."
        if not walk.trips:
            return f"The token is on <b>{escape(walk.board.names[walk.start.position])}</b>."
        return f"Roll {walk.rolls:,}: {story(walk.board, walk.trips[-1])}"

    def _crowd_line(self) -> str:
        walk = self.walk
        most = max(crowds := walk.crowds)
        places = [escape(walk.board.labels[n]) for n, count in enumerate(crowds) if count == most]
        names = listed(f"<b>{place}</b>" for place in places)
        if not walk.rolls:
            return f"All {most:,} tokens are on {names}."
        return f"After {counted(walk.rolls, 'roll')} each, the biggest crowd is {most}, on {names}."

    def _summary(self) -> str:
        walk, lines = self.walk, []
        if self._chooses:
            lines.append(f"Your cards: <b>{listed(map(signed, walk.hand)) or 'none'}</b>.")
        if self.marked and walk.trips:
            hits, rolls = sum(walk.landings[place] for place in self.marked), len(walk.trips)
            lines.append(
                f"Rolls that ended on a framed space: {hits:,} of {rolls:,}, or {hits / rolls:.1%}."
            )
        return "".join(f"<p>{line}</p>" for line in lines)

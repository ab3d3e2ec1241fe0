"""The landing model as an `ml.Chain`, whose states are asked for and printed by name."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from monolab._checks import fold, shown
from monolab._display import counted, signed
from monolab.board import Board
from monolab.errors import BadValueError
from monolab.markov.chain import Chain, chain_of
from monolab.markov.kernel import Kernel
from monolab.markov.states import StateSpace
from monolab.odds.model.options import Hand, Model, ModelState
from monolab.odds.model.transitions import Transitions


class BoardStates(StateSpace):
    """The states of a token. A space's name or number, or a group, means every state there.

    As a start, a space means the beginning of a turn there, with a hand as it is `dealt`.
    """

    labels: Sequence[ModelState]

    def __init__(
        self, labels: Sequence[ModelState], board: Board, dealt: Mapping[Hand, Fraction]
    ) -> None:
        super().__init__(labels)
        self._board, self._dealt = board, dealt

    def part(self, states: Iterable[int]) -> "BoardStates":
        return BoardStates([self.labels[n] for n in states], self._board, self._dealt)

    def name(self, state: int) -> str:
        position, doubles, tries, hand = self.labels[state]
        words = [self._board.labels[position]]
        if doubles:
            words.append(f"after {counted(doubles, 'double')}")
        if tries:
            words.append("after 1 try" if tries == 1 else f"after {tries} tries")
        if hand:
            words.append(f"holding {' '.join(map(signed, hand))}")
        elif () not in self._dealt:
            words.append("holding no card")
        return ", ".join(words)

    def keys(self) -> Sequence[Hashable]:
        return self.names()

    @cached_property
    def _by_name(self) -> dict[str, int]:
        """Each state that is more than a space, by its printed name."""
        return {
            _spelling(name): state
            for state, name in enumerate(self.names())
            if name != self._board.labels[self.labels[state].position]
        }

    def _printed_as(self, label: Any) -> int | None:
        """The state that has this label, or this printed name."""
        if isinstance(label, tuple):
            return super().one(label)
        return self._by_name.get(_spelling(label)) if isinstance(label, str) else None

    def _on(self, places: Iterable[int]) -> set[int]:
        chosen = set(places)
        return {n for n, state in enumerate(self.labels) if state.position in chosen}

    def describe(self, states: Iterable[int]) -> str:
        chosen = set(states)
        places = tuple(sorted({self.labels[n].position for n in chosen}))
        is_start = len(places) == 1 and {self.labels[n] for n in chosen} == {
            ModelState(places[0], hand=hand) for hand in self._dealt
        }
        if is_start or chosen == self._on(places):
            return describe_places(self._board, places)
        return super().describe(chosen)

    def one(self, label: Any) -> int:
        first, *others = self.start(label)
        if others:
            raise BadValueError(f"{shown(label)} needs a hand, as in {self.name(first)!r}.")
        return first

    def start(self, label: Any) -> dict[int, Fraction]:
        if (state := self._printed_as(label)) is not None:
            return {state: Fraction(1)}
        place = one_place(self._board, label)
        starts = {ModelState(place, hand=hand): chance for hand, chance in self._dealt.items()}
        if not all(map(self.is_label, starts)):
            raise BadValueError(f"Here no turn starts on {self._board.labels[place]}.")
        return {self.index[state]: chance for state, chance in starts.items()}

    def target(self, labels: Any) -> set[int]:
        if isinstance(labels, str | int) and not self.several(labels):
            raise BadValueError(f"No roll ends on {shown(labels)}, so it is not a state.")
        return super().target(labels)

    def _meant_by(self, label: Any) -> set[int]:
        state = self._printed_as(label)
        return self._on(self._board.find(label)) if state is None else {state}

    def _is_list(self, value: object) -> bool:
        names = isinstance(value, tuple) and all(isinstance(part, str) for part in value)
        return names or super()._is_list(value)


def _spelling(name: str) -> str:
    return fold(name.replace("-", "−"))  # Folding would drop a hyphen that is a card's sign.


def one_place(board: Board, target: Any) -> int:
    """The one place that `target` means."""
    places = board.find(target)
    if len(places) != 1:
        example = f", such as {board.labels[places[0]]!r}" if places else ""
        raise BadValueError(f"{shown(target)} means {len(places)} spaces. Name one{example}.")
    return places[0]


def describe_places(board: Board, places: tuple[int, ...]) -> str:
    """What a sentence calls these places: a space, a group, or a list."""
    if len(places) == 1:
        return board.labels[places[0]]
    for group, members in board.groups.items():
        if members == places:
            return f"the {group} group"
    names = [board.labels[place] for place in places]
    return f"{{{', '.join(names if len(names) <= 4 else [*names[:3], '…'])}}}"


def dealt_hands(transitions: Transitions) -> dict[Hand, Fraction]:
    """The chance of each hand at the start."""
    total = sum(transitions.start.values())
    return {
        transitions.states[state].hand: Fraction(weight, total)
        for state, weight in transitions.start.items()
    }


def landing_chain(model: Model, transitions: Transitions, exact: bool) -> Chain:
    """The model's chain, with its states in the order of the board."""
    states, rows = transitions.states, transitions.chances(exact)
    order = sorted(range(len(states)), key=states.__getitem__)
    number = {old: new for new, old in enumerate(order)}
    space = BoardStates([states[old] for old in order], model.rules.board, dealt_hands(transitions))
    note = "A step of this chain is one roll"
    note += ", although the odds are per turn." if model.per == "turn" else "."
    renumbered = [{number[j]: chance for j, chance in rows[old].items()} for old in order]
    return chain_of(Kernel(space, renumbered, (note,)))

"""What Strategy Cards do to a single roll."""

import itertools
import numbers
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import sympy

from monolab._checks import flag, fold, shown, whole
from monolab._display import escape, html_note, html_table, listed, percent, signed, text_table
from monolab.board import Target
from monolab.dice import described, highest_total
from monolab.errors import BadValueError, TooLargeError, UnknownNameError
from monolab.movement import Roll, Token, dice_outcomes, may_play, move, outcomes, with_cards
from monolab.odds.model.options import Hand, as_chance
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES, Rules, as_rules
from monolab.strategy import (
    Strategy,
    as_strategy,
    ask,
    flat_targets,
    situation,
    strategy_name,
    target_stops,
)

if TYPE_CHECKING:
    from monolab.drawing.primitives.picture import Picture


class RollDistribution(Mapping[int, sympy.Expr]):
    """The exact chance of each total of a roll, from 0 up. `doubles` is the chance of doubles."""

    def __init__(
        self, chances: Mapping[Roll, sympy.Expr], top: int, assumptions: tuple[str, ...]
    ) -> None:
        self.assumptions = assumptions
        self.doubles = _total(chance for roll, chance in chances.items() if roll.doubles)
        self._chances = {
            total: _total(chances.get(Roll(total, doubles), 0) for doubles in (False, True))
            for total in range(max(top, *(roll.total for roll in chances)) + 1)
        }

    def __getitem__(self, total: int) -> sympy.Expr:
        if not isinstance(total, numbers.Integral) or total not in self._chances:
            raise UnknownNameError(f"Totals run from 0 to {len(self) - 1}, not {shown(total)}.")
        return self._chances[total]

    def __iter__(self) -> Iterator[int]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def generating_function(self, x: sympy.Symbol | None = None) -> sympy.Expr:
        """The polynomial in which the coefficient of xⁿ is the chance of the total n."""
        if not isinstance(x, sympy.Symbol | None):
            raise BadValueError(f'x must be a symbol, such as sympy.Symbol("x"), not {shown(x)}.')
        x = sympy.Symbol("x") if x is None else x
        return sympy.Add(*(chance * x**total for total, chance in self.items()))

    @property
    def mean(self) -> sympy.Expr:
        return _total(total * chance for total, chance in self.items())

    @property
    def variance(self) -> sympy.Expr:
        return _total([*(total**2 * chance for total, chance in self.items()), -(self.mean**2)])

    def plot(self) -> "Picture":
        """A bar chart of the totals."""
        from monolab.drawing.charts.plots import bar_chart

        title = self.assumptions[0].removesuffix(".")
        return bar_chart(
            self, self.values(), title=title, x_label="Total", y_label="Chance", percent=True
        )

    def _rows(self) -> tuple[list[str], list[list[object]]]:
        if all(chance.is_number for chance in self.values()):
            rows = [[total, chance, percent(chance)] for total, chance in self.items()]
            return ["Total", "Exact chance", "Rounded"], rows
        return ["Total", "Exact chance"], [list(item) for item in self.items()]

    def __repr__(self) -> str:
        return "\n".join([text_table(*self._rows(), left=()), *self.assumptions])

    def _repr_html_(self) -> str:
        title, *rest = self.assumptions
        table = html_table(*self._rows(), left=())
        return f"<div><b>{escape(title.removesuffix('.'))}</b>{table}{html_note(*rest)}</div>"


def _total(terms: Iterable[Any]) -> sympy.Expr:
    return sympy.expand(sympy.Add(*terms))


def roll_distribution(
    *cards: int | str,
    rules: Rules | None = None,
    strategy: Strategy | None = None,
    position: Target | None = None,
    hand: Iterable[int] | None = None,
    supply: object = None,
) -> RollDistribution:
    """The distribution of a roll once Strategy Cards have changed it.

    - `cards`: each is a card of the deck, or "random". Several add up, as in the wild extension.
    - `strategy`: in place of `cards`, a card chosen after seeing the dice, by a player on
      `position` (left out, Go) who holds `hand`. With a `supply` and no hand, one of each kind.
    - `supply`: the chance that any of this happens. It may be a sympy Symbol.

    >>> roll_distribution()[7], roll_distribution(+2)[14], roll_distribution("random")[7]
    (1/6, 1/36, 19/144)
    >>> roll_distribution(-2, -2)[0]
    1/6
    """
    rules = as_rules(rules)
    if strategy is not None and not cards and hand is None and supply is None:
        raise BadValueError(
            "Say which cards the strategy chooses from: a hand, such as hand=[1, -2], or supply=1 "
            "for one of each kind."
        )
    supply = 1 if supply is None else supply
    share = (
        supply if isinstance(supply, sympy.Symbol) else sympy.Rational(as_chance("supply", supply))
    )
    if strategy is None:
        if position is not None or hand is not None:
            raise BadValueError(
                "position and hand matter only when a card is chosen. Add a strategy, such as "
                'strategy=ml.aim_for("orange").'
            )
        if share != 1 and not cards:
            raise BadValueError('supply cannot apply without a card. Name one, such as "random".')
        changed, notes = _with_fixed_cards(rules, cards)
    elif cards:
        raise BadValueError("Give either cards or a strategy that chooses one, not both.")
    else:
        token = _token(rules, 0 if position is None else position)
        held = rules.deck.full_hand if hand is None else _hand(rules, hand)
        changed, notes = _with_choice(rules, as_strategy("strategy", strategy), token, held)
    chances: dict[Roll, sympy.Expr] = defaultdict(int)
    for weight, rolls in (share, changed.items()), (1 - share, dice_outcomes(rules.dice)):
        for roll, chance in rolls:
            chances[roll] += weight * sympy.Rational(chance)
    if share != 1:
        notes.append(f"That happens with chance {share}; otherwise the roll is left alone.")
    notes.append(f"The dice are fair, with {described(rules.dice)}.")
    top = highest_total(rules.dice) + max(rules.deck.plays)
    return RollDistribution(chances, top, tuple(notes))


def _with_fixed_cards(
    rules: Rules, cards: Sequence[int | str]
) -> tuple[dict[Roll, Fraction], list[str]]:
    if len(cards) > rules.deck.size:
        raise TooLargeError(f"The deck has {rules.deck.size} cards, so name no more than that.")
    if not cards:
        return dict(dice_outcomes(rules.dice)), ["A roll with no card."]
    sums, names = {0: Fraction(1)}, []
    for card in cards:
        is_random = isinstance(card, str) and fold(card) == "random"
        options = (
            rules.deck.chances
            if is_random
            else {rules.deck.checked(card, ', or "random"'): Fraction(1)}
        )
        names.append("a random card" if is_random else signed(*options))
        grown: dict[int, Fraction] = defaultdict(Fraction)
        for (so_far, chance), (value, drawn) in itertools.product(sums.items(), options.items()):
            grown[so_far + value] += chance * drawn
        sums = grown
    changed: dict[Roll, Fraction] = defaultdict(Fraction)
    for roll, thrown in dice_outcomes(rules.dice):
        for total, chance in sums.items():
            changed[with_cards(roll, [total])] += thrown * chance
    notes = [f"A roll with {listed(names)}."]
    if "a random card" in names:
        notes.append("Each random card is drawn from a full deck.")
    if len(cards) > 1:
        notes.append("The cards add up, as in the wild extension. A total below 0 counts as 0.")
    return changed, notes


def _with_choice(
    rules: Rules, strategy: Strategy, token: Token, hand: Hand
) -> tuple[dict[Roll, Fraction], list[str]]:
    changed: dict[Roll, Fraction] = defaultdict(Fraction)
    for roll, thrown in dice_outcomes(rules.dice):
        asked = hand and may_play(rules, token, roll)
        card = ask(strategy, situation(rules, token, roll, hand)) if asked else None
        changed[with_cards(roll, [card] if card else [])] += thrown
    return changed, [
        f"A roll with a card chosen by {strategy_name(strategy)}.",
        f"The player is on {rules.board.labels[token.position]} and holds "
        f"{listed(map(signed, hand)) or 'no card'}.",
    ]


def _hand(rules: Rules, hand: object) -> Hand:
    if isinstance(hand, str) or not isinstance(hand, Iterable):
        raise BadValueError(f"hand must be a list of cards, such as [1, -2], not {shown(hand)}.")
    cards = Counter(map(rules.deck.checked, itertools.islice(hand, rules.deck.size + 1)))
    for card, copies in cards.items():
        if copies > (most := rules.deck.cards[card]):
            raise BadValueError(f"The deck has only {most} {signed(card)} cards.")
    return tuple(sorted(cards.elements()))


def _token(rules: Rules, position: Target, doubles: int = 0, tries: int = 0) -> Token:
    found = rules.board.find(position)
    if len(found) != 1:
        raise BadValueError(
            f"position must be one space, and {shown(position)} means {list(found)}. Give its "
            "number."
        )
    doubles = whole("doubles_so_far", doubles, 0, DOUBLES_TO_JAIL - 1)
    tries = whole("jail_tries", tries, 0, JAIL_TRIES - 1)
    if doubles if found[0] == rules.board.in_jail else tries:
        raise BadValueError("jail_tries applies only in jail, and doubles_so_far only out of it.")
    return Token(found[0], doubles, tries)


def chance_to_hit(
    targets: Target,
    position: Target = 0,
    hand: Iterable[int] = (),
    *,
    rules: Rules | None = None,
    doubles_so_far: int = 0,
    jail_tries: int = 0,
    final: bool = True,
) -> sympy.Rational:
    """The exact chance that the next roll can end on a target, with the best card of the hand.

    As in `landing_odds`, a roll ends where it finally leaves the token, after any Chance card. With
    `final=False` only the first stop counts, where the dice take it. Under the wild extension
    several cards may be played.

    >>> chance_to_hit("Illinois Avenue", "Go")
    1/96
    >>> chance_to_hit("orange", "Just Visiting"), chance_to_hit("orange", 10, final=False)
    (25/64, 7/18)
    """
    rules = as_rules(rules)
    token = _token(rules, position, doubles_so_far, jail_tries)
    return _best_chance(
        rules, token, _hand(rules, hand), targets, flag("final", final), wanted=True
    )


def chance_to_dodge(
    targets: Target,
    position: Target = 0,
    hand: Iterable[int] = (),
    *,
    rules: Rules | None = None,
    doubles_so_far: int = 0,
    jail_tries: int = 0,
    final: bool = True,
) -> sympy.Rational:
    """The exact chance that the next roll can miss every target. Options as for `chance_to_hit`.

    >>> chance_to_dodge("orange", 10), chance_to_dodge("orange", 10, hand=[1])
    (39/64, 31/36)
    """
    rules = as_rules(rules)
    token = _token(rules, position, doubles_so_far, jail_tries)
    return _best_chance(
        rules, token, _hand(rules, hand), targets, flag("final", final), wanted=False
    )


def _best_chance(
    rules: Rules, token: Token, hand: Hand, targets: Target, final: bool, wanted: bool
) -> sympy.Rational:
    named = flat_targets(targets)
    places = rules.board.find(named) if final else target_stops(rules.board, named)
    sums: set[int] = set()
    for card in hand:
        sums |= {card, *(card + other for other in sums if rules.extension == "wild")}

    def success(roll: Roll) -> Fraction:
        if not final:
            return Fraction((move(rules, token, roll).stop in places) == wanted)
        ends = outcomes(rules, token, roll)
        return Fraction(sum(e.chance for e in ends if (e.token.position in places) == wanted))

    chance = Fraction(0)
    for roll, thrown in dice_outcomes(rules.dice):
        changed = [with_cards(roll, [total]) for total in sums if may_play(rules, token, roll)]
        chance += thrown * max(map(success, [roll, *changed]))
    return sympy.Rational(chance)

"""The options of the landing model: which go together, and what each assumes."""

import numbers
import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias, get_args

from monolab._checks import fold, one_of, shown, suggestion, whole
from monolab._display import listed, signed
from monolab.deck import LEVY, StrategyDeck
from monolab.dice import described
from monolab.errors import BadValueError
from monolab.movement import Token, can_be_restored, released
from monolab.odds.model.symbols import is_symbol, is_sympy
from monolab.rules import JAIL_TRIES, Extension, Rules, as_rules, house_rules, starting_cards
from monolab.strategy import OneSided, Strategy, as_strategy, strategy_name

if TYPE_CHECKING:
    import sympy

MAX_FIRST_ROLLS = 10_000
MAX_DENOMINATOR = 10**20
GAME_ROLLS = 40
"""The length of a game with earned cards, unless another is given."""

Jail = Literal["pay", "stay"]
Per = Literal["roll", "turn"]
Chance: TypeAlias = "float | Fraction | str | sympy.Number"
"""A number from 0 to 1, which may be written as text such as "1/2"."""
Supply: TypeAlias = "Literal['earned'] | Chance | sympy.Symbol | None"

Hand = tuple[int, ...]


class ModelState(NamedTuple):
    """All that the model remembers between rolls. `hand` is empty unless there is a hand limit."""

    position: int
    doubles: int = 0
    tries: int = 0
    hand: Hand = ()

    @property
    def token(self) -> Token:
        return Token(self.position, self.doubles, self.tries)


@dataclass(frozen=True)
class Model:
    """Options that `checked_model` has accepted.

    `supply` is None when there is no strategy, or when the hand is in the state: under a hand
    limit, or with cards that are `earned` and have no limit.
    """

    rules: Rules
    jail: Jail = "pay"
    per: Per = "roll"
    strategy: Strategy | None = None
    supply: "Fraction | sympy.Symbol | None" = None
    countered: Fraction = Fraction(0)
    opponent: Strategy | None = None
    first_rolls: int | None = None
    earned: bool = False

    @property
    def symbol(self) -> "sympy.Symbol | None":
        return self.supply if is_symbol(self.supply) else None

    @property
    def deck(self) -> StrategyDeck:
        return self.rules.deck

    @property
    def holds_hand(self) -> bool:
        """Whether cards are kept from one roll to the next."""
        return self.earned or self.rules.hand_limit is not None

    @property
    def cards_dealt(self) -> int:
        return starting_cards(self.rules) if self.holds_hand else 0

    def ready(self, token: Token) -> Token:
        """The token as it is when the dice are thrown: out of jail, if the policy is to pay."""
        return released(self.rules, token) if self.jail == "pay" else token

    @property
    def assumptions(self) -> tuple[str, ...]:
        return (
            self.counting(),
            *self.jail_policy(),
            *self.card_play(),
            *self.opposition(),
            *self.draws(),
            *self.money_rules(),
        )

    @property
    def span(self) -> str:
        if self.first_rolls is None:
            return "in the long run"
        if self.first_rolls == 1:
            return "on the first roll"
        return f"over the first {self.first_rolls:,} rolls"

    @property
    def equipment(self) -> str:
        """The board, and the dice if they are not the usual ones."""
        name, dice = self.rules.board.name, self.rules.dice
        return name if dice == (6, 6) else f"{name}, dice of {described(dice)}"

    def counting(self) -> str:
        return (
            f"{self.equipment}: the share of {self.per}s that end on each space {self.span}, "
            f"for one token that starts on {self.rules.board.names[0]}."
        )

    def jail_policy(self) -> list[str]:
        if self.rules.board.jail is None:
            return []
        reroll = self.rules.reroll_after_jail
        if self.jail == "pay":
            unused = ", so the rule on rolling again after jail is never used" if reroll else ""
            return [f"In jail the player pays at once{unused}."]
        again = "; doubles that free the player roll again" if reroll else ""
        return [f"In jail the player tries for doubles, up to {JAIL_TRIES} times{again}."]

    def card_play(self) -> list[str]:
        if self.strategy is None:
            return ["The player plays no Strategy Cards."] if self.rules.strategy_deck else []
        played = f"Strategy Cards are played by {strategy_name(self.strategy)}."
        kinds = ", ".join(map(signed, self.deck.kinds))
        earning, is_levys = self.deck.earning, self.deck == LEVY
        if self.earned:
            source = " as in Levy's rules" if is_levys else ""
            held = f"Cards are earned{source}: {earning}, with no hand limit."
        elif self.supply is None:
            held = f"The hand holds at most {self.rules.hand_limit}: {earning}."
        elif self.supply == 1:
            held = f"The player has unlimited cards: {kinds} on every roll."
        else:
            held = (
                f"On each roll the player holds every kind of card ({kinds}) with chance "
                f"{_written(self.supply)}, and otherwise none."
            )
        if is_levys or not self.holds_hand:
            return [played, held]
        return [played, held, f"The deck has {self.deck.contents}."]

    def opposition(self) -> list[str]:
        safe = [signed(card) for card in self.deck.kinds if not can_be_restored(self.rules, card)]
        if safe and self.rules.extension == "restore" and (self.countered or self.opponent):
            return [*self._answers(), f"The deck has no answer to {listed(safe)}."]
        return self._answers()

    def _answers(self) -> list[str]:
        if self.opponent is not None:
            answer = "add a card" if self.rules.extension == "wild" else "restore a played card"
            return [
                f"One opponent with unlimited cards may then {answer}, by "
                f"{strategy_name(self.opponent)}."
            ]
        if self.countered:
            return [
                f"An opponent restores each played card with chance {_written(self.countered)}."
            ]
        if self.rules.extension:
            return ["The player plays at most one card on a roll, and no opponent plays any."]
        return []

    def draws(self) -> list[str]:
        if not self.rules.board.decks and not self.rules.strategy_deck:
            return []
        unused = "" if self.rules.board.jail is None else ", and no jail card is ever used"
        return [f"Every card is drawn from a full deck{unused}."]

    def money_rules(self) -> list[str]:
        """The house rules in force that are about money, and so leave every landing as it is."""
        sentences = house_rules(replace(self.rules, reroll_after_jail=False))
        return [f"{sentence.removesuffix('.')}, which moves no token." for sentence in sentences]


def _written(chance: "Fraction | sympy.Symbol") -> str:
    """1/2 and 1/3 as fractions, and 37/100 as 0.37."""
    if isinstance(chance, Fraction) and chance.denominator > 12:
        decimal = repr(float(chance))
        if Fraction(decimal) == chance:
            return decimal
    return str(chance)


def as_chance(name: str, value: object) -> Fraction:
    """A number from 0 to 1, exactly as it was written: 0.1 is 1/10."""
    chance = None
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        chance = Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, str | numbers.Number) or is_sympy(value, "Float"):
        text = "".join(str(value).split())
        if re.fullmatch(r"-?(\d{1,30}/0*[1-9]\d{0,30}|\d{0,30}\.?\d{1,30}(e-\d\d)?)", text):
            chance = Fraction(text)
    if chance is None or not 0 <= chance <= 1:
        raise BadValueError(
            f'{name} must be a chance from 0 to 1, such as 0.5 or "1/2", not {shown(value)}.'
        )
    if chance.denominator > MAX_DENOMINATOR:
        raise BadValueError(f"{name} has too many digits. Round it to 20 decimal places.")
    return chance


def checked_model(
    rules: Rules | None = None,
    *,
    jail: str = "pay",
    per: str = "roll",
    strategy: Strategy | None = None,
    supply: object = None,
    countered: object = 0,
    opponent: Strategy | None = None,
    first_rolls: int | None = None,
) -> Model:
    """The model that these arguments ask for. An option that cannot apply is refused.

    Unless a supply or a hand limit is named, a strategy plays the cards that it earns.
    """
    rules = as_rules(rules)
    policy: Jail = one_of("jail", jail, get_args(Jail))
    counted: Per = one_of("per", per, get_args(Per))
    restored = as_chance("countered", countered)
    if policy == "stay" and rules.board.jail is None:
        raise BadValueError('jail="stay" cannot apply: this board has no jail. Leave it out.')
    if first_rolls is not None:
        first_rolls = whole("first_rolls", first_rolls, 1, MAX_FIRST_ROLLS)
        if counted == "turn":
            raise BadValueError('first_rolls counts rolls, so it cannot go with per="turn".')
    if strategy is not None:
        strategy = as_strategy("strategy", strategy)
    elif supply is not None or restored:
        raise BadValueError(
            f"{'countered' if supply is None else 'supply'} cannot apply, because nobody plays a "
            'card. Add a strategy, such as strategy=ml.aim_for("orange").'
        )
    if opponent is not None:
        opponent = as_strategy("opponent", opponent, is_roller=False)
    if strategy is not None or opponent is not None:
        extension = _extension(rules, bool(restored), opponent)
        rules = replace(rules, strategy_deck=rules.deck, extension=extension)
    if strategy is None and opponent is not None and rules.extension == "restore":
        raise BadValueError(
            "opponent cannot apply, because nobody plays a card to restore. Add a strategy, such "
            'as strategy=ml.aim_for("orange"), or use extension="wild".'
        )
    if rules.hand_limit is not None and supply is not None:
        raise BadValueError(
            "supply and hand_limit are two ways to say which cards the player holds. Keep one."
        )
    model = Model(rules, policy, counted, strategy, None, restored, opponent, first_rolls)
    if strategy is None or rules.hand_limit is not None:
        return model
    return with_supply(model, supply)


def is_earned(supply: object) -> bool:
    """Whether a `supply` argument means earned cards, as it does when it is left out."""
    return supply is None or (isinstance(supply, str) and fold(supply) == "earned")


def with_supply(model: Model, supply: object) -> Model:
    """The model with another `supply` argument, checked."""
    if is_earned(supply):
        if model.per == "turn":
            raise BadValueError(
                'Earned cards are followed for a number of rolls, so per="turn" needs other cards. '
                "Name them: supply=1 for unlimited cards, or a hand limit."
            )
        return replace(model, supply=None, earned=True, first_rolls=model.first_rolls or GAME_ROLLS)
    if is_symbol(supply):
        return replace(model, supply=supply, earned=False)
    if isinstance(supply, str) and not any(map(str.isdigit, supply)):
        raise BadValueError(
            'supply must be "earned", or a chance from 0 to 1 such as 0.5, not '
            f"{shown(supply)}.{suggestion(supply, ['earned'])}"
        )
    return replace(model, supply=as_chance("supply", supply), earned=False)


def _extension(rules: Rules, countered: bool, opponent: Strategy | None) -> Extension | None:
    if countered and opponent is not None:
        raise BadValueError(
            "countered and opponent are two ways to say when an opponent plays. Keep one."
        )
    if countered and rules.extension == "wild":
        raise BadValueError(
            'countered needs extension="restore", and these rules have "wild". Change the '
            "extension, or leave out countered."
        )
    if countered:
        return "restore"
    if opponent is None:
        return rules.extension
    needed = opponent.extension if isinstance(opponent, OneSided) else None
    if needed and rules.extension not in (None, needed):
        raise BadValueError(
            f'{opponent!r} was worked out for extension="{needed}", and these rules have '
            f'"{rules.extension}". Work it out again with these rules.'
        )
    return rules.extension or needed or "wild"

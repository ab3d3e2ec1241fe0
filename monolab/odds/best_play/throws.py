"""Looking a situation up in the tables of a strategy that was worked out for one board."""

from monolab._display import listed, signed
from monolab.errors import BadValueError
from monolab.movement import Roll, Token, dice_outcomes, every_token
from monolab.rules import Rules
from monolab.strategy import Situation


class Throws:
    """The number of each token and each roll. `owner` is the strategy's name, for errors."""

    def __init__(self, rules: Rules, owner: str) -> None:
        self._rules, self._owner = rules, owner
        self.tokens = {token: n for n, token in enumerate(every_token(rules.board))}
        self.rolls = {roll: n for n, (roll, _) in enumerate(dice_outcomes(rules.dice))}

    def check(self, rules: Rules) -> None:
        """Refuse another board, other dice or other kinds of card."""
        board, dice = self._rules.board, self._rules.dice
        if (rules.board is not board and rules.board != board) or rules.dice != dice:
            raise BadValueError(
                f"{self._owner} was worked out for the board {board.name!r} with dice {dice}, and "
                f"this is another board or other dice. Work it out again with {rules}."
            )
        if rules.deck.kinds != (kinds := self._rules.deck.kinds):
            raise BadValueError(
                f"{self._owner} was worked out for the cards {listed(map(signed, kinds))}, and "
                f"this deck has others. Work it out again with {rules}."
            )

    def find(self, asked: Situation) -> tuple[int, int]:
        token = self.tokens.get(Token(asked.position, asked.doubles_so_far, asked.jail_tries))
        roll = self.rolls.get(Roll(asked.roll, asked.doubles))
        if token is None or roll is None:
            raise BadValueError(f"{asked} cannot happen. Check its position, roll and doubles.")
        return token, roll

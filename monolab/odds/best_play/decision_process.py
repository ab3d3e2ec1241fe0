"""The landing model with the strategy left open: every card that could go on every roll."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import combinations_with_replacement, product

import numpy as np
from scipy import sparse

from monolab.errors import BadValueError, TooLargeError
from monolab.markov.decisions import Decisions
from monolab.markov.floats import long_run_floats
from monolab.movement import Roll, Token, may_play
from monolab.odds.model.limits import size_of
from monolab.odds.model.options import FULL_HAND, PLAYS, Hand, Model, checked_model
from monolab.odds.model.stepper import Stepper
from monolab.odds.model.transitions import branches
from monolab.rules import DOUBLES_TO_JAIL, JAIL_TRIES, Rules
from monolab.strategy import Strategy


def open_model(
    rules: Rules | None, jail: str, supply: object, countered: object, opponent: Strategy | None
) -> Model:
    """The model of these options, for a strategy that is still to be found."""
    model = checked_model(
        rules,
        jail=jail,
        strategy=lambda _: None,
        supply=supply,
        countered=countered,
        opponent=opponent,
    )
    if model.symbol is not None:
        raise BadValueError("Best play changes with the supply. Give it as a number, such as 0.5.")
    return replace(model, strategy=None)


def check_size(model: Model, most: int, alternative: str) -> None:
    """Refuse a model that is too large, naming the highest hand limit that is not."""
    if size_of(model) > most:
        fits = [
            limit
            for limit in range(1, model.rules.hand_limit or 0)
            if size_of(replace(model, rules=replace(model.rules, hand_limit=limit))) <= most
        ]
        smaller = f"hand_limit={fits[-1]}" if fits else "a supply in place of a hand limit"
        raise TooLargeError(
            f"This model counts as {size_of(model):,} states, and the limit here is {most:,}. "
            f"Use {smaller if model.rules.hand_limit else 'dice with fewer sides'}{alternative}."
        )


class DecisionProcess:
    """A model as a decision problem.

    A state is a token, as it is when the dice are thrown, and a hand. A question adds the roll. An
    option is a token, a roll, a play and the hand that is kept, so arrays of options have `shape`.
    Tokens in jail are listed even if the model pays at once: a strategy may meet them in a game.
    """

    def __init__(self, model: Model) -> None:
        self.model, board = model, model.rules.board
        self.stepper = Stepper(replace(model, jail="stay"))
        self.tokens = [Token(*pair) for pair in product(range(board.size), range(DOUBLES_TO_JAIL))]
        if board.in_jail is not None:
            self.tokens += [Token(board.in_jail, 0, tries) for tries in range(JAIL_TRIES)]
        self.rolls = [roll for roll, _ in self.stepper.rolls]
        ways = np.array([ways for _, ways in self.stepper.rolls])
        self.roll_chances = ways / ways.sum()
        self.hands: list[Hand] = [
            hand
            for size in range((model.rules.hand_limit or 0) + 1)
            for hand in combinations_with_replacement(FULL_HAND, size)
        ]
        self.shape = len(self.tokens), len(self.rolls), len(PLAYS), len(self.hands)
        self.allowed = np.zeros(self.shape[:3], dtype=bool)
        self.allowed.flat[[row for row, *_ in self.plays()]] = True
        self.landings, moves = self._moves()
        self.problem = Decisions(*self._questions(), moves)
        self.start = np.zeros(moves.shape[1])
        self.start[: len(self.hands)] = self._draws(1).toarray()[0]

    def plays(self) -> Iterator[tuple[int, Token, Roll, int]]:
        """Each play that the rules allow, after its row number."""
        for row, (token, roll, card) in enumerate(product(self.tokens, self.rolls, PLAYS)):
            if not card or may_play(self.model.rules, token, roll):
                yield row, token, roll, card

    def _moves(self) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The chances from each play to each place, and from each option to each state."""
        number = {token: n for n, token in enumerate(self.tokens)}
        number = {token: number[self.model.ready(token)] for token in self.tokens}
        rows, landings, walks = self.allowed.size, [], defaultdict(list)
        for row, token, roll, card in self.plays():
            for end, salaries, weight in self.stepper.ends(token, roll, card):
                chance = weight / self.stepper.ends_scale
                landings.append((row, end.position, chance))
                walks[salaries].append((row, number[end], chance))
        parts = (
            sparse.kron(_matrix(steps, rows, len(self.tokens)), self._draws(salaries), "csr")
            for salaries, steps in walks.items()
        )
        return _matrix(landings, rows, len(self.model.rules.board.names)), sum(parts, next(parts))

    def _draws(self, salaries: int) -> sparse.csr_array:
        """The chances from each hand that is kept to each hand after the salaries."""
        number = {hand: n for n, hand in enumerate(self.hands)}
        entries = [
            (n, number[after], weight / self.stepper.hand_scale)
            for hand, n in number.items()
            for after, weight in self.stepper.hands_after(hand, 0, salaries).items()
        ]
        return _matrix(entries, len(number), len(number))

    def _questions(self) -> tuple[sparse.csr_array, np.ndarray]:
        tokens, _, _, hands = self.shape
        if self.model.supply is None:
            held, shares = self.hands, np.eye(hands)
        else:
            cases, total = branches(self.model)
            held = [case.hand or () for case in cases]
            shares = np.array([[case.share / total for case in cases]])
        kept = np.array([[self._kept(hand, card) for card in PLAYS] for hand in held])
        rows = np.arange(self.allowed.size).reshape(tokens, -1, 1, len(PLAYS))
        options = np.where(self.allowed[:, :, None] & (kept >= 0), rows * hands + kept, -1)
        one_token = sparse.csr_array(np.kron(self.roll_chances, shares))
        asks = sparse.csr_array(sparse.block_diag([one_token] * tokens))
        return asks, options.reshape(-1, len(PLAYS)).T.copy()

    def _kept(self, hand: Hand, card: int) -> int:
        """The number of the hand that a play leaves, or −1 if the card is not held."""
        if card and card not in hand:
            return -1
        (kept,) = self.stepper.hands_after(hand, card, 0)
        return self.hands.index(kept)

    def for_options(self, rewards: np.ndarray) -> np.ndarray:
        """The reward of each option, from that of each play."""
        return np.repeat(rewards, len(self.hands))

    def long_run(self, policy: np.ndarray) -> np.ndarray:
        """The share of rolls that start in each state, in a game that begins on Go."""
        return long_run_floats(self.problem.chain(policy), self.start)

    @cached_property
    def without_cards(self) -> np.ndarray:
        """The share of rolls that have each play, if the play is always "no card"."""
        starts = self.long_run(self.problem.options[0]).reshape(len(self.tokens), -1)
        shares = np.zeros(self.allowed.shape)
        shares[:, :, 0] = np.outer(starts.sum(axis=1), self.roll_chances)
        return shares.ravel()


def _matrix(entries: list[tuple[int, int, float]], height: int, width: int) -> sparse.csr_array:
    rows, columns, chances = zip(*entries, strict=True)
    places = np.array([rows, columns], dtype=np.int32)
    return sparse.csr_array((chances, tuple(places)), shape=(height, width))

"""An instant estimate of who will win."""

from dataclasses import replace

from monolab._display import estimated, listed, minus
from monolab.board import edition
from monolab.coach.estimate.features import MEANINGS, features
from monolab.coach.estimate.public_state import PublicState
from monolab.coach.estimate.scoring import USUAL
from monolab.coach.estimate.settling import blindfolded, chances_in, settled
from monolab.coach.results import ByPlayer, Report, Rows, classic_game
from monolab.deck import LEVY
from monolab.games.classic import Game
from monolab.games.classic.position import Position
from monolab.rules import house_rules

FITTED_ON = (
    "Its weights were fitted on games among the simpler built-in bots, so it supposes that "
    "everyone plays about as well as they do."
)
_RICHEST_START = 2
"""In the games that it was fitted on, nobody had more than this many times the starting cash
while most of the deeds were unsold."""


class Evaluation(Report, ByPlayer):
    """Each player's estimated chance of winning, by name or by seat.

    `chances` has them in seat order. `caveats` says how this game differs from those that the
    estimate was fitted on, and `explain()` shows the working.
    """

    def __init__(self, position: Position) -> None:
        ByPlayer.__init__(self, position.players, chances_in(position))
        self.chances, self._position = self._figures, position.copy()
        if position.question == "over":
            self.caveats: tuple[str, ...] = ()
            self.assumptions = ("The game is over.",)
        else:
            self.caveats = caveats(position)
            source = "An estimate from what the whole table can see."
            self.assumptions = (source, FITTED_ON, *self.caveats)

    def explain(self) -> Report:
        """What each measure adds to each player's score, against the mean of the players."""
        return _Working(settled(blindfolded(self._position)))

    def _table(self) -> Rows:
        return ["Player", "Chance of winning"], [[name, estimated(p)] for name, p in self.items()]


class _Working(Report):
    def __init__(self, game: Game) -> None:
        self._game = game
        self.assumptions = (
            "Each figure is a measure times its weight, less the mean of the players.",
            "A player whose score is 1 higher is 2.7 times as likely to win.",
            "It is for the next roll, once any open question is settled in the usual way.",
        )

    def _table(self) -> Rows:
        game = self._game
        if game.over:
            return ["Result"], [[game.prompt]]
        state = PublicState.seen_in(game)
        by_measure = zip(*features(state), strict=True)
        rows = []
        for meaning, weight, values in zip(
            MEANINGS.values(), USUAL.weights(state), by_measure, strict=True
        ):
            if weight:
                rows.append([meaning, *_against_mean([weight * value for value in values])])
        chances = USUAL.chances(state)
        rows.append(["Score", *_against_mean(USUAL.scores(state))])
        rows.append(["Chance of winning", *(estimated(chances[seat]) for seat in state.seats)])
        return ["Measure", *(game.players[seat] for seat in state.seats)], rows


def _against_mean(values: list[float]) -> list[str]:
    mean = sum(values) / len(values)
    return [minus(f"{value - mean:+z.2f}") for value in values]


def evaluate(game: Game) -> Evaluation:
    """Each player's chance of winning, estimated at once from what the whole table can see.

    It weighs fourteen measures, such as net worth, the rent to expect and the risk of ruin.
    `win_chances` is slower, and measures the same thing by playing the game out.

    >>> game = Game(["Ada", "Ben"], position={"owners": {"orange": "Ada"}})
    >>> evaluate(game)["Ada"] > 0.8
    True
    """
    return Evaluation(classic_game(game, "evaluate").position)


def caveats(position: Position) -> tuple[str, ...]:
    """How this game lies outside those that the weights were fitted on, if it does."""
    rules, board = position.rules, position.board
    fitted_on = edition("us")
    layout = replace(board, dice=fitted_on.dice, strategy_deck=fitted_on.strategy_deck)
    differences = {
        f"the board “{board.name}”": layout not in (fitted_on, edition("uk")),
        "these dice": rules.dice != fitted_on.dice,
        "this deck": bool(rules.strategy_deck) and rules.deck != LEVY,
        "house rules": bool(house_rules(rules)),
        f"the {rules.extension} extension": rules.extension is not None,
        "a hand limit": rules.hand_limit is not None,
    }
    unusual = [difference for difference, applies in differences.items() if applies]
    owned = sum(map(len, position.deeds))
    is_early = 2 * owned < sum(map(len, board.groups.values()))
    if is_early and max(position.cash) > _RICHEST_START * board.start_cash:
        unusual.append("so much cash so early")
    if not unusual:
        return ()
    return (f"The estimate was not fitted on games with {listed(unusual)}, so trust it less.",)

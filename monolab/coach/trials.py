"""Trying a choice out against several kinds of opponent, so that no one bot's habit decides."""

from typing import NamedTuple

from monolab.board import Space
from monolab.coach.choices import Plan
from monolab.coach.estimate.settling import chances_in
from monolab.coach.expert import ExpertBot
from monolab.games.bots import run_bots
from monolab.games.classic import Bot, CautiousBot, Game, StrongBot
from monolab.games.classic import actions as a
from monolab.games.classic.position import Proposal
from monolab.games.classic.view import PlayerView

TURNS_AHEAD = 20
"""Bots play each trial on for this many turns."""
_EARLY_ROUNDS = (1, 3)
"""The instant estimate judges a trial after these rounds, and at its end. An early look has little
luck in it, and a late one little of the estimate's own error."""
_LAST_ROUNDS = 8
"""The bots price a group by rents that a game so near its end would never pay."""


class _NoTrades(Bot):
    def propose(self, view: PlayerView) -> None:
        return None

    def accept(self, view: PlayerView, proposal: Proposal) -> bool:
        return False

    def bargain(self, view: PlayerView) -> None:
        return None

    def may_speak(self, rules: object) -> bool:
        return False


class _Trader(Bot):
    def propose(self, view: PlayerView) -> a.Trade | None:
        is_late = view.rounds is not None and view.rounds - view.position.round < _LAST_ROUNDS
        return None if is_late else super().propose(view)


class _StrongTrader(_Trader, StrongBot):
    pass


class _Bold(_NoTrades, StrongBot):
    pass


class _Wary(_NoTrades, CautiousBot):
    pass


class _PlainBidder(ExpertBot):
    def bid_limit(self, view: PlayerView, space: Space) -> float:
        return self.own_limit(view, space)


class Opponent(NamedTuple):
    """One bot `answers` the choice, in an auction or a trade, and another `plays` on."""

    answers: Bot
    plays: Bot


OPPONENTS = (
    Opponent(Bot(), _Trader()),
    Opponent(CautiousBot(), _Wary()),
    Opponent(StrongBot(), _StrongTrader()),
    Opponent(ExpertBot(), _Bold()),
)
_ADVISED = Opponent(_PlainBidder(), _Bold())
"""Whoever is advised makes no later trade, so the advice counts on none."""


def line(game: Game, plan: Plan, opponent: Opponent) -> Plan:
    """A plan, and the bids and answers that settle it. No dice or hand has a part in those."""
    seat, question, found = game.position.to_act, game.question, list(plan)
    is_open = question in ("roll", "manage", "buy", "bid") and plan[0] not in (a.ROLL, a.DONE)
    if not (is_open or isinstance(plan[0], a.Trade)):
        return found
    game = game.view().sample(0)
    for action in plan:
        game.play(action)
    while game.question in (("buy", "bid", "place", "trade", "lift") if is_open else ("trade",)):
        bot = (_ADVISED if game.to_act == seat else opponent).answers
        found.append(bot.choose(game.view()))
        game.play(found[-1])
    # The bot must not add moves of its own, which the choice to roll at once would not get.
    if question in ("roll", "manage"):
        found.append(a.ROLL if question == "roll" else a.DONE)
    return found


class Outcome(NamedTuple):
    """The `chance` of winning, and the player's `share` of everyone's net worth."""

    chance: float
    share: float


def trial(sample: Game, steps: Plan, opponent: Opponent) -> Outcome:
    """How a `line` turns out on one sample's dice: the mean of each look at the game."""
    game, seat = Game.from_position(sample.position), sample.position.to_act
    for action in steps:
        game.play(action)
    bots = [opponent.plays] * len(game.players)
    bots[seat] = _ADVISED.plays
    playing = sample.position.playing.count(True)
    stops = sorted({TURNS_AHEAD, *(min(TURNS_AHEAD, n * playing) for n in _EARLY_ROUNDS)})
    chance = share = 0.0
    for turns in stops:
        run_bots(game, bots, until_turn=sample.turn + turns)
        worths = [game.position.worth(player) for player in range(len(bots))]
        chance += chances_in(game.position)[seat]
        share += worths[seat] / max(1, sum(worths))
    return Outcome(chance / len(stops), share / len(stops))

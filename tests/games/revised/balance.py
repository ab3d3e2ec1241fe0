"""Plays seeded games and sums up their balance, for the tests and for the benchmark."""

import statistics
from collections import Counter
from types import SimpleNamespace

from monolab.games.revised import Improve, RevisedGame, Roll


def survey(bots, games, rules=None):
    count, tally, wins, rounds = len(bots), Counter(), Counter(), []
    for seed in range(games):
        game = RevisedGame([f"Bot {n}" for n in range(count)], rules, seed=seed)
        _watch(game, [bot() for bot in bots], tally)
        wins.update({seat: 1 / len(game.winners) for seat in game.winners})
        rounds.append(game.round)
        tally.update(turns=game.turn, emptied=game.bank == 0)
    return SimpleNamespace(
        turns=tally["turns"],
        emptied=tally["emptied"] / games,
        median_rounds=statistics.median(rounds),
        most_rounds=max(rounds),
        quartiles=statistics.quantiles(rounds),
        seat_shares=[wins[seat] / games for seat in range(count)],
        seat_gap=max(abs(wins[seat] / games - 1 / count) for seat in range(count)),
        ever_jailed=tally["ever_jailed"] / games / count,
        turns_jailed=tally["turns_jailed"] / tally["turns"],
        paid_back=tally["paid_back"] / max(1, tally["early"]),
    )


def _watch(game, bots, tally):
    """Play to the end. An improvement is credited with the extra debt that it really repaid."""
    views = [game.uncut_view(seat) for seat in range(len(bots))]
    jailed, improvements = set(), []
    while not game.over:
        seat = game.to_act
        action, before = bots[seat].choose(views[seat]), game.accounts[seat]
        game.play(action)
        after = game.accounts[seat]
        jailed.update(n for n, account in enumerate(game.accounts) if account.jailed_for_debt)
        if isinstance(action, Improve):
            name = game.rules.deeds[action.deed].name
            old, new = before.holding(name), after.holding(name)
            made = {"seat": seat, "turn": game.turn, "owing": new.spent - old.spent}
            improvements.append(SimpleNamespace(old=old, new=new, **made))
        elif isinstance(action, Roll):
            tally["turns_jailed"] += before.jailed_for_debt
            dice = {throw.name: throw.die for throw in after.throws}
            income = sum(throw.paid for throw in after.throws)
            useful = min(1, before.debt / income) if income else 1
            for made in improvements:
                if made.seat == seat and made.owing > 0 and (die := dice.get(made.new.name)):
                    old, new = (h.income * (die <= h.rating) for h in (made.old, made.new))
                    made.owing -= useful * (new - old)
    early = [made for made in improvements if 2 * made.turn <= game.turn]
    paid_back = sum(made.owing <= 0 for made in early)
    tally.update(ever_jailed=len(jailed), early=len(early), paid_back=paid_back)

"""The balance of Monopoly Revised: python -m tests.benchmarks.bench_revised [games] [file.toml]

The figures come from seeded games, so they are the same on every machine. Only the speed varies.
"""

import sys
import time

from monolab.games.revised import AlwaysBidsBot, NeverBidsBot, SensibleBot, load_settings
from monolab.games.tournaments import tournament
from tests.benchmarks.harness import report
from tests.games.revised.balance import survey


def main(games=2000, path=None):
    games, rules = int(games), load_settings(path)
    for count in range(2, 7):
        print(f"{count} sensible bots, {games:,} games")
        start = time.process_time()
        found = survey([SensibleBot] * count, games, rules)
        speed = found.turns / (time.process_time() - start)
        report("  ended by an empty bank", 100 * found.emptied, "%", at_least=100)
        report("  median length", found.median_rounds, "rounds", at_least=10)
        report("  median length", found.median_rounds, "rounds", at_most=25)
        report("  longest game", found.most_rounds, "rounds")
        report("  furthest seat from its fair share", 100 * found.seat_gap, "points", at_most=5)
        report("  players ever jailed for debt", 100 * found.ever_jailed, "%", at_most=50)
        report("  turns begun in jail for debt", 100 * found.turns_jailed, "%")
        report("  early improvements that paid back", 100 * found.paid_back, "%", at_least=50)
        report("  speed, with this survey's bookkeeping", speed, "turns/s")
        idle = survey([NeverBidsBot] * count, games // 10, rules)
        report("  nobody bids: ended by an empty bank", 100 * idle.emptied, "%", at_least=100)
        report("  nobody bids: median length", idle.median_rounds, "rounds")
    for rival in (NeverBidsBot, AlwaysBidsBot):
        won = tournament([SensibleBot, rival], games, seed=1, rules=rules, progress=False)[0]
        report(f"SensibleBot against {rival.__name__}: wins", 100 * won.rate, "%")
        report("  low end of the 95% interval", 100 * won.low, "%", at_least=50)


if __name__ == "__main__":
    main(*sys.argv[1:])

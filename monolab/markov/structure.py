"""What a chain's arrows decide, whatever the chances on them. States are 0 to n − 1."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from monolab.markov.long_run import links, reachable


def period_of(steps: sparse.csr_array, states: list[int]) -> int:
    """The greatest common divisor of the lengths of a closed class's cycles."""
    if len(states) == 1:
        return 1
    inside = steps[states][:, states]
    depth = csgraph.dijkstra(inside, indices=0, unweighted=True).astype(int)
    sources, targets = inside.nonzero()
    return int(np.gcd.reduce(depth[sources] + 1 - depth[targets]))


def prospects(
    rows: Sequence[Mapping[int, Any]], goal: set[int], traps: set[int]
) -> tuple[set[int], set[int]]:
    """The states that may reach the goal before a trap, and those that surely will."""
    stopped = goal | traps
    back = links([{} if n in stopped else row for n, row in enumerate(rows)]).T.tocsr()
    hopeful = reachable(back, goal)
    at_risk = ~hopeful if hopeful.all() else reachable(back, np.flatnonzero(~hopeful))
    return set(np.flatnonzero(hopeful).tolist()), set(np.flatnonzero(~at_risk).tolist())

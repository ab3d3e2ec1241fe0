"""Seeds. Everyone gets different dice, unless MONOLAB_SEED fixes them for tests and outputs."""

import itertools
import os
import secrets

from monolab._checks import whole
from monolab.errors import BadValueError

MAX_SEED = 2**63 - 1

_handed_out = itertools.count()


def as_seed(seed: object = None) -> int:
    """A `seed` argument, checked. None gives a new seed on every call.

    With MONOLAB_SEED set, those new seeds are the same series in every process.
    """
    if seed is not None:
        return whole("seed", seed, 0, MAX_SEED)
    fixed = os.environ.get("MONOLAB_SEED", "").strip()
    if not fixed:
        return secrets.randbelow(10**9)
    if not (fixed.isascii() and fixed.isdigit() and len(fixed) <= 9):
        raise BadValueError("MONOLAB_SEED must be a whole number of at most 9 digits. Unset it.")
    return int(fixed) * 1000 + next(_handed_out)

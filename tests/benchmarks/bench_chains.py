"""Waiting times, and `Chain` beside sympy.stats, on the 120-state chain for jail="stay"."""

import signal
from functools import partial

import sympy
from sympy.stats import DiscreteMarkovChain, E, P

import monolab as ml
from monolab.markov.chain import chain_of
from monolab.markov.kernel import Kernel
from monolab.odds.model import stepper
from tests.benchmarks.harness import report, seconds

PATIENCE = 30
"""sympy is stopped when it has had this many times as long as we needed."""


class OutOfTimeError(BaseException):
    pass


def give_up(*_):
    raise OutOfTimeError


def waiting(target, **options):
    stepper._shared_stepper.cache_clear()
    wait = ml.time_to_reach(target, **options)
    return wait.mean, wait.variance, wait.within(10)


def waiting_times():
    aim = ml.aim_for("orange")
    for what, job in {
        "Boardwalk": partial(waiting, "Boardwalk", jail="stay"),
        "orange, with cards": partial(waiting, "orange", strategy=aim, supply=1),
        "every orange street": partial(waiting, "orange", every=True),
        "every railroad": partial(waiting, "railroad", every=True),
    }.items():
        report(f"Wait for {what}, from cold", seconds(job), "s", at_most=0.5)


def race(what, chain, ours, theirs):
    """Each side starts from a chain that has worked out nothing yet."""
    kernel = chain._kernel
    taken = seconds(lambda: ours(chain_of(Kernel(kernel.space, kernel.rows))), 5)
    rival = DiscreteMarkovChain("X", trans_probs=chain.matrix)
    allowed = max(PATIENCE * taken, 1)
    signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, allowed)
    try:
        ratio, unit = seconds(lambda: theirs(rival), 1) / taken, "times"
    except OutOfTimeError:
        ratio, unit = allowed / taken, "or more"
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    report(f"{what}, in {1000 * taken:,.1f} ms, against sympy.stats", ratio, unit, at_least=20)


def against_sympy():
    chain = ml.landing_odds(jail="stay").chain
    go, last = chain.states[0], chain.states[-1]
    rows = chain.matrix
    rows[-1, :] = sympy.eye(len(chain))[-1, :]
    absorbing = ml.Chain(rows)
    for what, each, ours, theirs in [
        ("stationary", chain, ml.Chain.stationary, lambda x: x.stationary_distribution()),
        ("limit", chain, ml.Chain.limit, lambda x: x.limiting_distribution),
        ("classes", chain, lambda c: (c.classes, c.period), lambda x: x.communication_classes()),
        ("is_irreducible", chain, lambda c: c.is_irreducible, lambda x: x.is_ergodic()),
        (
            "distribution",
            chain,
            lambda c: c.distribution(go, 10)[last],
            lambda x: P(sympy.Eq(x[10], 119), sympy.Eq(x[0], 0)),
        ),
        (
            "path_chance",
            chain,
            lambda c: c.path_chance([go, c.states[9], c.states[30]]),
            lambda x: P(sympy.Eq(x[2], 30) & sympy.Eq(x[1], 9), sympy.Eq(x[0], 0)),
        ),
        (
            "expected_rewards",
            chain,
            lambda c: c.expected_rewards(range(len(c)), 3),
            lambda x: E(x[3], sympy.Eq(x[0], 0)),
        ),
        ("fundamental_matrix Z", chain, ml.Chain.fundamental_matrix, sympy_fundamental),
        ("fundamental_matrix N", absorbing, ml.Chain.fundamental_matrix, sympy_fundamental),
        (
            "absorption_chances",
            absorbing,
            lambda c: c.absorption_chances(0),
            lambda x: x.absorbing_probabilities(),
        ),
    ]:
        race(what, each, ours, theirs)
    report("eigenvalues", seconds(chain.eigenvalues), "s")
    report("mixing_time", seconds(chain.mixing_time), "s")


sympy_fundamental = DiscreteMarkovChain.fundamental_matrix


if __name__ == "__main__":
    waiting_times()
    against_sympy()

"""Markov chains, solved exactly. Nothing here knows about Monopoly."""

from monolab.markov.chain import Chain

__all__ = ["Chain"]

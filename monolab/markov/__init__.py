"""Markov chains, solved exactly. Nothing here knows about Monopoly."""

"""Simulation: throwing the dice and drawing the cards, for thousands of tokens at once."""

from monolab.odds.simulation.result import Simulation
from monolab.odds.simulation.run import simulate

__all__ = ["Simulation", "simulate"]

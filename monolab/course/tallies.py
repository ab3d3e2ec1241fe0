"""A class's dice rolls, from a spreadsheet."""

from monolab.classwork.tables.tallies.reading import read_tally

__all__ = ["read_tally"]

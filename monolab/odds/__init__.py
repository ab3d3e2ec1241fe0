"""The landing model and what follows from it: comparisons, best play, rent and simulation."""

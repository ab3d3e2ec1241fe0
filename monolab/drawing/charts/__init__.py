"""Charts of numbers, chains and strategies."""

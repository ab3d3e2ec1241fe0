"""The landing model: its options, one roll of it, its chain and its solution."""

"""How long a token takes to reach a place."""

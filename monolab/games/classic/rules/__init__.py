"""The rules of the classic game and the Strategy Deck, as functions of a position."""

"""Games, and the machinery that they share. `base` says how a game plugs into it."""

from monolab.games.bots import run_bots
from monolab.games.loading import game_from_json, load_game
from monolab.games.tournaments import tournament

__all__ = ["game_from_json", "load_game", "run_bots", "tournament"]

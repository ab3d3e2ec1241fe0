"""Where a game stands, as plain data, to compare with what a release reached."""

import hashlib
import json

POSITION = {
    "classic": "round turn over to_act winners cash positions owners houses mortgaged bankrupt "
    "hand_sizes jail_cards question",
    "revised": "round turn over to_act winners bank price_level points",
}


def reached(game):
    """Where a game stands, with a digest of who paid what on the way there."""
    position = {name: getattr(game, name) for name in POSITION[game.kind].split()}
    if game.kind == "classic":
        position["hands"] = [game.view(name).hand for name in game.players]
    details = ("kind", "player", "to", "amount")
    events = [[getattr(event, name, None) for name in details] for event in game.events]
    position["events"] = hashlib.sha256(json.dumps(events, default=str).encode()).hexdigest()
    return json.loads(json.dumps(position, default=_plain))


def _plain(value):
    return sorted(value) if isinstance(value, frozenset | set) else str(value)

"""What a release offers, as plain data. Only public names are used to find it out."""

import hashlib
import inspect
import json

import sympy

import monolab as ml
from monolab import course, games
from monolab.games import classic, revised

POSITION = {
    "classic": "round turn over to_act winners cash positions owners houses mortgaged bankrupt "
    "hand_sizes jail_cards question",
    "revised": "round turn over to_act winners bank price_level points",
}


def public_objects():
    """The public modules, and one of each kind of result that their functions return."""
    rules = ml.Rules("teaching")
    aim = ml.aim_for(3)
    odds = ml.landing_odds(rules)
    aimed = ml.landing_odds(rules, strategy=aim, supply=sympy.Symbol("p"))
    chain = ml.Chain({"a": {"b": 1}, "b": {"a": 1}})
    game, boardless = ml.Game(["Ada", "Ben"], seed=1), ml.RevisedGame(["Ada", "Ben"], seed=1)
    standings = ml.tournament([ml.Bot(), ml.RandomBot()], games=2, seed=1, rounds=2)
    return {
        "monolab": ml,
        "monolab.course": course,
        "monolab.games": games,
        "monolab.games.classic": classic,
        "monolab.games.revised": revised,
        "rules": rules,
        "board": rules.board,
        "space": rules.board.spaces[1],
        "odds": odds,
        "comparison": ml.compare(odds, aimed.at(1)),
        "roll distribution": ml.roll_distribution(),
        "best strategy": ml.best_strategy(3, rules),
        "envelope": ml.envelope(rules),
        "rent": ml.expected_rent(),
        "simulation": ml.simulate(rules, rolls=10_000, seed=1),
        "picture": odds.plot(),
        "chain": chain,
        "distribution": chain.stationary(),
        "game": game,
        "view": game.view(),
        "revised game": boardless,
        "revised view": boardless.view(),
        "revised account": boardless.accounts[0],
        "standings": standings,
        "win rate": standings["Bot"],
    }


def members(thing):
    """Each public name of an object, with its parameters if it can be called."""
    names = getattr(thing, "__all__", None) or [name for name in dir(thing) if name[0] != "_"]
    return {name: parameters(_member(thing, name)) for name in names}


def _member(thing, name):
    """A property is not computed: that it exists is enough."""
    if inspect.ismodule(thing) or inspect.isfunction(inspect.getattr_static(thing, name, None)):
        return getattr(thing, name)
    return None


def parameters(function):
    """`[name, kind, default]` for each parameter. A default that is not plain is just "..."."""
    if not (
        inspect.isfunction(function) or inspect.ismethod(function) or inspect.isclass(function)
    ):
        return None
    try:
        listed = inspect.signature(function).parameters.values()
    except ValueError:
        return None
    return [[each.name, each.kind.name, _default(each.default)] for each in listed]


def _default(value):
    if value is inspect.Parameter.empty:
        return "required"
    return repr(value) if isinstance(value, int | float | str | tuple | None) else "..."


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

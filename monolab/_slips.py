"""Advice on a name that a student's bot or strategy asks for, and that does not exist."""

from monolab._checks import suggestion

_MEANT = {
    **dict.fromkeys(("money", "balance", "funds", "my_money"), "my_cash"),
    **dict.fromkeys(("color", "colour", "set"), "group"),
    **dict.fromkeys(("properties", "my_properties", "streets"), "my_deeds"),
    **dict.fromkeys(("cost", "value"), "price"),
    "cards": "hand",
    "dice": "roll",
    "space": "position",
}
_CALLED = {"PlayerView": "view", "RevisedView": "view", "Space": "space", "Situation": "situation"}


def slip_in(error: Exception) -> str:
    """What to write in place of a missing attribute of a view, a space or a situation, if any."""
    if not isinstance(error, AttributeError) or not error.name:
        return ""
    kind = type(error.obj)
    if not (called := _CALLED.get(kind.__name__)):
        return ""
    names = [name for name in dir(error.obj) if not name.startswith("_")]
    meant = _MEANT.get(error.name)
    advice = f" Did you mean {meant!r}?" if meant in names else suggestion(error.name, names)
    return f"A {called} has no {error.name!r}.{advice} help({called}) lists what it has."

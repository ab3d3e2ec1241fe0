"""The heat maps that the explorer can lay over the board."""

from collections.abc import Sequence

from monolab.drawing.board.heat import Heat, top_for
from monolab.widgets.explorer.scene import Scene

_CHANGES = {
    "change": "Change from no cards, in percentage points",
    "direct": "Direct effect, in percentage points",
    "knock_on": "Knock-on effect, in percentage points",
}


def odds_map(odds: Sequence[float], caption: str) -> Heat:
    """A map of chances, on one scale for the whole board."""
    return Heat(odds, caption, top=top_for([1.9 / len(odds)]))


def heat_map(scene: Scene, kind: str, now: bool = False) -> Heat:
    """The map of this kind. Its scale stays put while the slider moves, so colours compare."""
    setting, odds = scene.setting, scene.odds.floats
    if kind == "odds":
        return odds_map(odds, f"Share of {setting.counted} that end on each space")

    def change(after: Sequence[float]) -> list[float]:
        return [new - old for new, old in zip(after, scene.classic.floats, strict=True)]

    slides = setting.has_supply and not setting.is_best
    utmost = scene.odds_of(setting.supplied(), now=True) if slides else None
    top, caption = top_for(change(odds if utmost is None else utmost.floats)), _CHANGES[kind]
    if kind == "change":
        return Heat(change(odds), caption, change=True, top=top)
    split = scene.comparison(now)
    values = getattr(split, kind).floats if split else [None] * len(odds)
    return Heat(values, caption, change=True, top=top if kind == "direct" else top / 2)

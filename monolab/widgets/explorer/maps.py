"""The heat maps that the explorer can lay over the board."""

from monolab.drawing.board.heat import Heat, top_for
from monolab.widgets.explorer.scene import Scene

_CAPTIONS = {
    "odds": "Share of all rolls that end on each space",
    "change": "Change from classic, in percentage points",
    "direct": "Direct effect, in percentage points",
    "knock_on": "Knock-on effect, in percentage points",
}


def heat_map(scene: Scene, kind: str, now: bool = False) -> Heat:
    """The map of this kind. Its scale stays put while the slider moves, so colours compare."""
    odds, classic, caption = scene.odds.floats, scene.classic.floats, _CAPTIONS[kind]
    if kind == "odds":
        return Heat(odds, caption, top=top_for([1.9 / len(odds)]))

    def change(after: tuple[float, ...]) -> list[float]:
        return [new - old for new, old in zip(after, classic, strict=True)]

    top = top_for(change(scene.utmost.floats))
    if kind == "change":
        return Heat(change(odds), caption, change=True, top=top)
    split = scene.comparison(now)
    values = getattr(split, kind).floats if split else [None] * len(odds)
    return Heat(values, caption, change=True, top=top if kind == "direct" else top / 2)

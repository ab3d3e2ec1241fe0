"""Which parts of a frame differ from the last, so that a canvas need repaint only those."""

import math

from monolab.drawing.primitives.painter import Circle, Mark, Painter, Rect, Text

Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in whole pixels."""

_MOST_CHANGES = 200
_WIDEST_LETTER = 2.0
"""In ems, with room to spare: the browser's fonts are not ours."""


def changes(old: Painter, new: Painter) -> tuple[list[Area], list[Mark]] | None:
    """The areas that differ, and the marks that repaint them. None means repaint everything.

    >>> old, new = Painter((100, 100)), Painter((100, 100))
    >>> new.circle((20, 20), 5, "red")
    >>> changes(old, new)[0]
    [(12, 12, 28, 28)]
    """
    before, after = set(old.marks), set(new.marks)
    changed = before ^ after
    if old.size != new.size or len(changed) > _MOST_CHANGES:
        return None
    if [m for m in old.marks if m in after] != [m for m in new.marks if m in before]:
        return None
    areas: list[Area] = []
    for area in sorted(map(_reach, changed), key=lambda a: (a[0] - a[2]) * (a[3] - a[1])):
        if not any(_holds(larger, area) for larger in areas):
            areas.append(area)
    marks = []
    for mark in new.marks:
        left, top, right, bottom = _reach(mark)
        for area in areas:
            if left < area[2] and right > area[0] and top < area[3] and bottom > area[1]:
                marks.append(mark)
                break
    return areas, marks


def _holds(outer: Area, inner: Area) -> bool:
    left, top, right, bottom = outer
    return left <= inner[0] and top <= inner[1] and right >= inner[2] and bottom >= inner[3]


def _reach(mark: Mark) -> Area:
    """An area that the mark certainly stays inside."""
    if isinstance(mark, Text):
        (x, y), margin = mark.at, mark.size
        length = min(mark.room or math.inf, _WIDEST_LETTER * mark.size * len(mark.text))
        behind = length * {"left": 0, "center": 0.5, "right": 1}[mark.align]
        if mark.turned:
            left, top, right, bottom = x, y + behind - length, x, y + behind
        else:
            left, top, right, bottom = x - behind, y, x - behind + length, y
    elif isinstance(mark, Rect):
        (left, top, width, height), margin = mark.box, mark.line
        right, bottom = left + width, top + height
    elif isinstance(mark, Circle):
        left, top = right, bottom = mark.centre
        margin = mark.radius + mark.line
    else:
        across, down = zip(*mark.points, strict=True)
        left, top, right, bottom, margin = min(across), min(down), max(across), max(down), mark.line
    margin += 2
    return (
        math.floor(left - margin),
        math.floor(top - margin),
        math.ceil(right + margin),
        math.ceil(bottom + margin),
    )

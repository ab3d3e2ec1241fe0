"""How a panel is being seen, which only the browser knows. scripts/viewer.js is the other half."""

import traitlets

from monolab.widgets.scripted import Scripted, script


class Viewer(Scripted):
    """Put it anywhere in a panel. Until a browser shows the panel, each of these is False."""

    module = script("viewer")
    seen = traitlets.Bool().tag(sync=True)
    narrow = traitlets.Bool().tag(sync=True)
    """Whether the panel is as narrow as on a phone."""
    moves = traitlets.Bool().tag(sync=True)
    """Whether things may move, because the user has not asked for reduced motion."""

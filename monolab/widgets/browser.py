"""A panel's bridge to the page that shows it.

The files in scripts/ are its other half. They move the focus, mend the keyboard, hide one
student's work from another, and say when the kernel has gone, which Python cannot.
"""

import ipywidgets
import traitlets

from monolab.widgets.scripted import Scripted, script


class Browser(Scripted):
    """What a panel asks of its page."""

    module = script("keyboard", "kernel", "reload", "browser")
    student = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    """Whose work the panel shows, or "" for nobody's yet. None if it never shows any."""
    shows_name = traitlets.Bool().tag(sync=True)
    asks_who = traitlets.Bool(True).tag(sync=True)
    """Whether to ask who is working, if nobody is."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=["ml-browser"])

    def move_focus(self, widget: ipywidgets.DOMWidget, scroll: bool) -> None:
        """See `Panel.focus_on`."""
        if widget.comm is not None:
            name = f"ml-id-{widget.model_id}"
            widget.add_class(name)
            self.send({"do": "focus", "name": name, "scroll": scroll})

    def show_top(self) -> None:
        """Scroll back to the top of the panel, if that is out of sight."""
        self.send({"do": "top"})

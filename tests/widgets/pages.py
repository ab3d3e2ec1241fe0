"""The browser's part, played in Python, for tests of what a panel does with tabs and storage."""


class Page:
    """One tab. Pages that are given the same `storage` are tabs of one browser."""

    def __init__(self, tab="tab-1", storage=None, can_store=True):
        self.tab, self.can_store = tab, can_store
        self.storage = {} if storage is None else storage
        self.focused = None
        """The widget that was last given the focus."""
        self._panels = []

    def open(self, panel, other_tabs=()):
        """Show the panel, as on its first display or after a reload."""
        if panel not in self._panels:
            self._panels.append(panel)
        panel.browser.send = lambda message: self._obey(panel, message)
        stored = self._watched(panel)
        self._tell(panel, "ready", others=other_tabs, stored=stored, can_store=self.can_store)
        return panel

    def update(self, panel, other_tabs=None):
        """Tell the panel what other tabs have stored since, and which of them are live."""
        known, now = dict(panel.browser.stored), self._watched(panel)
        for key in known.keys() | now.keys():
            if known.get(key) != now.get(key):
                self._tell(panel, "stored", key=key, text=now.get(key), here=False)
        if other_tabs is not None:
            self._tell(panel, "tabs", others=other_tabs)

    def _watched(self, panel):
        prefixes = tuple(panel.browser._prefixes)
        return {key: text for key, text in self.storage.items() if key.startswith(prefixes)}

    def _tell(self, panel, event, **news):
        panel.browser._handle_custom_msg({"event": event, "tab": self.tab, **news}, [])

    def _obey(self, panel, message):
        if message["do"] == "focus":
            self.focused = _find(panel, message["name"])
        elif message["do"] == "top":
            pass
        elif not self.can_store:
            self._tell(panel, "refused")
        else:
            key, text = message["key"], message["text"]
            self.storage.pop(key, None)
            if text is not None:
                self.storage[key] = text
            for other in self._panels:
                if other is not panel and key.startswith(tuple(other.browser._prefixes)):
                    self._tell(other, "stored", key=key, text=text, here=True)


def _find(widget, name):
    if name in widget._dom_classes:
        return widget
    found = (_find(child, name) for child in getattr(widget, "children", ()))
    return next((child for child in found if child is not None), None)

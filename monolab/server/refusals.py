"""How the server says no."""

from monolab.errors import MonolabError


class RefusedError(MonolabError):
    """The text is for a person. `kind` is a word for the page, which must not read the text."""

    def __init__(self, text: str, kind: str = "refused") -> None:
        super().__init__(text)
        self.kind = kind

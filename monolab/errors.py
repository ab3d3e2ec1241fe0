"""The errors that monolab raises. Each names its cause and, where there is one, the fix."""

from monolab._tracebacks import short_traceback


class MonolabError(Exception):
    """The root of every error that monolab raises."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through monolab's own source."""
        return short_traceback(self)


class BadValueError(MonolabError, ValueError):
    """An argument cannot be used."""


class UnknownNameError(BadValueError, KeyError):
    """A name or label matches nothing."""

    __str__ = Exception.__str__  # KeyError would put the sentence in quotes.


class BadFileError(BadValueError):
    """A file is missing, damaged, ambiguous or from a newer monolab."""


class TooLargeError(BadValueError):
    """A request or a file is past a stated limit."""


class StrategyError(BadValueError):
    """A strategy or a bot raised an error, or chose something it may not."""


class IllegalActionError(BadValueError):
    """The rules do not allow this action now. The game is unchanged."""

"""A teacher's hold on a class, as its server and its lesson pages both know it."""

from collections.abc import Sequence

import msgspec


class Hold(msgspec.Struct, frozen=True):
    """The first and last steps that a class may see, of the lesson in the site's folder `page`.

    `ends` count from 0, `names` are those of `Step.name`, and `labels` are what people read.
    """

    page: str
    lesson: int
    title: str
    ends: tuple[int, int]
    names: tuple[str, str]
    labels: tuple[str, str]

    def is_on(self, lesson: int, names: Sequence[str]) -> bool:
        """Whether it is for a page with these steps. A teacher's version of a lesson has others."""
        at_ends = tuple(names[end] for end in self.ends if end < len(names))
        return (lesson, at_ends) == (self.lesson, self.names)

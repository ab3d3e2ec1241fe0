"""A teacher's comments, which the class server adds to a student's log.

| Kind      | Its key    | Its value                                                 |
|-----------|------------|-----------------------------------------------------------|
| `comment` | A question | The teacher's words. It is revised, and empty if deleted. |
| `read`    | A question | The time of the comment that the student has been shown   |
"""

from monolab.classwork.work.work import Work

COMMENT, READ = "comment", "read"
MAX_COMMENT = 2000


def comment_on(work: Work, key: str) -> str:
    """A comment made in class and one made in the gradebook replace neither, so both show."""
    return "\n".join(entry.value for entry in work.at(COMMENT, key) if entry.value)


def is_unread(work: Work, key: str) -> bool:
    return bool(comment_on(work, key)) and work.latest(READ, key) != _written(work, key)


def mark_read(work: Work, key: str) -> None:
    if is_unread(work, key):
        work.revise(READ, key, _written(work, key))


def _written(work: Work, key: str) -> str:
    return str(work.at(COMMENT, key)[-1].time)

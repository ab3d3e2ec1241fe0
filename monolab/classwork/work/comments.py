"""A teacher's comments, which the class server adds to a student's log. Each key is a question's.

| Kind       | Its value                                                                     |
|------------|-------------------------------------------------------------------------------|
| `comment`  | What the teacher said during the lesson. It is revised, and empty if deleted. |
| `feedback` | Likewise, what they said in the gradebook                                     |
| `read`     | The time of the latest of those that the student has been shown               |
"""

from monolab.classwork.work.work import Work

KINDS = COMMENT, FEEDBACK = "comment", "feedback"
READ = "read"
WHOLE = ""
"""The key of a comment on the whole lesson or quiz."""
MAX_COMMENT = 2000


def comment_on(work: Work, key: str) -> str:
    return "\n".join(filter(None, (work.latest(kind, key) for kind in KINDS)))


def is_unread(work: Work, key: str) -> bool:
    return bool(comment_on(work, key)) and work.latest(READ, key) != _written(work, key)


def mark_read(work: Work, key: str) -> None:
    if is_unread(work, key):
        work.revise(READ, key, _written(work, key))


def _written(work: Work, key: str) -> str:
    return str(max(entry.time for kind in KINDS for entry in work.at(kind, key)))

"""What a teacher chooses about a site. The command, site.toml and a site's record all say it so."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

from monolab._checks import shown
from monolab._toml import Table, read_toml
from monolab.site.contents import lesson_numbers
from monolab.site.self_hosting import is_address

FILE = "site.toml"
"""Among the files that are added, this one holds choices."""
TITLE = "Probability with Monopoly"

_VERSION = 1


@dataclass(frozen=True)
class Choices:
    """`pyodide` is where to get a copy for the site, True for the one it has, or False for none."""

    title: str = TITLE
    lessons: str = "all"
    coach: bool = True
    pyodide: str | bool = False

    def changed_by(self, table: Table) -> "Choices":
        """These, but for the ones that the table names."""
        table.allow("version", *(field.name for field in fields(self)))
        table.version(_VERSION)
        is_source = isinstance(table.value("pyodide", False), str)
        return Choices(
            title=table.text("title", self.title, most=500) or TITLE,
            lessons=_lessons(table, self.lessons),
            coach=_switch(table, "coach", self.coach),
            pyodide=table.value("pyodide")
            if is_source
            else _switch(table, "pyodide", self.pyodide),
        )

    def changed_by_file(self, path: Path) -> "Choices":
        """Likewise. A path in the file is read from the file's own folder."""
        choices = self.changed_by(read_toml(path))
        if isinstance(choices.pyodide, str) and not is_address(choices.pyodide):
            return replace(choices, pyodide=str(path.parent / Path(choices.pyodide).expanduser()))
        return choices


def _lessons(table: Table, default: str) -> str:
    value = table.value("lessons", default)
    text = (",".join(map(str, value)) or "none") if isinstance(value, list) else str(value)
    with table.located():
        lesson_numbers(text)
    return text


def _switch(table: Table, key: str, default: Any) -> Any:
    if key in table and not isinstance(table.value(key), bool):
        table.fail(f"{key} must be true or false, with no quotes, not {shown(table.value(key))}.")
    return table.value(key, default)

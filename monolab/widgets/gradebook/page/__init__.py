"""The gradebook's page, in plain JavaScript. It holds no rule: a `Desk` answers what it asks."""

import json
from importlib.resources import files

from monolab.classwork.grades.sources import MAX_BYTES, MAX_FILES

_PARTS = ("parts", "picker", "files", "grids", "student", "marking", "checking", "frame")


def script(*more: str) -> str:
    """JavaScript that defines `mountGradebook` and `listPicker`, and then `more` of these files."""

    def read(name: str) -> str:
        return files(__package__).joinpath(name).read_text("utf-8")

    given = {"STYLE": read("gradebook.css"), "MAX_BYTES": MAX_BYTES, "MAX_FILES": MAX_FILES}
    constants = [f"const {name} = {json.dumps(value)};" for name, value in given.items()]
    body = "\n".join([*constants, *(read(f"{name}.js") for name in _PARTS)])
    offered = "{ mountGradebook, listPicker }"
    own = f"const {offered} = (() => {{\n{body}\nreturn {offered};\n}})();"
    return "\n".join([own, *(read(f"{name}.js") for name in more)])

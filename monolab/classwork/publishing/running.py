"""Running a notebook's own code outside its cell, as a guided page or a gate must."""

import ast
import linecache
import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

Names = dict[str, Any]

_TIMING = re.compile(r"(?m)^([ \t]*)(?:%%time[ \t]*$|%time +)")
"""IPython would run the timed code among its own names, and not a page's."""


@lru_cache(maxsize=256)
def parse(source: str) -> ast.Module:
    """A cell's statements, to read and not to change. IPython's own commands become calls."""
    try:
        return ast.parse(source)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        source = _TIMING.sub(r"\1", source)
        blank_lines = "\n" * (len(source) - len(source.lstrip("\n")))  # IPython drops them.
        return ast.parse(blank_lines + TransformerManager().transform_cell(source))


def file_of(source: str) -> str:
    """What a traceback calls the cell with this source."""
    return f"<cell {zlib.crc32(source.encode(errors='replace'))}>"


def each_statement(source: str, statements: list[ast.stmt], names: Names) -> Iterator[Any]:
    """Run statements of this source in turn, and yield the value of each, or None."""
    file = file_of(source)
    # Tracebacks, and a solution's source, are looked up here.
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    for statement in statements:
        if isinstance(statement, ast.Expr):
            yield eval(compile(ast.Expression(statement.value), file, "eval"), names)
        else:
            exec(compile(ast.Module([statement], []), file, "exec"), names)
            yield None


def run(source: str, names: Names) -> Any:
    """Run a cell's code, and give what Jupyter would show: the value of its last line."""
    values = [*each_statement(source, parse(source).body, names)]
    return values[-1] if values and not source.rstrip().endswith(";") else None

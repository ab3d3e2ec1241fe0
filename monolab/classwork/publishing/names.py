"""Which of a notebook's names some code reads, and which it sets."""

import ast
import dis
from collections.abc import Iterator, Sequence
from types import CodeType

_CHANGING = {"add", "append", "clear", "extend", "insert", "pop", "remove", "sort", "update"}
"""Methods that change the list, set or dictionary that they belong to."""


def names_used(statements: Sequence[ast.stmt]) -> set[str]:
    """The names that must come from earlier code.

    >>> names_used(ast.parse("for n in rolls: total += n").body) == {"rolls", "total"}
    True
    """
    return {name for name, is_set in _mentions(statements) if not is_set}


def names_set(statements: Sequence[ast.stmt]) -> set[str]:
    """The names that are given a value, or whose value is changed in place.

    >>> sorted(names_set(ast.parse("def f(x): y = x\\ncounts[7] = f(1)").body))
    ['counts', 'f']
    """
    bound = {name for name, is_set in _mentions(statements) if is_set}
    changed = {name for statement in statements for name in _changed_in_place(statement)}
    return bound | changed


def _mentions(statements: Sequence[ast.stmt]) -> Iterator[tuple[str, bool]]:
    """Python's compiler knows which names are local, so they are read from its bytecode."""
    try:
        module = ast.Module([*statements], [])
        code = compile(module, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    except SyntaxError:
        return
    yield from _mentions_in(code)


def _mentions_in(code: CodeType) -> Iterator[tuple[str, bool]]:
    own = set()
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
            own.add(instruction.argval)
            yield instruction.argval, True
        elif instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL") and instruction.argval not in own:
            yield instruction.argval, False
    for inner in (constant for constant in code.co_consts if isinstance(constant, CodeType)):
        used = (name for name, is_set in _mentions_in(inner) if not (is_set or name in own))
        yield from ((name, False) for name in used)


def _changed_in_place(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
        return
    if isinstance(node, ast.Attribute | ast.Subscript) and (
        isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _CHANGING
    ):
        owner = node.value
        while isinstance(owner, ast.Attribute | ast.Subscript):
            owner = owner.value
        if isinstance(owner, ast.Name):
            yield owner.id
    for child in ast.iter_child_nodes(node):
        yield from _changed_in_place(child)

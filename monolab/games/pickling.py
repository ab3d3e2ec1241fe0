"""Pickling work that holds users' bots, for another process."""

import io
import sys
from types import FunctionType, ModuleType
from typing import Any

import cloudpickle

from monolab.errors import StrategyError


def pickled(work: object) -> bytes:
    """The user's own code goes whole, and not by name, so no worker can play an older version."""
    registered: list[ModuleType] = []

    class Pickler(cloudpickle.Pickler):
        def reducer_override(self, thing: Any) -> Any:
            if isinstance(thing, type | FunctionType) and (module := _users_module(thing)):
                cloudpickle.register_pickle_by_value(module)
                registered.append(module)
            return super().reducer_override(thing)

    try:
        Pickler(content := io.BytesIO()).dump(work)
    except Exception as error:
        raise StrategyError(
            f"A bot cannot be sent to a worker: {error}. Keep files and the like out of its code, "
            "or leave out the executor."
        ) from error
    finally:
        for module in registered:
            cloudpickle.unregister_pickle_by_value(module)
    return content.getvalue()


def _users_module(thing: Any) -> ModuleType | None:
    """The module that defines it, if that is a file of the user's that would travel by name."""
    name = str(thing.__module__)
    file = getattr(sys.modules.get(name), "__file__", None) or ""
    is_library = name.partition(".")[0] in {"monolab", *sys.stdlib_module_names}
    is_installed = "site-packages" in file or "dist-packages" in file
    is_by_value = name in cloudpickle.list_registry_pickle_by_value()
    if file.endswith(".py") and not (is_library or is_installed or is_by_value):
        return sys.modules[name]
    return None

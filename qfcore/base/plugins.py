"""Importing users' own modules: those that they name, and those that packages announce.

A **plugin** is a module that registers problems, reductions, families or variants on import.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from qfcore.base.errors import InputError

GROUP = "quantum_fingers"
HINT = "if a plugin defines it, put --plugin MODULE before the command"
_ENTRIES = "entry_points.txt"
_OURS = ("qfcli", "qfcore", "reductions")
_TYPED: dict[str, str] = {}
_FOLDERS: dict[str, str] = {}


def load(module: str) -> ModuleType:
    """Import a module by its name, also from the current folder, or by its path."""
    folder, file = os.path.split(module)
    name = file.removesuffix(".py")
    _TYPED.setdefault(name, module)
    sys.path.insert(0, os.path.abspath(folder))
    try:
        loaded = import_module(name)
    except Exception as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if not name or (missing and f"{name}.".startswith(f"{missing}.")):
            raise InputError(f"there is no module {module!r} here or installed") from None
        raise InputError(f"importing {module!r} raises {describe_crash(error)}") from None
    theirs, found = os.path.join(folder, f"{name}.py"), getattr(loaded, "__file__", None)
    if os.path.isfile(theirs) and not (found and os.path.samefile(theirs, found)):
        raise InputError(f"Python has another module called {name!r}; rename this file", theirs)
    return loaded


_scanned = False


def load_installed() -> None:
    """Import each module in the entry points, once. It is slow, so it waits until it is needed."""
    global _scanned
    if _scanned:
        return
    _scanned = True
    if not any(map(_may_announce, sys.path)):
        return
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=GROUP), key=lambda each: each.name):
        try:
            import_module(entry.module)
        except Exception as error:
            # One broken package must not stop the commands that have no use for it.
            cause = describe_crash(error)
            print(f"warning: the installed plugin {entry.name!r} raises {cause}", file=sys.stderr)


def _may_announce(folder: str) -> bool:
    """A glance at the packages in a folder, which is far quicker than importing their reader."""
    if not os.path.isdir(folder or "."):
        return os.path.isfile(folder)  # an archive
    with suppress(OSError):
        for name in os.listdir(folder or "."):
            if name.lower().endswith(("dist-info", "egg-info")):
                with suppress(OSError), open(os.path.join(folder, name, _ENTRIES), "rb") as file:
                    if GROUP.encode() in file.read():
                        return True
    return False


def registering() -> str | None:
    """The module whose top level is running, unless it is ours. It is noted for `loaded`."""
    frame = sys._getframe()
    while frame.f_code.co_name != "<module>" and frame.f_back:
        frame = frame.f_back
    name, file = frame.f_globals.get("__name__", "__main__"), frame.f_globals.get("__file__")
    if name.partition(".")[0] in _OURS:
        return None
    if name == "__main__" or not file:
        return "__main__"
    depth = name.count(".") + 1 + (os.path.basename(file) == "__init__.py")
    _FOLDERS[name] = os.path.abspath(os.path.join(file, *[os.pardir] * depth))
    return str(name)


def loaded() -> list[list[str]]:
    """Each plugin that has registered something, with its folder, as plain data for `restore`."""
    return [[name, folder] for name, folder in _FOLDERS.items()]


def restore(plugins: Iterable[Sequence[str]]) -> None:
    """In another process, import what `loaded` listed."""
    for name, folder in plugins:
        load(os.path.join(folder, name))


def flags(modules: Iterable[str | None]) -> list[str]:
    """The words between `qf` and a command that needs these plugins."""
    named = dict.fromkeys(each for each in modules if each not in (None, "__main__"))
    return [word for name in named for word in ("--plugin", _TYPED.get(str(name), str(name)))]


def to_blame(error: Exception) -> str | None:
    """The plugin that raised this, itself or in a library that it called."""
    import traceback

    blamed = None
    for frame, _ in traceback.walk_tb(error.__traceback__):
        module = frame.f_globals.get("__name__", "")
        if module in _FOLDERS:
            blamed = module
        elif module.partition(".")[0] in _OURS:
            blamed = None
    return blamed


def describe_crash(error: Exception) -> str:
    """The error, and the last line of the user's own code that it passed through."""
    import traceback
    from pathlib import Path

    not_theirs = [Path(__file__).parents[2] / package for package in _OURS]
    not_theirs.append(Path(traceback.__file__).parent)
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        file = Path(frame.filename)
        if not frame.filename.startswith("<") and not any(map(file.is_relative_to, not_theirs)):
            place = f" at {file.name}:{frame.lineno}"
    return f"{type(error).__name__}{place}: {error}"

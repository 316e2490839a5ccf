"""The one registry. Our own problems, reductions and families enter it as anyone's do."""

from __future__ import annotations

import pkgutil
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any, TypeVar

from qfcore.base import plugins
from qfcore.base.errors import InputError
from qfcore.base.names import nearest

Thing = TypeVar("Thing")

_NAME = re.compile(r"[a-z0-9][a-z0-9_@-]*")
_CATALOGUES: list[Catalogue[Any]] = []


class Catalogue(Mapping[str, Thing]):
    """The registered things of one kind, by name. `admit` may refuse one, with an `InputError`.

    Those of the first release are listed first, then our others by name, then those of plugins.
    """

    def __init__(
        self,
        kind: type,
        plural: str,
        first_release: Sequence[str] = (),
        admit: Callable[[Thing], object] = lambda thing: None,
    ) -> None:
        self.kind, self.plural, self.first_release, self.admit = kind, plural, first_release, admit
        self._entries: dict[str, tuple[Thing, str | None]] = {}
        _CATALOGUES.append(self)

    def __getitem__(self, name: str) -> Thing:
        if name not in self._entries:
            plugins.load_installed()
        return self._entries[name][0]

    def __iter__(self) -> Iterator[str]:
        plugins.load_installed()
        early = [name for name in self.first_release if name in self._entries]
        ours = sorted(name for name, (_, plugin) in self._entries.items() if plugin is None)
        return iter(dict.fromkeys([*early, *ours, *self._entries]))

    def __len__(self) -> int:
        return len(list(iter(self)))

    def __repr__(self) -> str:
        return repr(dict(self))

    def takes(self, thing: object) -> bool:
        return isinstance(thing, self.kind)

    def plugin_of(self, name: str) -> str | None:
        """The module that registered it; None for ours, and for what is not registered."""
        return self._entries.get(name, (None, None))[1]

    def lookup(self, thing: str | Thing) -> Thing:
        """The thing of this name. A thing stands for itself, registered or not."""
        kind = self.kind.__name__
        if not isinstance(thing, str):
            if not isinstance(thing, self.kind):
                raise InputError(f"expected a {kind} or the name of one, not {thing!r}")
            return thing
        if (found := self.get(thing.strip().casefold())) is not None:
            return found
        near = nearest(thing, self)
        mend = f"did you mean {near!r}?" if near else f"the {self.plural} are {', '.join(self)}."
        hint = plugins.HINT[0].upper() + plugins.HINT[1:]
        raise InputError(f"unknown {kind.lower()} {thing!r}; {mend} {hint}")

    def _add(self, thing: Any, plugin: str | None) -> None:
        kind, name = self.kind.__name__.lower(), thing.name
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            raise InputError(f"name a {kind} in small letters, digits and hyphens, not {name!r}")
        if name in self._entries:
            owner = self.plugin_of(name) or "qf itself"
            mend = "; give yours a `tag=`" if hasattr(thing, "tag") else ""
            raise InputError(f"the {kind} name {name!r} is taken, by {owner}{mend}")
        self.admit(thing)
        self._entries[name] = thing, plugin


def register(*things: Any) -> None:
    """Add problems, reductions, families and variants to the graph, the routes and the listings.

    If one is refused, such as for a name that is taken, none is added.
    """
    for thing in things:
        if not any(catalogue.takes(thing) for catalogue in _CATALOGUES):
            raise InputError(f"expected a Problem, Reduction, Family or Variant, not {thing!r}")
    plugin, before = plugins.registering(), [dict(each._entries) for each in _CATALOGUES]
    try:
        for catalogue in _CATALOGUES:
            for thing in things:
                if catalogue.takes(thing):
                    catalogue._add(thing, plugin)
    except BaseException:
        for catalogue, entries in zip(_CATALOGUES, before, strict=False):
            catalogue._entries = entries
        raise


def discover(package: str, constant: str) -> None:
    """Register what each file of a folder of ours calls `constant`, and any tuple `MORE`."""
    for file in pkgutil.iter_modules(import_module(package).__path__):
        if not file.ispkg:
            held = vars(import_module(f"{package}.{file.name}"))
            register(*([held[constant]] if constant in held else []), *held.get("MORE", ()))


def qf(*named: tuple[Catalogue[Any], str]) -> list[str]:
    """How a command that uses these things starts: `qf`, and a flag for each of their plugins."""
    return ["qf", *plugins.flags(catalogue.plugin_of(name) for catalogue, name in named)]

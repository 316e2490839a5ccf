"""The rules that a reduction into a game is proved for, and the rules that a user asks for."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from qfcore import Rules
from reductions.core.parameters import dashed, flags, underscored
from reductions.core.problem import AnyProblem

Case = Mapping[str, Container[Any]]
Cases = Case | Sequence[Case]


@dataclass(frozen=True)
class Scope:
    """`rules` are those of the images, and `usual` those that they have if none are asked for."""

    rules: Rules
    usual: Rules
    cases: Sequence[Case]
    chooses: Sequence[str]
    remake: Callable[[Rules], Any]

    def covers(self, rules: Rules) -> bool:
        usual = vars(self.usual)
        return rules == self.usual or any(
            all(value in case.get(name, [usual[name]]) for name, value in vars(rules).items())
            for case in self.cases
        )

    def flags(self) -> list[str]:
        """What asks for `rules`. They start from the default, as every request does."""
        if self.rules == self.usual:
            return []
        asked = _differences(self.rules, Rules()) | _differences(self.rules, self.usual)
        return flags(dashed({name: asked[name] for name in asked if name not in self.chooses}))


def asked_switches(rules: Rules | str | None, switches: Mapping[str, Any]) -> dict[str, Any]:
    """What a preset changes of the default rules, then the switches that were named."""
    named = underscored({name: value for name, value in switches.items() if value is not None})
    Rules.of(rules).replace(**named)
    return _differences(Rules.of(rules), Rules()) | named


def wanted_rules(target: AnyProblem, asked: Mapping[str, Any]) -> Rules:
    return (target.rules or Rules()).replace(**asked)


def _differences(rules: Rules, other: Rules) -> dict[str, Any]:
    return {name: value for name, value in vars(rules).items() if value != getattr(other, name)}

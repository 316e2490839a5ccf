"""3-partition. A solution is a list of triples of positions from 1."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ThreePartition:
    """Split the sizes into triples that all have the same sum."""

    sizes: tuple[int, ...]

"""Seeded families of games, from natural play to very hard, with answers known by construction.

Each file's `FAMILY` is registered.
"""

from reductions.families.benchmark_set import write_set
from reductions.families.catalogue import FAMILIES, generate
from reductions.families.family import Family, Generated
from reductions.families.images import reduced

__all__ = ["FAMILIES", "Family", "Generated", "generate", "reduced", "write_set"]

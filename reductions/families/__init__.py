"""Seeded families of games, from natural play to very hard, with answers known by construction."""

from reductions.families.benchmark_set import write_set
from reductions.families.catalogue import FAMILIES, generate
from reductions.families.family import Family, Generated

__all__ = ["FAMILIES", "Family", "Generated", "generate", "write_set"]

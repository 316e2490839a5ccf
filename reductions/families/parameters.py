"""These are in `reductions.core.parameters`."""

from reductions.core.parameters import SEED, Parameter, Value, dashed, flags, spell, underscored

__all__ = ["SEED", "Parameter", "Value", "dashed", "flags", "spell", "underscored"]

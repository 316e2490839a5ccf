"""The one hook by which a data type reaches its English, its HTML and its picture.

The code for those is in the `show` folder of the type's own package, above everything else. Its
`FORMS` table names the function for each type and form, which is imported on first use.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

from qfcore.base.files import Path

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def written(value: object, form: Literal["text", "headline", "html", "latex"] = "text") -> str:
    return str(_function(value, form)(value))


def drawn(value: object, path: Path | None, *details: object, form: str = "picture") -> Figure:
    """A picture, saved if there is a path."""
    canvas = import_module("qfcore.show.pictures.canvas")
    figure: Figure = canvas.saved(_function(value, form)(value, *details), path)
    return figure


def _function(value: object, form: str) -> Any:
    for kind in type(value).__mro__:
        package = kind.__module__.partition(".")[0]
        if package in ("qfcore", "reductions"):
            forms = import_module(f"{package}.show").FORMS.get(kind.__name__, {})
            if form in forms:
                module, _, name = forms[form].partition(":")
                return getattr(import_module(module), name)
    raise LookupError(f"a {type(value).__name__} has no {form} form")

"""Fonts for names in scripts that matplotlib's own font lacks."""

from __future__ import annotations

from functools import cache

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text


def add_fallback_fonts(figure: Figure) -> str:
    """Give each label the installed fonts that it needs. Returns the characters that none has."""
    missing: dict[str, None] = {}
    for label in figure.findobj(Text):
        families = list(label.get_fontfamily())
        for character in label.get_text():
            if character.isascii() or _has(_file_of(label), character):
                continue
            if (family := _family_with(character)) is None:
                missing[character] = None
            elif family not in families:
                families.append(family)
                label.set_fontfamily(families)
    return "".join(missing)


def _file_of(label: Text) -> str:
    return font_manager.findfont(label.get_fontproperties())


def _has(file: str, character: str) -> bool:
    try:
        return font_manager.get_font(file).get_char_index(ord(character)) != 0
    # The list of fonts is cached, and may name a file that has since been removed.
    except (OSError, RuntimeError):
        return False


@cache
def _family_with(character: str) -> str | None:
    upright = (font for font in font_manager.fontManager.ttflist if font.style == "normal")
    for font in sorted(upright, key=lambda font: ("Sans" not in font.name, font.name, font.fname)):
        # Last Resort has a placeholder for every character.
        if not font.name.startswith("Last") and _has(font.fname, character):
            return font.name
    return None

"""Any figure as TikZ. Matplotlib's own PGF backend would need LaTeX installed just to write it."""

from __future__ import annotations

from typing import Any

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.figure import Figure
from matplotlib.path import Path
from matplotlib.transforms import Transform

from qfcore.show.latex import can_set, escaped

_POINTS_AN_INCH = 72


def tikz(figure: Figure) -> str:
    dpi, figure.dpi = figure.dpi, _POINTS_AN_INCH
    try:
        width, height = figure.bbox.size
        renderer = _Renderer(width, height)
        figure.draw(renderer)
    finally:
        figure.dpi = dpi
    start = r"\begin{tikzpicture}[x=1bp,y=1bp,inner sep=0,line join=round]"
    box = rf"\useasboundingbox (0,0) rectangle {_point(width, height)};"
    fitted = rf"\resizebox{{\ifdim{width:.0f}bp>\linewidth\linewidth\else{width:.0f}bp\fi}}{{!}}{{%"
    return "\n".join(
        [rf"\noindent{fitted}", start, box, *renderer.lines, r"\end{tikzpicture}}", ""]
    )


def _point(x: float, y: float) -> str:
    return f"({x:.2f},{y:.2f})"


def _colour(rgba: Any) -> str:
    red, green, blue = (round(255 * part) for part in rgba[:3])
    return f"{{rgb,255:red,{red};green,{green};blue,{blue}}}"


class _Renderer(RendererBase):
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self.lines: list[str] = []

    def flipy(self) -> bool:
        return False

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        options = []
        if rgbFace is not None and (alpha := (*rgbFace, 1)[3]):
            options += [f"fill={_colour(rgbFace)}", f"fill opacity={alpha:.2f}"]
        if gc.get_linewidth() and (line := gc.get_rgb())[3]:
            options += [f"draw={_colour(line)}", f"draw opacity={line[3]:.2f}"]
            options.append(f"line width={gc.get_linewidth():.2f}bp")
            dashes: Any = gc.get_dashes()[1]
            if dashes:
                parts = (
                    f"{'off' if i % 2 else 'on'} {part:.1f}bp" for i, part in enumerate(dashes)
                )
                options.append(f"dash pattern={' '.join(parts)}")
        if options and (outline := self._outline(path, transform, clip=rgbFace is None)):
            command = rf"\path[{','.join(options)}] {outline};"
            if box := gc.get_clip_rectangle():
                clip = rf"\clip {_point(*box.min)} rectangle {_point(*box.max)};"
                command = rf"\begin{{scope}}{clip}{command}\end{{scope}}"
            self.lines.append(command)

    def _outline(self, path: Path, transform: Transform, *, clip: bool) -> str:
        """Lines are cut to the page, since TeX has no lengths past a few metres."""
        page, words = (0, 0, self.width, self.height) if clip else None, []
        segments: Any = transform.transform_path(path).iter_bezier(clip=page)
        for curve, code in segments:
            if code == Path.CURVE3:
                start, control, end = curve.control_points
                points = [(start + 2 * control) / 3, (end + 2 * control) / 3, end]
            else:
                points = list(curve.control_points[-3:])
            *controls, last = (_point(*each) for each in points)
            if code in (Path.CURVE3, Path.CURVE4):
                words.append(f"..controls{controls[0]}and{controls[1]}..{last}")
            else:
                words.append({Path.MOVETO: last, Path.CLOSEPOLY: "--cycle"}.get(code, f"--{last}"))
        return "\n".join(" ".join(words[at : at + 8]) for at in range(0, len(words), 8))

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, *rest: Any, **named: Any
    ) -> None:
        """In the paper's own font where that has the letters, and else as outlines."""
        if any(rest[:1]) or named.get("ismath") or not can_set(s):
            super().draw_text(gc, x, y, s, prop, angle, *rest, **named)
            return
        # The paper's font has other widths, so a label keeps the end or middle that was placed.
        align = getattr(named.get("mtext"), "get_horizontalalignment", lambda: "left")()
        share, anchor = {"left": (0, " west"), "right": (1, " east")}.get(align, (0.5, ""))
        if angle == 90:
            share, anchor = 0.5, ""
        width, size = self.get_text_width_height_descent(s, prop, False)[0], prop.get_size()
        bold = r"\bfseries" if prop.get_weight() == "bold" else ""
        self.lines.append(
            rf"\path[shift={{{_point(x, y)}}},rotate={angle:.1f}] {_point(share * width, 0)} "
            rf"node[anchor=base{anchor},rotate={angle:.1f},text={_colour(gc.get_rgb())},"
            rf"font=\fontsize{{{size:.1f}}}{{{size:.1f}}}\selectfont{bold}] {{{escaped(s)}}};"
        )

"""Draw the ratios as an SVG bar chart.

The scale is logarithmic and the bars start at 1, so that taking twice the time looks as large as
taking half.
"""

import math
from collections.abc import Sequence
from html import escape

from report import Ratio, Table, ratio_text

WIDTH = 900
MARGIN = 16
LABELS_END = 340
FIGURES_END = 390
CENTRE = 640
DOUBLING = 56
# The axis reaches this many doublings each way; a bar that goes further ends in a point.
REACH = 4
ROW = 18
BAR = 12

INK, FAINT, GRID = "#1f2328", "#59636e", "#e1e4e8"
WIN, LOSS = "#1f6fb2", "#c9460f"
BOLD = 'font-weight="bold"'


def position(ratio: float) -> float:
    """Return the x coordinate of a ratio, kept within the axis."""
    return CENTRE + DOUBLING * max(-REACH, min(REACH, math.log2(ratio)))


def text(x: float, y: float, content: str, anchor: str = "start", style: str = "") -> str:
    """Return a text element."""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(content)}</text>'


def upright(x: float, top: float, bottom: float, colour: str, width: float = 1) -> str:
    """Return a vertical line."""
    return f'<path d="M{x:.1f} {top}V{bottom}" stroke="{colour}" stroke-width="{width}"/>'


def target_mark(x: float, y: float) -> str:
    """Return the diamond that marks a target."""
    return f'<path d="M{x:.1f} {y - 4}l4 4l-4 4l-4 -4z" fill="#fff" stroke="{INK}"/>'


def row(bar: Ratio, top: float) -> list[str]:
    """Return one case's label, bar, target and figure."""
    middle, end = top + ROW / 2, position(bar.value)
    colour, outward = (LOSS, 1) if round(bar.value, 2) > 1 else (WIN, -1)
    tip = 6 * outward if abs(math.log2(bar.value)) > REACH else 0
    outline = f"M{CENTRE} {middle - BAR / 2}H{end:.1f}l{tip} {BAR / 2}l{-tip} {BAR / 2}H{CENTRE}z"
    parts = [
        text(LABELS_END, middle + 4, bar.label, "end"),
        text(FIGURES_END, middle + 4, ratio_text(bar.value), "end", f'fill="{colour}" {BOLD}'),
        f'<path d="{outline}" fill="{colour}"/>',
    ]
    if bar.target is not None:
        parts.append(target_mark(position(bar.target), middle))
    return parts


def panel(title: str, bars: Sequence[Ratio], top: float) -> tuple[list[str], float]:
    """Return one panel of the chart, and where it ends."""
    first = top + 40
    bottom = first + ROW * len(bars)
    parts = [text(MARGIN, top + 18, title, style=f'font-size="14" {BOLD}')]
    for power in range(-REACH, REACH + 1):
        x = position(2**power)
        label = f"1/{2**-power}" if power < 0 else str(2**power)
        parts.append(upright(x, first, bottom, GRID))
        parts.append(text(x, first - 5, label, "middle", f'font-size="11" fill="{FAINT}"'))
    parts.append(upright(CENTRE, first, bottom, INK, 1.5))
    for index, bar in enumerate(bars):
        parts += row(bar, first + ROW * index)
    return parts, bottom + 10


def legend(y: float) -> list[str]:
    """Return the key to the colours and the mark."""
    return [
        f'<rect x="{MARGIN}" y="{y - 10}" width="12" height="12" fill="{WIN}"/>',
        text(MARGIN + 18, y, "ours costs less"),
        f'<rect x="{MARGIN + 130}" y="{y - 10}" width="12" height="12" fill="{LOSS}"/>',
        text(MARGIN + 148, y, "ours costs more"),
        target_mark(MARGIN + 272, y - 4),
        text(MARGIN + 283, y, "target"),
    ]


def draw(tables: Sequence[Table], cpu: str) -> str:
    """Return a chart with the panels of these tables."""
    title = "libobjc-rs: our cost over the other runtime's"
    parts = [
        text(MARGIN, 28, title, style=f'font-size="17" {BOLD}'),
        *legend(52),
        text(WIDTH - MARGIN, 52, f"Logarithmic scale. {cpu}", "end", f'fill="{FAINT}"'),
    ]
    bottom = 66.0
    for table in tables:
        for name, bars in table.panels.items():
            drawn, bottom = panel(name, bars, bottom)
            parts += drawn
    height = round(bottom + MARGIN)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" role="img" font-size="12" fill="{INK}" '
            'font-family="Helvetica, Arial, Liberation Sans, FreeSans, sans-serif">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
            *parts,
            "</svg>\n",
        ]
    )

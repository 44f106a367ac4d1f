"""Describe results as tables, and write them as Markdown."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

FAILED = "FAILED"


@dataclass(frozen=True)
class Ratio:
    """Our cost over another's, and the most it should be."""

    label: str
    value: float
    target: float | None


@dataclass
class Table:
    """One table of the report. A figure that misses its target is bold, and the target follows."""

    # Names the table's place in a page of the manual.
    key: str
    title: str
    header: Sequence[str]
    rows: list[list[str]] = field(default_factory=list)
    # What the chart shows of this table, by the title of the panel.
    panels: dict[str, list[Ratio]] = field(default_factory=dict)
    verdicts: Counter[str] = field(default_factory=Counter)
    # How many columns at the left hold words. The others are aligned as numbers.
    text_columns: int = 1

    def add(self, *cells: str) -> None:
        """Add a row, leaving any further columns empty."""
        self.rows.append([*cells, *[""] * (len(self.header) - len(cells))])

    def judge(self, text: str, target: str | None) -> str:
        """Return a figure's cell. It is judged as printed, so a row never contradicts itself."""
        if target is None:
            return text
        met = _number(text) <= _number(target)
        self.verdicts["met" if met else "missed"] += 1
        return text if met else f"**{text}** ({target})"

    def ratio(self, ratio: Ratio, panel: str | None = None) -> str:
        """Return a ratio's cell, and give it a bar in the chart if a panel is named."""
        if panel:
            self.panels.setdefault(panel, []).append(ratio)
        target = None if ratio.target is None else f"{ratio.target:.2f}"
        return self.judge(ratio_text(ratio.value), target)

    def markdown(self) -> str:
        """Return the table's lines."""
        rule = ["---" if index < self.text_columns else "--:" for index in range(len(self.header))]
        return "".join(f"| {' | '.join(row)} |\n" for row in [self.header, rule, *self.rows])

    def section(self) -> str:
        """Return the table under its title."""
        return f"## {self.title}\n\n{self.markdown()}"


def _number(text: str) -> float:
    return float(text.replace(",", "").removesuffix("x"))


def figure(value: float) -> str:
    """Format a measurement to about three significant digits."""
    decimals = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{value:,.{decimals}f}"


def ratio_text(value: float) -> str:
    """Format a ratio, keeping two significant digits of a small one."""
    return f"{value:.3f}" if value < 0.1 else figure(value)


def summary(tables: Sequence[Table]) -> str:
    """Count the results."""
    verdicts = sum((table.verdicts for table in tables), Counter[str]())
    return f"{verdicts['met']} targets met, {verdicts['missed']} missed."


def update_page(page: Path, tables: Sequence[Table]) -> None:
    """Replace each table that follows a line `<!-- KEY -->` in a page of the manual."""
    text = page.read_text()
    for table in tables:
        marker = f"<!-- {table.key} -->\n"
        if place := re.search(rf"{re.escape(marker)}(\|.*\n)*", text):
            text = text[: place.start()] + marker + table.markdown() + text[place.end() :]
    page.write_text(text)

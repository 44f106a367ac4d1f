"""Describe results as tables, and write them as Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass, field

FAILED = "FAILED"


@dataclass(frozen=True)
class Ratio:
    """Our cost over another's, and the most it should be."""

    label: str
    value: float
    target: float | None

    def cells(self) -> list[str]:
        """Return the ratio, target and result columns."""
        if self.target is None:
            return [ratio_text(self.value), "", ""]
        # Judged as printed, so that a row never contradicts itself.
        met = float(ratio_text(self.value).replace(",", "")) <= self.target
        return [ratio_text(self.value), f"{self.target:.2f}", verdict(met=met)]


@dataclass
class Table:
    """One table of the report. Those with bars are also panels of the chart."""

    title: str
    note: str
    header: Sequence[str]
    # How many columns at the left hold words; the others are aligned as numbers.
    text_columns: int = 2
    rows: list[list[str]] = field(default_factory=list)
    bars: list[Ratio] = field(default_factory=list)

    def add(self, *cells: str) -> None:
        """Add a row, leaving any further columns empty."""
        self.rows.append([*cells, *[""] * (len(self.header) - len(cells))])

    def add_failure(self, *cells: str) -> None:
        """Add a row for a case that gave no figure."""
        self.add(*cells, *[""] * (len(self.header) - len(cells) - 1), FAILED)

    def markdown(self) -> str:
        """Return the table, padded so that it reads well in a terminal too."""
        widths = [max(3, *map(len, column)) for column in zip(self.header, *self.rows, strict=True)]

        def line(cells: Sequence[str]) -> str:
            padded = (
                cell.ljust(width) if index < self.text_columns else cell.rjust(width)
                for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
            )
            return f"| {' | '.join(padded)} |"

        rule = [
            "-" * (width - 1) + ("-" if index < self.text_columns else ":")
            for index, width in enumerate(widths)
        ]
        lines = map(line, [self.header, rule, *self.rows])
        return "\n".join([f"## {self.title}", "", self.note, "", *lines, ""])


def verdict(*, met: bool) -> str:
    """Return the text of the result column."""
    return "met" if met else "MISSED"


def figure(value: float) -> str:
    """Format a measurement to about three significant digits."""
    decimals = 2 if abs(value) < 10 else 1 if abs(value) < 100 else 0
    return f"{value:,.{decimals}f}"


def ratio_text(value: float) -> str:
    """Format a ratio, keeping two significant digits of a small one."""
    return f"{value:.3f}" if value < 0.1 else figure(value)


def summary(tables: Sequence[Table]) -> str:
    """Count the results."""
    results = [row[-1] for table in tables for row in table.rows]
    met, missed = results.count(verdict(met=True)), results.count(verdict(met=False))
    return f"{met} targets met, {missed} missed, {results.count(FAILED)} rows without a figure."

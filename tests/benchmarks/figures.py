"""What a benchmark finds, and how it is printed."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    """Bounds on Margrave's figure divided by its baseline's, or for a speed-up the other way round."""

    least: float = 0
    most: float = float("inf")
    speed_up: bool = False

    def ratio(self, ours, baseline):
        return baseline / ours if self.speed_up else ours / baseline

    def __str__(self):
        if self.speed_up:
            return f"at least {self.least:g}x as fast"
        return f"at least {self.least:g}x" if self.least else f"at most {self.most:g}x"


def faster(times):
    return Target(least=times, speed_up=True)


@dataclass(frozen=True)
class Comparison:
    what: str
    ours: float
    against: str
    baseline: float
    target: Target | None = None
    unit: str = "s"

    @property
    def ratio(self):
        return (self.target or Target()).ratio(self.ours, self.baseline)

    @property
    def missed(self):
        return bool(self.target) and not self.target.least <= self.ratio <= self.target.most

    def cells(self):
        baseline = f"{self.against}: {amount(self.baseline, self.unit)}"
        judged = (str(self.target), _verdict(self)) if self.target else ("", "")
        return self.what, amount(self.ours, self.unit), baseline, f"{self.ratio:.2f}x", *judged


@dataclass(frozen=True)
class Failures:
    """A count that must be nothing."""

    what: str
    count: int
    out_of: int

    @property
    def missed(self):
        return self.count > 0

    def cells(self):
        return self.what, f"{self.count:,} of {self.out_of:,}", "", "", "none", _verdict(self)


@dataclass(frozen=True)
class Table:
    """Figures that have no target."""

    columns: Sequence[str]
    rows: Sequence[Sequence[object]]

    @classmethod
    def of(cls, heading, columns):
        """From each column's figures by the name of their row."""
        names = dict.fromkeys(name for each in columns.values() for name in each)
        return cls(
            (heading, *columns),
            [(name, *(each.get(name, "") for each in columns.values())) for name in names],
        )

    def __str__(self):
        rows = ([amount(cell) if isinstance(cell, float) else cell for cell in row] for row in self.rows)
        lines = (self.columns, ["---"] * len(self.columns), *rows)
        return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def markdown(findings):
    judged = [each.cells() for each in findings if not isinstance(each, Table)]
    tables = [Table(("What", "Margrave", "Baseline", "Ratio", "Target", "Result"), judged)] if judged else []
    return "\n\n".join(map(str, tables + [each for each in findings if isinstance(each, Table)]))


def amount(value, unit="s"):
    if unit != "s":
        return f"{value:,.{1 if value < 100 else 0}f} {unit}"
    return f"{value:.2f} s" if value >= 1 else amount(value * 1000, "ms")


def _verdict(finding):
    return "**missed**" if finding.missed else "met"

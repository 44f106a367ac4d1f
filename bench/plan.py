"""Hold what one run of the benchmarks was asked to do, and what went wrong in it."""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from process import BenchError, Runtime
from toolchain import Abi


@dataclass
class Plan:
    """The settings that every section shares."""

    work: Path
    ours: Runtime
    abis: list[Abi]
    only: re.Pattern[str]
    rounds: int
    # Where a gnustep-base that was built for libobjc2 is installed.
    libobjc2_base: Path | None = None
    # The same settings for another tree of this project, whose instructions ours are compared with.
    baseline: "Plan | None" = None
    failures: list[str] = field(default_factory=list)

    def trees(self) -> "list[Plan]":
        """Return this plan, then the baseline's if there is one."""
        return [self, self.baseline] if self.baseline else [self]

    def wants(self, name: str) -> bool:
        """Say whether --only selects a case."""
        return self.only.search(name) is not None

    def directory(self, name: str) -> Path:
        """Return a directory for build products, creating it if need be."""
        path = self.work / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def fail(self, what: str, error: BenchError) -> None:
        """Record a failure; the other cases still run."""
        self.failures.append(what)
        progress(f"FAILED {what}: {error}")


def progress(message: str) -> None:
    """Say what is happening, apart from the results."""
    print(message, file=sys.stderr, flush=True)

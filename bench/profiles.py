"""Read what valgrind's tools wrote, and find the runtime's part in it."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from process import BenchError, Runtime

CALLGRIND = ("valgrind", "--quiet", "--tool=callgrind")
# Every block still allocated is reported, with its stack, and nothing is freed for the occasion.
MEMCHECK = (
    "valgrind",
    "--quiet",
    "--xml=yes",
    "--leak-check=full",
    "--show-leak-kinds=all",
    "--undef-value-errors=no",
    "--num-callers=8",
    "--run-libc-freeres=no",
    "--run-cxx-freeres=no",
)


@dataclass(frozen=True)
class Share:
    """A cost of the whole process, and how much of it is the runtime's."""

    total: int
    runtime: int


def _share(costs: Counter[str], runtime: Runtime, profile: Path) -> Share:
    libraries = runtime.libraries()
    own = sum(cost for library, cost in costs.items() if Path(library).resolve() in libraries)
    if own == 0:
        raise BenchError(f"{profile} shows nothing of {runtime.name}")
    return Share(sum(costs.values()), own)


def instructions(profile: Path, runtime: Runtime) -> Share:
    """Count a callgrind profile's instructions; the runtime's exclude those of its callees."""
    paths: dict[str, str] = {}
    costs: Counter[str] = Counter()
    current = ""
    lines = iter(profile.read_text(errors="replace").splitlines())
    for line in lines:
        if named := re.fullmatch(r"(c?ob)=\((\d+)\)(?: (.*))?", line):
            kind, number, path = named.groups()
            paths.setdefault(number, path)
            if kind == "ob":
                current = paths[number]
        elif line.startswith("calls="):
            next(lines)  # The callee's cost, which is also listed under the callee.
        elif cost := re.fullmatch(r"[-+*\d]\S* (\d+)", line):
            costs[current] += int(cost[1])
    return _share(costs, runtime, profile)


def total(profile: Path) -> int:
    """Return the instructions that a callgrind profile counted."""
    found = re.search(r"^totals: (\d+)", profile.read_text(errors="replace"), re.MULTILINE)
    if not found or int(found[1]) == 0:
        raise BenchError(f"{profile} counted nothing")
    return int(found[1])


def calls(profile: Path, prefix: str) -> int:
    """Count the calls of the functions whose names start with a prefix."""
    text = profile.read_text(errors="replace")
    numbers = set(re.findall(rf"^c?fn=\((\d+)\) {re.escape(prefix)}", text, re.MULTILINE))
    edges = re.findall(r"^cfn=\((\d+)\).*\ncalls=(\d+)", text, re.MULTILINE)
    return sum(int(count) for number, count in edges if number in numbers)


def _footprint(size: int, blocks: int) -> int:
    """Estimate what glibc spends on blocks from one call stack, taking them as of one size."""
    return blocks * max(32, math.ceil((size / blocks + 8) / 16) * 16)


def live_heap(profile: Path, runtime: Runtime) -> Share:
    """Sum a memcheck report's live blocks, with malloc's overhead.

    A block belongs to its nearest caller outside libc, so a strdup counts for whoever called it.
    """
    spent: Counter[str] = Counter()
    for record in ElementTree.parse(profile).iter("error"):
        if not record.findtext("kind", "").startswith("Leak_"):
            continue
        size = int(record.findtext("xwhat/leakedbytes", "0"))
        # A lost block's figure includes what it points to, which has records of its own.
        if direct := re.search(r"\(([\d,]+) direct", record.findtext("xwhat/text", "")):
            size = int(direct[1].replace(",", ""))
        callers = (frame.findtext("obj", "") for frame in record.iterfind("stack/frame"))
        owner = next((c for c in callers if not re.search(r"/(vgpreload_|libc[.-])", c)), "")
        spent[owner] += _footprint(size, int(record.findtext("xwhat/leakedblocks", "1")))
    return _share(spent, runtime, profile)

"""Count how the instructions of a job grow with its size."""

from pathlib import Path

import growth
import profiles
from plan import Plan, progress
from process import BenchError
from report import FAILED, Table
from toolchain import Abi

SIZES = (200, 2000)
TARGET = "15x"

JOBS = {
    "protocols": "protocols added to one class",
    "type-strings": "type strings of one selector",
    "ivars": "ivars added to one class and found by name",
    "properties": "properties added to one class and found by name",
    "asked-then-added": "methods asked for, then added to a root with as many subclasses",
    "chain": "a chain of subclasses, each messaged",
    "chain-upward": "a chain of subclasses with methods, messaged from the deepest",
    growth.CATEGORIES: "categories of one class, loaded and each messaged",
}


def instructions(plan: Plan, abi: Abi, name: str, size: int) -> int:
    """Count the part of a job that the program marks."""
    profile = plan.directory(f"profiles/growth-{abi.key}") / f"{name}-{size}.callgrind"
    marks = ("--zero-before=usage_begin", "--dump-before=usage_end")
    tool = (*profiles.CALLGRIND, *marks, f"--callgrind-out-file={profile}")
    plan.ours.run([*tool, *growth.command(plan, abi, name, size)])
    Path(f"{profile}.1").replace(profile)
    return profiles.total(profile)


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    title = f"Growth in instructions, from {SIZES[0]:,} to {SIZES[1]:,}"
    table = Table("scaling", title, ["Job", *(abi.title for abi in plan.abis)])
    for name in filter(plan.wants, JOBS):
        progress(f"scaling: {name}")
        cells = []
        for abi in plan.abis:
            try:
                small, large = (instructions(plan, abi, name, size) for size in SIZES)
                cells.append(table.judge(f"{large / small:.1f}x", TARGET))
            except BenchError as error:
                plan.fail(f"{name} ({abi.title})", error)
                cells.append(FAILED)
        table.add(JOBS[name], *cells)
    return [table]

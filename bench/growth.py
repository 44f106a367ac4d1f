"""Measure how our time and memory grow with the size of a program."""

import math
import shutil
from dataclasses import dataclass
from pathlib import Path

from plan import Plan, progress
from process import BenchError, Command
from report import Table, figure, verdict
from toolchain import COMMON, SOURCES, Abi

GROWTH = SOURCES / "growth"
CLASSES_IN_A_MODULE = 100
# Ten times the work may cost this many times as much and still count as linear.
LINEAR = 12
CHURN_STEPS = 1_000_000
# A leak of one byte in every fifteen steps would exceed this.
FLAT_BYTES = 64 * 1024
TIMEOUT_SECONDS = 10
# Sizes are run again only while they have had less CPU time than this.
REPEAT_BUDGET_NS = 1e9


@dataclass(frozen=True)
class Scaling:
    """A workload run at a size and at a tenth of it."""

    name: str
    label: str
    size: int
    # The bytes that each item must stay under, if there is a target.
    item_bytes: int | None = None
    heap_is_judged: bool = False
    needs_clang: bool = False


COMPILED = Scaling(
    "compiled-classes", "compiled classes of 20 methods, unused", 50_000, 150, heap_is_judged=True
)
SCALINGS = (
    COMPILED,
    Scaling("made-classes", "run-time classes of 20 methods", 50_000, heap_is_judged=True),
    Scaling("messaged-classes", "run-time classes, messaged", 100_000, 2048),
    Scaling("selectors", "selectors, each added and sent", 100_000, 512),
    Scaling("associations", "associations, one an object", 100_000, 1024, needs_clang=True),
    Scaling("associations-on-one", "associations on one object", 100_000, 1024, needs_clang=True),
)
CHURNS = {
    "flat-swizzle": "swizzles, each followed by a send",
    "flat-classes": "classes made, messaged and disposed of",
    "flat-synchronized": "short-lived objects locked with @synchronized",
}


@dataclass(frozen=True)
class Usage:
    """What a workload took."""

    nanoseconds: int
    heap: int


def build_dynamic(plan: Plan, abi: Abi) -> Path:
    """Build the program for everything that is made at run time."""
    program = plan.work / f"growth-{abi.key}"
    sources = (GROWTH / "dynamic.m", GROWTH / "usage.c", *COMMON)

    def recipe() -> None:
        objects = plan.directory(f"objects/{program.name}")
        abi.link(program, [abi.compile(source, objects) for source in sources])

    return abi.build(program, [*sources, GROWTH / "usage.h"], recipe)


def build_compiled(plan: Plan, abi: Abi, classes: int) -> Path:
    """Build a program of many classes, from renamed copies of one object file."""
    program = plan.work / f"load-{abi.key}-{classes}"
    sources = (*COMMON, GROWTH / "load.m", GROWTH / "usage.c")

    def recipe() -> None:
        objects = plan.directory(f"objects/{program.name}")
        # At a fixed address, or the loader's relocations would touch every page beforehand and
        # hide what the runtime's own reads and writes cost.
        fixed = ["-fno-pie"]
        files = [abi.compile(source, objects, fixed) for source in sources]
        template = abi.compile(GROWTH / "module.m", objects, [*fixed, "-O0"]).read_bytes()
        for number in range(classes // CLASSES_IN_A_MODULE):
            files.append(objects / f"{number}.o")
            files[-1].write_bytes(template.replace(b"GeneratedXXXX", b"Generated%04d" % number))
        abi.link(program, ["-no-pie", "-s", "-fuse-ld=lld", *files])
        shutil.rmtree(objects)

    inputs = [*sources, GROWTH / "usage.h", GROWTH / "module.m", Path(__file__)]
    return abi.build(program, inputs, recipe)


def command(plan: Plan, abi: Abi, name: str, count: int) -> Command:
    """Return the command that runs a workload, building its program if need be."""
    compiled = name == COMPILED.name
    program = build_compiled(plan, abi, count) if compiled else build_dynamic(plan, abi)
    plan.ours.verify(program)
    return [program, str(count)] if compiled else [program, name, str(count)]


def usage(plan: Plan, workload: Command) -> Usage:
    """Run a workload once."""
    return Usage(*map(int, plan.ours.run(workload, timeout=TIMEOUT_SECONDS).stdout.split()))


def add_scaling(plan: Plan, abi: Abi, scaling: Scaling, table: Table) -> None:
    """Add a workload's rows: its growth in time, its growth in heap, and the bytes of an item."""
    sizes = (scaling.size // 10, scaling.size)
    commands = [command(plan, abi, scaling.name, size) for size in sizes]
    runs: list[list[Usage]] = []
    while len(runs) < plan.rounds and sum(run[1].nanoseconds for run in runs) < REPEAT_BUDGET_NS:
        runs.append([usage(plan, workload) for workload in commands])
    small, large = (min(column, key=lambda u: u.nanoseconds) for column in zip(*runs, strict=True))

    def add_growth(what: str, before: float, after: float, *, judged: bool) -> None:
        factor = round(after / before, 1) if before > 0 else math.inf
        target = [f"{LINEAR}x", verdict(met=factor <= LINEAR)] if judged else []
        table.add(scaling.name, what, figure(before), figure(after), f"{factor}x", *target)

    table.add(scaling.name, f"**{scaling.label}**", *(f"{size:,}" for size in sizes))
    add_growth("time, ms", small.nanoseconds / 1e6, large.nanoseconds / 1e6, judged=True)
    add_growth("heap, KiB", small.heap / 1024, large.heap / 1024, judged=scaling.heap_is_judged)
    each = (small.heap / sizes[0], large.heap / sizes[1])
    limit = scaling.item_bytes
    target = [f"< {limit:,}", verdict(met=each[1] < limit)] if limit else []
    table.add(scaling.name, "bytes each", *map(figure, each), "", *target)


def add_churn(plan: Plan, abi: Abi, name: str, table: Table) -> None:
    """Add a row for work that should leave no memory behind."""
    used = usage(plan, command(plan, abi, name, CHURN_STEPS))
    figures = (figure(used.nanoseconds / 1e6), f"{used.heap:,}", f"< {FLAT_BYTES:,}")
    table.add(name, abi.title, CHURNS[name], *figures, verdict(met=used.heap < FLAT_BYTES))


def scaling_table(plan: Plan, abi: Abi) -> Table:
    """Run the workloads that should grow in proportion."""
    table = Table(
        f"Growth, {abi.title}",
        "Our runtime alone. Time is CPU time; heap is what malloc has handed out, with its "
        "overhead. Bytes each are judged at the larger size.",
        ("Case", "Measure", "smaller", "larger", "growth", "target", "result"),
    )
    for scaling in SCALINGS:
        if plan.wants(scaling.name) and not (scaling.needs_clang and abi.key == "gcc"):
            progress(f"growth: {scaling.name} ({abi.title})")
            try:
                add_scaling(plan, abi, scaling, table)
            except BenchError as error:
                plan.fail(f"{scaling.name} ({abi.title})", error)
                table.add_failure(scaling.name, scaling.label)
    return table


def churn_table(plan: Plan) -> Table:
    """Run the workloads that should leave memory flat."""
    table = Table(
        "Flat memory",
        f"The heap's growth over {CHURN_STEPS:,} steps, after 10,000 to warm up.",
        ("Case", "ABI", "Steps", "ms", "bytes", "target", "result"),
        text_columns=3,
    )
    for name in filter(plan.wants, CHURNS):
        progress(f"growth: {name}")
        for abi in plan.abis:
            try:
                add_churn(plan, abi, name, table)
            except BenchError as error:
                plan.fail(f"{name} ({abi.title})", error)
                table.add_failure(name, abi.title, CHURNS[name])
    return table


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    return [*(scaling_table(plan, abi) for abi in plan.abis), churn_table(plan)]

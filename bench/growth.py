"""Measure how our time and memory grow with the size of a program."""

import math
import shutil
from dataclasses import dataclass
from pathlib import Path

from plan import Plan, progress
from process import BenchError, Command
from report import FAILED, Table, figure
from toolchain import COMMON, SOURCES, Abi

GROWTH = SOURCES / "growth"
ITEMS_IN_A_MODULE = 100
# Ten times the work may cost this many times as much and still count as linear.
LINEAR = "12x"
CHURN_STEPS = 1_000_000
# A leak of one byte in every fifteen steps would exceed this.
FLAT_BYTES = 64 * 1024
TIMEOUT_SECONDS = 60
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
CATEGORIES = "categories"
# The jobs whose items are compiled, with the sources of their main and of their modules.
GENERATED = {
    COMPILED.name: ("classes.m", "class_module.m"),
    CATEGORIES: ("categories.m", "category_module.m"),
}
SCALINGS = (
    COMPILED,
    Scaling(CATEGORIES, "categories of one class, each messaged", 20_000),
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


def build_compiled(plan: Plan, abi: Abi, name: str, count: int) -> Path:
    """Build a program of many classes or categories, from renamed copies of one object file."""
    program = plan.work / f"{name}-{abi.key}-{count}"
    main, module = (GROWTH / source for source in GENERATED[name])
    sources = (*COMMON, main, GROWTH / "usage.c")

    def recipe() -> None:
        objects = plan.directory(f"objects/{program.name}")
        # At a fixed address, or the loader's relocations would touch every page beforehand and
        # hide what the runtime's own reads and writes cost.
        fixed = ["-fno-pie"]
        files = [abi.compile(source, objects, fixed) for source in sources]
        template = abi.compile(module, objects, [*fixed, "-O0"]).read_bytes()
        for number in range(count // ITEMS_IN_A_MODULE):
            files.append(objects / f"{number}.o")
            files[-1].write_bytes(template.replace(b"GeneratedXXXX", b"Generated%04d" % number))
        abi.link(program, ["-no-pie", "-Wl,--discard-all", "-fuse-ld=lld", *files])
        shutil.rmtree(objects)

    inputs = [*sources, GROWTH / "usage.h", module, Path(__file__)]
    return abi.build(program, inputs, recipe)


def command(plan: Plan, abi: Abi, name: str, count: int) -> Command:
    """Return the command that runs a workload, building its program if need be."""
    compiled = name in GENERATED
    program = build_compiled(plan, abi, name, count) if compiled else build_dynamic(plan, abi)
    plan.ours.verify(program)
    return [program, str(count)] if compiled else [program, name, str(count)]


def usage(plan: Plan, workload: Command) -> Usage:
    """Run a workload once."""
    return Usage(*map(int, plan.ours.run(workload, timeout=TIMEOUT_SECONDS).stdout.split()))


def scaling_cells(plan: Plan, abi: Abi, scaling: Scaling, table: Table) -> list[str]:
    """Return a job's time, the growth of its time and of its heap, and the bytes of an item."""
    commands = [
        command(plan, abi, scaling.name, size) for size in (scaling.size // 10, scaling.size)
    ]
    runs: list[list[Usage]] = []
    while len(runs) < plan.rounds and sum(run[1].nanoseconds for run in runs) < REPEAT_BUDGET_NS:
        runs.append([usage(plan, workload) for workload in commands])
    small, large = (min(column, key=lambda u: u.nanoseconds) for column in zip(*runs, strict=True))
    heap_growth = large.heap / small.heap if small.heap > 0 else math.inf
    item_target = f"{scaling.item_bytes:,}" if scaling.item_bytes else None
    return [
        figure(large.nanoseconds / 1e6),
        table.judge(f"{large.nanoseconds / small.nanoseconds:.1f}x", LINEAR),
        table.judge(f"{heap_growth:.1f}x", LINEAR if scaling.heap_is_judged else None),
        table.judge(figure(large.heap / scaling.size), item_target),
    ]


def scaling_table(plan: Plan) -> Table:
    """Run the workloads that should grow in proportion."""
    title = f"Growth from a tenth of the size: {' / '.join(abi.title for abi in plan.abis)}"
    header = ("Job", "Size", "CPU ms", "Time grows", "Heap grows", "Bytes each")
    table = Table("growth", title, header)
    for scaling in filter(lambda scaling: plan.wants(scaling.name), SCALINGS):
        progress(f"growth: {scaling.name}")
        by_abi = []
        for abi in plan.abis:
            try:
                can_run = not (scaling.needs_clang and abi.key == "gcc")
                by_abi.append(scaling_cells(plan, abi, scaling, table) if can_run else ["-"] * 4)
            except BenchError as error:
                plan.fail(f"{scaling.name} ({abi.title})", error)
                by_abi.append([FAILED] * 4)
        table.add(scaling.label, f"{scaling.size:,}", *map(" / ".join, zip(*by_abi, strict=True)))
    return table


def churn_table(plan: Plan) -> Table:
    """Run the workloads that should leave memory flat."""
    title = f"Bytes that the heap gains over {CHURN_STEPS:,} steps"
    table = Table("flat-memory", title, ["Steps", *(abi.title for abi in plan.abis)])
    for name in filter(plan.wants, CHURNS):
        progress(f"growth: {name}")
        cells = []
        for abi in plan.abis:
            try:
                used = usage(plan, command(plan, abi, name, CHURN_STEPS))
                cells.append(table.judge(f"{used.heap:,}", f"{FLAT_BYTES:,}"))
            except BenchError as error:
                plan.fail(f"{name} ({abi.title})", error)
                cells.append(FAILED)
        table.add(CHURNS[name], *cells)
    return table


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    return [scaling_table(plan), churn_table(plan)]

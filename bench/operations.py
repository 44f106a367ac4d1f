"""Count the instructions of single operations, which do not depend on the machine's load."""

import dataclasses
import shlex
from collections.abc import Sequence
from pathlib import Path

import micro
import profiles
from cases import ARC_CASES, BASELINE_TARGET, Case
from plan import Plan, progress
from process import BenchError, Command, run
from report import FAILED, Ratio, Table
from toolchain import SOURCES, Abi

# Instructions for one operation, by the case's name and whether a second thread has existed.
Counts = dict[tuple[str, bool], float]


def count(plan: Plan, program: Path, cases: Sequence[Case]) -> Counts:
    """Run cases under callgrind. The program gives each a process of its own."""
    plan.ours.verify(program)
    known = plan.ours.run([program, "--list"]).stdout.split()
    directory = plan.directory(f"profiles/{program.name}")
    tool = [*profiles.CALLGRIND, "--toggle-collect=counted_run", "--callgrind-out-file=%p"]
    counts: Counts = {}
    for threaded in (True, False):
        names = [c.name for c in cases if c.name in known and (threaded or c.counts_references)]
        command: Command = [*tool, program, *([] if threaded else ["--alone"]), "--count", *names]
        lines = plan.ours.run(command, cwd=directory, timeout=900).stdout if names else ""
        for name, process, operations in map(str.split, lines.splitlines()):
            profile = directory / f"{name}{'' if threaded else '-alone'}.callgrind"
            (directory / process).rename(profile)
            counts[name, threaded] = profiles.total(profile) / int(operations)
    for parent_profile in directory.glob("[0-9]*"):
        parent_profile.unlink()
    return counts


def cell(counts: Counts, case: Case) -> str:
    """Return a case's figure, and that of a process with one thread if it was taken."""
    keys = [(case.name, threaded) for threaded in (True, False)]
    return " / ".join(f"{counts[key]:,.0f}" for key in keys if key in counts)


def baseline_cell(table: Table, case: Case, ours: Counts, baseline: Counts) -> str:
    """Return the worse of a case's ratios to the baseline."""
    ratios = [ours[key] / baseline[key] for key in ours if key[0] == case.name]
    return table.ratio(Ratio(case.label, max(ratios), BASELINE_TARGET)) if ratios else ""


def micro_table(plan: Plan) -> Table:
    """Count the cases that the micro section times."""
    cases = [c for c in micro.selected_cases(plan) if c.threads == 1 and c.uses_runtime]
    header, columns = ["Operation"], []
    for index, abi in enumerate(plan.abis if cases else ()):
        progress(f"operations: {abi.title}")
        try:
            columns.append([count(p, micro.build(p, p.abis[index]), cases) for p in plan.trees()])
            header += [abi.title, "over baseline"][: len(plan.trees())]
        except BenchError as error:
            plan.fail(f"operations ({abi.title})", error)
    table = Table("operation-instructions", "Instructions for one operation", header)
    for case in cases:
        cells = []
        for ours, *baselines in columns:
            cells += [cell(ours, case), *(baseline_cell(table, case, ours, b) for b in baselines)]
        table.add(case.label, *cells)
    return table


def build_arc(plan: Plan, apple: Abi, package: str) -> Path:
    """Build the ARC cases with the flags that one of the tree's pkg-config files gives."""
    program = plan.work / f"arc-{package}"
    pc_file = plan.ours.directory / f"pkgconfig/{package}.pc"
    flags, libraries = (
        shlex.split(run(["pkg-config", option, pc_file]).stdout)
        for option in ("--cflags", "--libs")
    )
    on_foundation = package != "libobjc"
    objc_flags = (*flags, "-DFOUNDATION") if on_foundation else (*apple.objc_flags, "-fobjc-arc")
    abi = dataclasses.replace(apple, objc_flags=objc_flags)
    sources = (SOURCES / "arc/costs.m", micro.MICRO / "harness.c", SOURCES / "common/support.c")

    def recipe() -> None:
        objects = plan.directory(f"objects/{program.name}")
        files = [abi.compile(source, objects, ["-O1", "-I", micro.MICRO]) for source in sources]
        abi.link(program, [*files, *libraries])

    return abi.build(program, [Path(__file__), *sources], recipe)


def arc_table(plan: Plan) -> Table:
    """Count ARC's everyday operations, on the distribution's NSObject and on the built-in one."""
    roots = {"libobjc-foundation": "Foundation", "libobjc": "Built-in NSObject"}
    parts = ["one thread", "after a second", "over baseline"][: 1 + len(plan.trees())]
    header = [f"{root}: {p}" if p == parts[0] else p for root in roots.values() for p in parts]
    table = Table("arc", "ARC, in instructions for one operation", ["Operation", *header])
    chosen = {case: targets for case, targets in ARC_CASES.items() if plan.wants(case.name)}
    index = next((index for index, abi in enumerate(plan.abis) if abi.key == "apple"), None)
    if index is None or not chosen:
        return table

    rows: dict[Case, list[str]] = {case: [] for case in chosen}
    for column, package in enumerate(roots):
        progress(f"operations: ARC with {package}")
        try:
            ours, *baselines = (
                count(p, build_arc(p, p.abis[index], package), list(chosen)) for p in plan.trees()
            )
        except BenchError as error:
            plan.fail(f"ARC with {package}", error)
            for cells in rows.values():
                cells += [FAILED] * len(parts)
            continue
        for case, cells in rows.items():
            alone, threaded = (f"{ours[case.name, mode]:,.0f}" for mode in (False, True))
            cells += [table.judge(alone, f"{chosen[case][column]:,}"), threaded]
            cells += [baseline_cell(table, case, ours, baseline) for baseline in baselines]
    for case, cells in rows.items():
        table.add(case.label, *cells)
    return table


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    return [micro_table(plan), arc_table(plan)]

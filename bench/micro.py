"""Time single operations: the same binary on the peer's runtime and on ours."""

import math
import os
from pathlib import Path
from typing import NamedTuple

from cases import (
    APPLE_COUNTING_TARGET,
    APPLE_TARGET,
    CASES,
    SEND,
    TRAMPOLINE,
    TRAMPOLINE_TARGET,
    Case,
)
from plan import Plan, progress
from process import BenchError, Runtime, in_turn, run
from report import FAILED, Ratio, Table, figure
from toolchain import ALIGNMENT, COMMON, SOURCES, WARNINGS, Abi

MICRO = SOURCES / "micro"
EVERY_ABI = ("harness.c", "send.m", "lookup.m", "edit.m", "object.m")
CLANG_ABIS = ("counts.m", "arc.m", "blocks.m")
FILES = {
    "gcc": EVERY_ABI,
    "gnustep": (*EVERY_ABI, *CLANG_ABIS),
    "apple": (*EVERY_ABI, *CLANG_ABIS, "forward.m"),
}


class Run(NamedTuple):
    """One way of running a case."""

    abi: str
    runtime: Runtime
    case: Case
    # Whether the process never has a second thread.
    alone: bool = False


# The best nanoseconds seen, or None once a run has failed.
Times = dict[Run, float | None]


def build_trampoline(abi: Abi, send_loop: Path) -> list[str | Path]:
    """Return the link arguments for a copy of the send loop that calls the bare trampoline."""
    objects = send_loop.parent
    library, bare_loop = objects / "libtrampoline.so", objects / "bare_loop.o"
    flags = ("-O2", "-shared", "-fPIC", f"-Wl,-soname,{library.name}", *WARNINGS, *ALIGNMENT)
    run([abi.compiler, *flags, MICRO / "trampoline.c", "-o", library])
    renames = ("--redefine-sym=objc_msgSend=bare_send", "--redefine-sym=send_loop=bare_loop")
    run(["objcopy", *renames, send_loop, bare_loop])
    return [bare_loop, library, f"-Wl,-rpath,$ORIGIN/objects/{objects.name}"]


def build(plan: Plan, abi: Abi) -> Path:
    """Build the program that holds every case of one ABI."""
    program = plan.work / f"micro-{abi.key}"

    def recipe() -> None:
        objects = plan.directory(f"objects/{program.name}")
        send_loop = abi.compile(MICRO / "send_loop.m", objects, ALIGNMENT)
        arguments: list[str | Path] = [send_loop]
        for source in (*COMMON, *(MICRO / name for name in FILES[abi.key])):
            arc = ["-fobjc-arc"] if source.name == "arc.m" else []
            arguments.append(abi.compile(source, objects, [*ALIGNMENT, *arc]))
        if abi.key != "gcc":
            arguments += build_trampoline(abi, send_loop)
        abi.link(program, arguments)

    return abi.build(program, [Path(__file__), *MICRO.iterdir()], recipe)


def selected_cases(plan: Plan) -> list[Case]:
    """Return the cases asked for that this machine has the CPUs to run."""
    cpus = len(os.sched_getaffinity(0))
    names = {case.name for case in CASES if plan.wants(case.name) and case.threads <= cpus}
    if TRAMPOLINE.name in names or SEND.name in names:
        names |= {TRAMPOLINE.name, SEND.name}
    return [case for case in CASES if case.name in names]


def time_cases(plan: Plan, cases: list[Case]) -> Times:
    """Keep each case's best time. Rounds are outermost, so a busy spell spoils only one."""
    programs = []
    for abi in plan.abis:
        runtimes = [abi.peer, plan.ours] if abi.peer else [plan.ours]
        try:
            program = build(plan, abi)
            for runtime in runtimes:
                runtime.verify(program)
            names = runtimes[0].run([program, "--list"]).stdout.split()
        except BenchError as error:
            plan.fail(f"micro-{abi.key}", error)
            continue
        programs.append((abi, program, runtimes, names))

    jobs = [
        (case, abi, program, runtimes)
        for case in cases
        for abi, program, runtimes, names in programs
        if case.name in names
    ]
    times: Times = {}
    for round_number in range(1, plan.rounds + 1):
        progress(f"micro: round {round_number} of {plan.rounds}")
        for case, abi, program, runtimes in jobs:
            runs = [Run(abi.key, runtime, case) for runtime in in_turn(runtimes, round_number)]
            if case.counts_references:
                runs.append(Run(abi.key, plan.ours, case, alone=True))
            for key in runs:
                if (best := times.get(key, math.inf)) is None:
                    continue
                mode = ["--alone", "--time"] if key.alone else ["--time"]
                try:
                    done = key.runtime.run([program, *mode, case.name, str(round_number)])
                    times[key] = min(best, float(done.stdout))
                except BenchError as error:
                    times[key] = None
                    plan.fail(f"{case.name} ({abi.title}) on {key.runtime.name}", error)
    return times


def time_cell(times: Times, key: Run) -> str:
    """Return a run's figure, which is empty if its ABI lacks the case."""
    if key not in times:
        return ""
    return FAILED if (time := times[key]) is None else figure(time)


def comparison(table: Table, times: Times, other: Run, ours: Run, panel: str | None) -> list[str]:
    """Return the cells for our time and for its ratio to another."""
    case, our_time, other_time = ours.case, times.get(ours), times.get(other)
    if not (our_time and other_time and case.uses_runtime):
        return [time_cell(times, ours), ""]
    apple = APPLE_COUNTING_TARGET if case.counts_references or case.threads > 1 else APPLE_TARGET
    target = {"gcc": case.gcc, "gnustep": case.libobjc2, "apple": apple}[ours.abi]
    return [figure(our_time), table.ratio(Ratio(case.label, our_time / other_time, target), panel)]


def times_table(plan: Plan, cases: list[Case], times: Times) -> Table:
    """Compare each ABI with its peer, or else with our own time under GNUstep's ABI."""
    header = ["Operation"]
    for abi in plan.abis:
        header += [abi.peer.name, "ours", "ratio"] if abi.peer else [abi.title, "over GNUstep's"]
    table = Table("operation-times", "Nanoseconds for one operation", header)
    for case in cases:
        cells = []
        for abi in plan.abis:
            ours = Run(abi.key, plan.ours, case)
            if abi.peer:
                peer, panel = Run(abi.key, abi.peer, case), f"{abi.title}, against {abi.peer.name}"
                cells += [time_cell(times, peer), *comparison(table, times, peer, ours, panel)]
            elif abi.key == "apple":
                cells += comparison(table, times, ours._replace(abi="gnustep"), ours, None)
            else:
                cells += [time_cell(times, ours), ""]
        table.add(case.label, *cells)
    return table


def threads_table(plan: Plan, cases: list[Case], times: Times) -> Table:
    """Show what a process saves while it has only ever had one thread."""
    title = "Nanoseconds after a second thread has existed / with one thread"
    table = Table("one-thread", title, ["Operation", *(abi.title for abi in plan.abis)])
    for case in filter(lambda case: case.counts_references, cases):
        cells = []
        for abi in plan.abis:
            both = (time_cell(times, Run(abi.key, plan.ours, case, a)) for a in (False, True))
            cells.append(" / ".join(filter(None, both)))
        table.add(case.label, *cells)
    return table


def trampoline_table(plan: Plan, times: Times) -> Table:
    """Compare the cached send with a function that only loads the isa and jumps."""
    header = ("ABI", "trampoline", "ours", "ratio")
    table = Table("trampoline", "Nanoseconds for a cached send, against a bare trampoline", header)
    for abi in plan.abis:
        # The trampoline calls no runtime, so its best time beside either one counts.
        floors = [t for k, t in times.items() if t and (k.abi, k.case) == (abi.key, TRAMPOLINE)]
        if floors and (send := times[Run(abi.key, plan.ours, SEND)]):
            ratio = Ratio(abi.title, send / min(floors), TRAMPOLINE_TARGET)
            table.add(abi.title, figure(min(floors)), figure(send), table.ratio(ratio))
    return table


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    cases = selected_cases(plan)
    if not cases:
        return []
    times = time_cases(plan, cases)
    return [
        times_table(plan, cases, times),
        threads_table(plan, cases, times),
        trampoline_table(plan, times),
    ]

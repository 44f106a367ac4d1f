"""Time single operations: the same binary on the peer's runtime and on ours."""

import math
import os
from pathlib import Path

from cases import APPLE_TARGET, CASES, SEND, TRAMPOLINE, TRAMPOLINE_TARGET, Case
from plan import Plan, progress
from process import BenchError, Runtime, in_turn, run
from report import Ratio, Table, figure
from toolchain import ALIGNMENT, COMMON, SOURCES, WARNINGS, Abi

MICRO = SOURCES / "micro"
EVERY_ABI = ("harness.c", "send.m", "lookup.m", "edit.m", "object.m")
CLANG_ABIS = ("counts.m", "arc.m", "blocks.m")
FILES = {
    "gcc": EVERY_ABI,
    "gnustep": (*EVERY_ABI, *CLANG_ABIS),
    "apple": (*EVERY_ABI, *CLANG_ABIS, "forward.m"),
}

# Nanoseconds by ABI, runtime and case; None once a run has failed.
Times = dict[tuple[str, Runtime, Case], float | None]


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
            for runtime in in_turn(runtimes, round_number):
                key = (abi.key, runtime, case)
                best = times.get(key, math.inf)
                if best is None:
                    continue
                try:
                    done = runtime.run([program, case.name, "--time", str(round_number)])
                    times[key] = min(best, float(done.stdout))
                except BenchError as error:
                    times[key] = None
                    plan.fail(f"{case.name} ({abi.title}) on {runtime.name}", error)
    return times


def comparison(title: str, note: str, other: str) -> Table:
    """Start a table that sets our times beside others."""
    header = ("Case", "Operation", f"{other} ns", "ours ns", "ratio", "target", "result")
    return Table(title, note, header)


def add_row(
    table: Table, case: Case, other: float | None, ours: float | None, target: float | None
) -> Ratio | None:
    """Add a row with whatever figures there are, and return its ratio if it has one."""
    cells = (case.name, case.label, figure(other) if other else "")
    if ours is None:
        table.add_failure(*cells)
    elif other is None or not case.uses_runtime:
        table.add(*cells, figure(ours))
    else:
        ratio = Ratio(case.label, ours / other, target)
        table.add(*cells, figure(ours), *ratio.cells())
        return ratio
    return None


def abi_table(plan: Plan, abi: Abi, times: Times) -> Table:
    """Compare one ABI with its peer, or Apple's with our time under GNUstep's."""
    if abi.peer:
        title = f"{abi.title}, against {abi.peer.name}"
        table = comparison(title, "The same binary on both runtimes.", abi.peer.name)
    elif abi.key == "apple":
        title = "Apple ABI, against the GNUstep ABI"
        table = comparison(title, "The same source, both builds on our runtime.", "GNUstep ABI")
    else:
        table = comparison(abi.title, "No libobjc2 was given to compare with.", "libobjc2")

    for case in CASES:
        if (abi.key, plan.ours, case) not in times:
            continue
        ours = times[abi.key, plan.ours, case]
        if abi.peer:
            target = case.gcc if abi.key == "gcc" else case.libobjc2
            if ratio := add_row(table, case, times[abi.key, abi.peer, case], ours, target):
                table.bars.append(ratio)
        else:
            other = times.get(("gnustep", plan.ours, case)) if abi.key == "apple" else None
            add_row(table, case, other, ours, APPLE_TARGET)
    return table


def trampoline_table(plan: Plan, times: Times) -> Table:
    """Compare the cached send with the least that any send can do."""
    table = comparison(
        "A cached send, against a bare trampoline",
        "The trampoline, in a shared library, loads the isa and jumps. "
        "The loop and the method are the same instructions in both.",
        "trampoline",
    )
    for abi in plan.abis:
        # The trampoline calls no runtime, so its best time beside either one counts.
        floors = [ns for key, ns in times.items() if ns and key[::2] == (abi.key, TRAMPOLINE)]
        if floors:
            send = times[abi.key, plan.ours, SEND]
            add_row(table, Case(SEND.name, abi.title), min(floors), send, TRAMPOLINE_TARGET)
    return table


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    cases = selected_cases(plan)
    if not cases:
        return []
    times = time_cases(plan, cases)
    return [*(abi_table(plan, abi, times) for abi in plan.abis), trampoline_table(plan, times)]

"""Run unmodified Foundation programs on GCC's runtime and on ours."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import profiles
import workloads
from plan import Plan, progress
from process import BenchError, Command, Runtime, in_turn, run
from report import Ratio, Table, figure
from toolchain import SOURCES, WARNINGS, Abi
from workloads import WORKLOADS, Workload

EMPTY = Workload("empty", "empty Foundation program", (), lambda output, _: not output)
HEAP = "empty-heap"
EMPTY_TARGET = 0.40
PROGRAM_TARGET = 0.80
HEAP_TARGET = 0.50


@dataclass(frozen=True)
class Job:
    """A workload, ready to run on both runtimes."""

    workload: Workload
    program: Path
    directory: Path
    peer: Runtime
    ours: Runtime

    def run(self, runtime: Runtime, wrapper: Command = ()) -> float:
        """Run the program, check its work, and return the milliseconds that it took."""
        workloads.reset(self.directory)
        start = time.perf_counter()
        done = runtime.run([*wrapper, self.program, *self.workload.arguments], cwd=self.directory)
        elapsed = time.perf_counter() - start
        output = done.stdout + done.stderr
        if not self.workload.succeeded(output, self.directory):
            raise BenchError(f"wrong result on {runtime.name}:\n{output[-1000:]}")
        return elapsed * 1e3

    def profile(self, runtime: Runtime, kind: str) -> Path:
        """Name a profile, which is kept for a closer look."""
        side = "ours" if runtime == self.ours else "gcc"
        return self.directory / f"{self.workload.name}-{side}.{kind}"

    def instructions(self, runtime: Runtime) -> profiles.Share:
        """Count the instructions of the whole process."""
        path = self.profile(runtime, "callgrind")
        self.run(runtime, [*profiles.CALLGRIND, f"--callgrind-out-file={path}"])
        return profiles.instructions(path, runtime)

    def heap(self, runtime: Runtime) -> tuple[profiles.Share, profiles.Share]:
        """Measure the empty program's live heap at the end of main."""
        path = self.profile(runtime, "xml")
        runtime.run([*profiles.MEMCHECK, f"--xml-file={path}", self.program, "--halt"])
        return profiles.live_heap(path, runtime)

    def median_times(self, runs: int) -> tuple[float, float]:
        """Return the peer's wall time, and ours. A run is too long for any to go undisturbed."""
        times: dict[Runtime, list[float]] = {self.peer: [], self.ours: []}
        for number in range(runs):
            for runtime in in_turn(list(times), number):
                times[runtime].append(self.run(runtime))
        return median(times[self.peer]), median(times[self.ours])


def build_empty(plan: Plan, abi: Abi) -> Path:
    """Build the empty program the way GNUstep builds any tool."""
    program, source = plan.work / "empty-foundation", SOURCES / "programs/empty.m"

    def recipe() -> None:
        flags = run(["gnustep-config", "--objc-flags"]).stdout.split()
        # Foundation's headers are not ours to keep free of warnings.
        flags = [flag.replace("-I/", "-isystem/") for flag in flags if not flag.startswith("-M")]
        libraries = run(["gnustep-config", "--base-libs"]).stdout.split()
        run([abi.compiler, *flags, *WARNINGS, source, "-o", program, *libraries])

    return abi.build(program, [Path(__file__), source], recipe)


def prepare(plan: Plan, abi: Abi, peer: Runtime, workload: Workload) -> Job | None:
    """Find or build a workload's program, unless something it needs is not installed."""
    needed = "gnustep-config" if workload is EMPTY else workload.name
    for tool in ("valgrind", needed):
        if not shutil.which(tool):
            progress(f"programs: skipping {workload.name}, as {tool} is not installed")
            return None
    program = build_empty(plan, abi) if workload is EMPTY else Path(shutil.which(needed) or needed)
    for runtime in (peer, plan.ours):
        runtime.verify(program)
    return Job(workload, program, plan.directory("programs"), peer, plan.ours)


def add_costs(job: Job, rounds: int, counts: Table, times: Table) -> None:
    """Add a program's instructions and wall time."""
    name, label = job.workload.name, job.workload.label
    peer_ms, our_ms = job.median_times(rounds)
    peer, ours = job.instructions(job.peer), job.instructions(job.ours)

    target = EMPTY_TARGET if job.workload is EMPTY else PROGRAM_TARGET
    ratio = Ratio(label, ours.total / peer.total, target)
    cells = [f"{figure(s.total / 1e6)} ({s.runtime / s.total:.0%})" for s in (peer, ours)]
    counts.add(name, label, *cells, *ratio.cells())
    counts.bars.append(ratio)

    ratio = Ratio(label, our_ms / peer_ms, None)
    times.add(name, label, figure(peer_ms), figure(our_ms), ratio.cells()[0])
    times.bars.append(ratio)


def add_heap(job: Job, table: Table) -> None:
    """Add the runtime's heap, and the whole heap as a check on the attribution."""
    (peer_asked, peer), (our_asked, ours) = job.heap(job.peer), job.heap(job.ours)

    def add(label: str, peer_bytes: int, our_bytes: int, target: float | None = None) -> Ratio:
        ratio = Ratio(label, our_bytes / peer_bytes, target)
        table.add(HEAP, label, figure(peer_bytes / 1024), figure(our_bytes / 1024), *ratio.cells())
        return ratio

    table.bars.append(add("held by the runtime", peer.runtime, ours.runtime, HEAP_TARGET))
    add("the same, without malloc's overhead", peer_asked.runtime, our_asked.runtime)
    add("held by the whole process", peer.total, ours.total)


def measure(plan: Plan) -> list[Table]:
    """Run the section."""
    abi = next((abi for abi in plan.abis if abi.key == "gcc"), None)
    if abi is None or abi.peer is None:
        return []
    judged = ("ratio", "target", "result")
    counts = Table(
        "Whole programs, against GCC's runtime: instructions",
        "Millions, by callgrind, from the loader's first instruction to exit. "
        "In brackets, the share of the runtime's own code, without what it calls in libc.",
        ("Case", "Program", "GCC's runtime", "ours", *judged),
    )
    times = Table(
        "Whole programs, against GCC's runtime: wall time",
        f"The median of {plan.rounds} runs each, taken in turn.",
        ("Case", "Program", "GCC's runtime ms", "ours ms", "ratio"),
    )
    heap = Table(
        "Heap of the empty program, against GCC's runtime",
        "Blocks from malloc that are live when main ends, by memcheck, with glibc's header and "
        "rounding estimated from the mean size for each call stack. "
        "A block is the runtime's when the runtime is its nearest caller outside libc.",
        ("Case", "Heap", "GCC's runtime KiB", "ours KiB", *judged),
    )

    workloads.generate(plan.directory("programs"))
    for name, workload in (*((w.name, w) for w in (EMPTY, *WORKLOADS)), (HEAP, EMPTY)):
        if not plan.wants(name):
            continue
        progress(f"programs: {name}")
        try:
            job = prepare(plan, abi, abi.peer, workload)
            if job and name == HEAP:
                add_heap(job, heap)
            elif job:
                add_costs(job, plan.rounds, counts, times)
        except BenchError as error:
            plan.fail(name, error)
            (heap if name == HEAP else counts).add_failure(name, workload.label)
    return [counts, times, heap]

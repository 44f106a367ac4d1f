"""Run whole Foundation programs on a peer's runtime and on ours."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import profiles
import workloads
from cases import BASELINE_TARGET
from plan import Plan, progress
from process import BenchError, Command, Runtime, in_turn, run
from report import FAILED, Ratio, Table, figure
from toolchain import SOURCES, WARNINGS, Abi
from workloads import EMPTY, FOUNDATION_JOBS, INSTALLED, Workload

PROGRAMS = SOURCES / "programs"
HEAP_TARGET = 0.50
COMPARED = ("Program", "Peer", "peer's", "ours", "ratio")


@dataclass(frozen=True)
class Job:
    """A workload, ready to run on any runtime that can run its program."""

    workload: Workload
    program: Path
    directory: Path

    def run(self, runtime: Runtime, wrapper: Command = ()) -> tuple[float, str]:
        """Run the program and check its work. Return its milliseconds and what it printed."""
        workloads.reset(self.directory)
        start = time.perf_counter()
        command = [*wrapper, self.program, *self.workload.arguments]
        done = runtime.run(command, cwd=self.directory, timeout=600)
        elapsed = time.perf_counter() - start
        output = done.stdout + done.stderr
        if not self.workload.succeeded(output, self.directory):
            raise BenchError(f"wrong result on {runtime.name}:\n{output[-1000:]}")
        return elapsed * 1e3, output

    def profile(self, runtime: Runtime, kind: str) -> Path:
        """Name a profile, which is kept for a closer look."""
        return self.directory / f"{self.workload.name}-{runtime.key}.{kind}"

    def instructions(self, runtime: Runtime) -> profiles.Share:
        """Count the instructions of the whole process."""
        path = self.profile(runtime, "callgrind")
        self.run(runtime, [*profiles.CALLGRIND, f"--callgrind-out-file={path}"])
        return profiles.instructions(path, runtime)

    def cache_use(self, runtime: Runtime, meter: Path) -> list[str]:
        """Return the misses in the profile of a libobjc-rs, and the KiB of its caches at exit."""
        misses = profiles.calls(self.profile(runtime, "callgrind"), "runtime_slow_")
        output = self.run(runtime, ["env", f"LD_PRELOAD={meter}"])[1]
        return [f"{misses:,}", figure(int(output.rsplit("cache bytes:", 1)[1]) / 1024)]

    def heap(self, runtime: Runtime) -> profiles.Share:
        """Measure the empty program's live heap at the end of main."""
        path = self.profile(runtime, "xml")
        runtime.run([*profiles.MEMCHECK, f"--xml-file={path}", self.program, "--halt"])
        return profiles.live_heap(path, runtime)

    def median_times(self, runtimes: list[Runtime], runs: int) -> list[float]:
        """Return each runtime's wall time. A run is too long for any to go undisturbed."""
        times: dict[Runtime, list[float]] = {runtime: [] for runtime in runtimes}
        for number in range(runs):
            for runtime in in_turn(runtimes, number):
                times[runtime].append(self.run(runtime)[0])
        return [median(times[runtime]) for runtime in runtimes]


def build_empty(plan: Plan, abi: Abi) -> Path:
    """Build the empty program the way GNUstep builds any tool."""
    program, source = plan.work / "empty-foundation", PROGRAMS / "empty.m"

    def recipe() -> None:
        flags = run(["gnustep-config", "--objc-flags"]).stdout.split()
        # Foundation's headers are not ours to keep free of warnings.
        flags = [flag.replace("-I/", "-isystem/") for flag in flags if not flag.startswith("-M")]
        libraries = run(["gnustep-config", "--base-libs"]).stdout.split()
        run([abi.compiler, *flags, *WARNINGS, source, "-o", program, *libraries])

    return abi.build(program, [Path(__file__), source], recipe)


def build_jobs(plan: Plan, abi: Abi, base: Path) -> Path:
    """Build the program of Foundation jobs, for a gnustep-base that was built for libobjc2."""
    program, source = plan.work / "foundation-jobs", PROGRAMS / "jobs.m"

    def recipe() -> None:
        objects = plan.directory(f"objects/{program.name}")
        flags: Command = ("-fobjc-arc", "-isystem", base / "include")
        files = [abi.compile(source, objects, flags)]
        files.append(abi.compile(SOURCES / "common/support.c", objects))
        abi.link(program, [*files, f"-L{base}/lib", f"-Wl,-rpath,{base}/lib", "-lgnustep-base"])

    return abi.build(program, [Path(__file__), source, base / "lib/libgnustep-base.so"], recipe)


def build_meter(plan: Plan, abi: Abi) -> Path:
    """Build the library that reports the size of the method caches."""
    library, source = plan.work / "cache-meter.so", PROGRAMS / "cache_meter.c"
    command: Command = [abi.compiler, "-O2", "-shared", "-fPIC", *WARNINGS, source, "-o", library]

    def recipe() -> None:
        run(command)

    return abi.build(library, [source], recipe)


def prepare(plan: Plan, abi: Abi, workload: Workload) -> Job | None:
    """Find or build a workload's program, unless something that it needs is missing."""
    directory = plan.directory("programs")
    if workload in FOUNDATION_JOBS:
        base = plan.libobjc2_base
        return Job(workload, build_jobs(plan, abi, base), directory) if base else None
    needed = "gnustep-config" if workload is EMPTY else workload.name
    if not (found := shutil.which(needed)):
        progress(f"programs: skipping {workload.name}, as {needed} is not installed")
        return None
    return Job(workload, build_empty(plan, abi) if workload is EMPTY else Path(found), directory)


def for_each_job(plan: Plan, table: Table, action: Callable[[Abi, Runtime, Job], None]) -> None:
    """Give each selected job to `action`, with its peer. A failure gets a row in `table`."""
    workloads.generate(plan.directory("programs"))
    workloads_by_abi = {"gcc": (EMPTY, *INSTALLED), "gnustep": FOUNDATION_JOBS}
    for abi in plan.abis:
        for workload in workloads_by_abi.get(abi.key, ()):
            try:
                if abi.peer and plan.wants(workload.name) and (job := prepare(plan, abi, workload)):
                    progress(f"{table.key}: {workload.name}")
                    for runtime in (abi.peer, *(tree.ours for tree in plan.trees())):
                        runtime.verify(job.program)
                    action(abi, abi.peer, job)
            except BenchError as error:
                plan.fail(workload.name, error)
                table.add(workload.label, FAILED)


def heap_rows(plan: Plan, peer: Runtime, job: Job, table: Table) -> None:
    """Add the runtime's heap, and the whole heap as a check on the attribution."""
    theirs, ours = job.heap(peer), job.heap(plan.ours)
    for name, peer_bytes, our_bytes, target in (
        ("held by the runtime", theirs.runtime, ours.runtime, HEAP_TARGET),
        ("held by the whole process", theirs.total, ours.total, None),
    ):
        ratio = table.ratio(Ratio(name, our_bytes / peer_bytes, target))
        table.add(name, figure(peer_bytes / 1024), figure(our_bytes / 1024), ratio)


def count(plan: Plan) -> list[Table]:
    """Run the section that counts instructions, misses and memory."""
    runtimes = [tree.ours for tree in plan.trees()]
    title = "Whole programs: millions of instructions, with the runtime's own share"
    header = [*COMPARED, *(["over baseline"] if plan.baseline else [])]
    counts = Table("program-instructions", title, header, text_columns=2)
    header = ["Program", "misses", "KiB", "baseline's misses", "baseline's KiB"]
    caches = Table("caches", "Whole programs: method caches", header[: 1 + 2 * len(runtimes)])
    heap = Table("heap", "Heap of the empty program", ["Heap", "GCC's KiB", "ours", "ratio"])

    def add_rows(abi: Abi, peer: Runtime, job: Job) -> None:
        label = job.workload.label
        theirs, ours, *baselines = (job.instructions(runtime) for runtime in (peer, *runtimes))
        ratio = Ratio(label, ours.total / theirs.total, job.workload.target)
        counts.add(
            label,
            peer.name,
            *(f"{figure(s.total / 1e6)} ({s.runtime / s.total:.0%})" for s in (theirs, ours)),
            counts.ratio(ratio, f"Whole programs, against {peer.name}: instructions"),
            *(counts.ratio(Ratio(label, ours.total / b.total, BASELINE_TARGET)) for b in baselines),
        )
        meter = build_meter(plan, abi)
        caches.add(label, *(cell for it in runtimes for cell in job.cache_use(it, meter)))
        if job.workload is EMPTY:
            heap_rows(plan, peer, job, heap)

    for_each_job(plan, counts, add_rows)
    return [counts, caches, heap]


def time_programs(plan: Plan) -> list[Table]:
    """Run the section that takes wall times."""
    table = Table("program-times", "Whole programs: milliseconds", COMPARED, text_columns=2)

    def add_row(_abi: Abi, peer: Runtime, job: Job) -> None:
        peer_ms, our_ms = job.median_times([peer, plan.ours], plan.rounds)
        ratio = Ratio(job.workload.label, our_ms / peer_ms, None)
        shown = table.ratio(ratio, f"Whole programs, against {peer.name}: wall time")
        table.add(ratio.label, peer.name, figure(peer_ms), figure(our_ms), shown)

    for_each_job(plan, table, add_row)
    return [table]

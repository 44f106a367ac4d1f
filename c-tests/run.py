#!/usr/bin/env python3
"""Builds the tests against a product tree and runs them. See README.md in this folder."""

import argparse
import os
import resource
import sys
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from runner.builder import Builder
from runner.catalog import ROOT, DirectiveError, discover
from runner.cpus import ARCHES
from runner.jobs import Job, Pass, Result, Verdict
from runner.plan import Request, plan
from runner.skips import listed_skips


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="run only tests whose path contains one of these")
    add("--tree", type=Path, help="the product tree (default: build, or build/ARCH if emulated)")
    native = next((name for name, arch in ARCHES.items() if arch.native), None)
    add("--arch", choices=ARCHES, default=native, required=native is None)
    add("--full", action="store_true", help="run every test in every variant")
    add(
        "--variant",
        action="append",
        default=[],
        help="run only variants whose ABI/COMPILER/LEVEL contains this, and no scripts",
    )
    add("--debug", action="store_true", help="run on TREE/debug, which checks lock order")
    add("--valgrind", action="store_true", help="run one variant of each, under valgrind")
    add("--slowest", type=int, default=0, metavar="N", help="list the N tests that took longest")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("-v", "--verbose", action="count", default=0, help="list passes; twice: their output too")
    options = parser.parse_args()

    options.arch = ARCHES[options.arch]
    default_tree = ROOT / "build" / ("" if options.arch.native else options.arch.name)
    options.tree = (options.tree or default_tree).resolve()
    for tree in [options.tree, *([options.tree / "debug"] if options.debug else [])]:
        if not (tree / "lib/libobjc.so.4").exists():
            parser.error(f"{tree}/lib/libobjc.so.4 is missing: build that tree first")
    if not options.arch.native and not options.arch.root.exists():
        parser.error(f"{options.arch.root} is missing: run mk/deps.sh cross")
    if options.valgrind and not options.arch.native:
        parser.error("valgrind cannot run emulated programs")
    return options


def request_of(options: argparse.Namespace) -> Request:
    extra = {Pass.DEBUG: options.debug, Pass.VALGRIND: options.valgrind}
    passes = tuple(kind for kind, wanted in extra.items() if wanted) or (Pass.PLAIN,)
    return Request(options.arch, passes, options.variant, options.full, bool(options.names))


def report(result: Result, verbosity: int) -> None:
    if result.verdict is Verdict.FAILED:
        print(f"FAIL {result.label}: {result.reason}")
    elif result.verdict is Verdict.SKIPPED:
        print(f"skip {result.label}: {result.reason}")
    elif verbosity > 0:
        print(f"ok   {result.label}")
    if result.verdict is Verdict.FAILED or verbosity > 1:
        for line in result.transcript.splitlines():
            print(f"    {line}")
    sys.stdout.flush()


def main() -> int:
    options = parse_options()
    try:
        listed_skips()
        jobs = plan(discover(options.names), request_of(options))
    except DirectiveError as error:
        print(error, file=sys.stderr)
        return 2

    # Many tests abort on purpose.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    builder = Builder(options.tree, options.arch)
    counts: Counter[Verdict] = Counter()
    seconds: dict[str, float] = defaultdict(float)

    def run(job: Job) -> tuple[Job, list[Result], float]:
        started = time.monotonic()
        return job, job.run(builder, options.full), time.monotonic() - started

    pool = ThreadPoolExecutor(options.jobs)
    try:
        for future in as_completed([pool.submit(run, job) for job in jobs]):
            job, results, taken = future.result()
            seconds[job.test.name] += taken
            for result in results:
                counts[result.verdict] += 1
                report(result, options.verbose)
    finally:
        pool.shutdown(cancel_futures=True)

    for name in sorted(seconds, key=lambda name: -seconds[name])[: options.slowest]:
        print(f"{seconds[name]:6.1f} s  {name}")
    if not counts[Verdict.PASSED] and not counts[Verdict.FAILED]:
        print("No test ran.")
    print(", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict))
    return 0 if counts[Verdict.PASSED] and not counts[Verdict.FAILED] else 1


if __name__ == "__main__":
    sys.exit(main())

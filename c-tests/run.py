#!/usr/bin/env python3
"""Builds the tests against a product tree and runs them. See README.md in this folder."""

import argparse
import os
import platform
import resource
import sys
import zlib
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from runner.builder import Builder
from runner.catalog import ROOT, DirectiveError, Test, discover
from runner.jobs import Job, Pass, Result, Verdict
from runner.variants import Arch


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", help="run only tests whose path contains one of these")
    add("--tree", type=Path, help="the product tree (default: build, or build/ARCH if emulated)")
    add("--arch", choices=["x86_64", "aarch64"], default=platform.machine())
    add(
        "--variant",
        action="append",
        default=[],
        help="run only variants whose ABI/COMPILER/LEVEL contains this, and no scripts",
    )
    add("--debug", action="store_true", help="run two variants of each, on TREE/debug")
    add("--valgrind", action="store_true", help="run one variant of each, under valgrind")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    add("-v", "--verbose", action="count", default=0, help="list passes; twice: their output too")
    options = parser.parse_args()

    options.arch = Arch(options.arch)
    default_tree = ROOT / "build" / ("" if options.arch.native else options.arch.name)
    options.tree = (options.tree or default_tree).resolve()
    for tree in [options.tree, *([options.tree / "debug"] if options.debug else [])]:
        if not (tree / "lib/libobjc.so.4").exists():
            parser.error(f"{tree}/lib/libobjc.so.4 is missing: build that tree first")
    if options.valgrind and not options.arch.native:
        parser.error("valgrind cannot run emulated programs")
    return options


def plan(test: Test, options: argparse.Namespace) -> list[Job]:
    """The jobs that the options ask of one test."""
    if test.arches and options.arch.name not in test.arches:
        return []
    is_plain = not (options.debug or options.valgrind)
    if test.is_script:
        return [Job(test)] if is_plain and not options.variant else []

    variants = [
        variant
        for variant in test.variants(options.arch)
        if not options.variant or any(word in variant.name for word in options.variant)
    ]
    if not variants:
        return []

    # The name picks the variants for the extra passes: the same at every run, but spread
    # over all ABIs across the suite.
    first = zlib.crc32(test.name.encode()) % len(variants)
    second = (first + len(variants) // 2) % len(variants)
    jobs = []
    for index, variant in enumerate(variants):
        passes = [Pass.PLAIN] if is_plain else []
        if options.debug and index in (first, second):
            passes.append(Pass.DEBUG)
        # An abort would hide valgrind's exit status.
        if options.valgrind and index == first and test.valgrind and test.aborts is None:
            passes.append(Pass.VALGRIND)
        if passes:
            jobs.append(Job(test, variant, tuple(passes)))
    return jobs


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
        jobs = [job for test in discover(options.names) for job in plan(test, options)]
    except DirectiveError as error:
        print(error, file=sys.stderr)
        return 2
    # Scripts take longest, so they start first.
    jobs.sort(key=lambda job: not job.test.is_script)

    # Many tests abort on purpose.
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    builder = Builder(options.tree, options.arch)
    counts: Counter[Verdict] = Counter()
    pool = ThreadPoolExecutor(options.jobs)
    try:
        for future in as_completed([pool.submit(job.run, builder) for job in jobs]):
            for result in future.result():
                counts[result.verdict] += 1
                report(result, options.verbose)
    finally:
        pool.shutdown(cancel_futures=True)

    if not counts[Verdict.PASSED] and not counts[Verdict.FAILED]:
        print("No test ran.")
    print(", ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict))
    return 0 if counts[Verdict.PASSED] and not counts[Verdict.FAILED] else 1


if __name__ == "__main__":
    sys.exit(main())

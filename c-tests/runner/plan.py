"""Chooses which builds and passes a run makes.

Every choice follows from a test's name, so it is the same at each run, and the debug and valgrind
passes reuse the programs that the plain pass built.
"""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from .catalog import Test
from .cpus import Arch
from .jobs import Job, Pass
from .skips import may_skip
from .variants import Variant

T = TypeVar("T")

# These topics test the assembly, the calling convention and the unwinder, so an emulated CPU runs
# all of their tests. It runs one in SAMPLE_STEP of each other topic's.
CPU_TOPICS = ("cpu", "dispatch", "encoding", "exceptions", "forwarding")
SAMPLE_STEP = 5
# Valgrind takes over a second to start. By default it runs every test of these topics, and one in
# SAMPLE_STEP of the others.
MEMORY_TOPICS = ("foundation", "memory")
# An emulated CPU also runs Debian's own binaries, and a tool that needs no objc-run.
ALWAYS_EMULATED = ("dropin/archives", "dropin/property-lists", "dropin/steptalk", "tools/zombie")


@dataclass(frozen=True)
class Request:
    """What the command line asks for."""

    arch: Arch
    passes: tuple[Pass, ...]
    variant_words: list[str]
    is_full: bool
    has_names: bool

    @property
    def is_default(self) -> bool:
        return not (self.is_full or self.has_names or self.variant_words)

    @property
    def is_sample(self) -> bool:
        """Emulation is slow, so by default it runs some of the tests, under one ABI each."""
        return self.is_default and not self.arch.native


def plan(tests: list[Test], request: Request) -> list[Job]:
    """The jobs to run, with the scripts first because they take longest."""
    tests = [
        test
        for test in tests
        if (not test.arches or request.arch.name in test.arches)
        and (request.is_full or not test.full_only)
    ]
    if request.is_sample:
        tests = _sample(tests, request.arch)
    return [
        *(job for test in tests if test.is_script for job in _script_jobs(test, request)),
        *(job for test in tests if not test.is_script for job in _program_jobs(test, request)),
    ]


def _sample(tests: list[Test], arch: Arch) -> list[Test]:
    chosen = []
    others = defaultdict(list)
    for test in tests:
        if test.topic in CPU_TOPICS or test.name in ALWAYS_EMULATED:
            chosen.append(test)
        elif not may_skip(test, arch):
            others[test.topic].append(test)
    for topic in others.values():
        # Scripts are mostly about tools, and cost many times what a program does.
        programs = [test for test in topic if not test.is_script]
        chosen += (programs or topic)[::SAMPLE_STEP]
    return chosen


def _in_turn(test: Test, choices: Sequence[T], step: int = 0) -> T:
    return choices[(zlib.crc32(test.name.encode()) + step) % len(choices)]


def _is_checked_by_default(test: Test) -> bool:
    """Another hash than `_in_turn`'s, or every chosen test would take the same variant."""
    return test.topic in MEMORY_TOPICS or zlib.adler32(test.name.encode()) % SAMPLE_STEP == 0


def _variants(test: Test, request: Request) -> list[Variant]:
    variants = test.variants(request.arch)
    if request.variant_words:
        return [v for v in variants if any(word in v.name for word in request.variant_words)]
    if request.is_full or not variants:
        return variants
    if request.is_sample:
        # The step gives each CPU a different variant of the test.
        return [_in_turn(test, variants, step=len(request.arch.name))]
    by_abi = defaultdict(list)
    for variant in variants:
        by_abi[variant.abi].append(variant)
    return [_in_turn(test, choices) for choices in by_abi.values()]


def _script_jobs(test: Test, request: Request) -> list[Job]:
    if request.variant_words:
        return []
    takes_debug = test.debug_in_full if request.is_full else test.debug
    passes = [Pass.PLAIN, *([Pass.DEBUG] if takes_debug else [])]
    return [Job(test, None, (kind,)) for kind in passes if kind in request.passes]


def _program_jobs(test: Test, request: Request) -> list[Job]:
    variants = _variants(test, request)
    if not variants:
        return []
    first = _in_turn(test, variants)
    takers = {
        Pass.PLAIN: variants,
        Pass.DEBUG: [first, _in_turn(test, variants, len(variants) // 2)] if test.debug else [],
        # An abort would hide valgrind's exit status.
        Pass.VALGRIND: [first] if test.valgrind and test.aborts is None else [],
    }
    if request.is_full and test.debug_in_full:
        takers[Pass.DEBUG] = variants
    if request.is_default and not _is_checked_by_default(test):
        takers[Pass.VALGRIND] = []
    jobs = [
        Job(test, variant, tuple(kind for kind in request.passes if variant in takers[kind]))
        for variant in variants
    ]
    return [job for job in jobs if job.passes]

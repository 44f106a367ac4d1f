"""Runs one test in one variant and judges how it ended."""

import difflib
import enum
import re
import signal
import tempfile
from dataclasses import dataclass
from pathlib import Path

from .builder import Builder, BuildError
from .catalog import SUPPORT, Test
from .cpus import Arch
from .process import Finished, execute
from .skips import LIST, is_listed
from .variants import FOUNDATION, Variant

SKIP_STATUS = 77
VALGRIND_SLOWDOWN = 4
VALGRIND = [
    "valgrind",
    "--quiet",
    "--error-exitcode=99",
    "--child-silent-after-fork=yes",
    "--fair-sched=yes",
    "--read-inline-info=no",
    "--vgdb=no",
]
LEAK_CHECK = ["--leak-check=full", "--show-leak-kinds=definite", "--errors-for-leak-kinds=definite"]
# Foundation has leaks and errors of its own.
FOUNDATION_CHECK = ["--leak-check=no", f"--suppressions={SUPPORT}/valgrind.supp"]


class Pass(enum.Enum):
    """How a built program is run."""

    PLAIN = ""
    DEBUG = "debug"
    VALGRIND = "valgrind"


class Verdict(enum.Enum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Result:
    label: str
    verdict: Verdict
    reason: str = ""
    transcript: str = ""


@dataclass(frozen=True)
class Job:
    """A script (with no variant), or one build of a program and the passes over it."""

    test: Test
    variant: Variant | None = None
    passes: tuple[Pass, ...] = (Pass.PLAIN,)

    def run(self, builder: Builder, is_full: bool) -> list[Result]:
        try:
            program = builder.program(self.test, self.variant) if self.variant else None
            guard = builder.guard()
        except BuildError as error:
            return [Result(self._label(Pass.PLAIN), Verdict.FAILED, "does not build", str(error))]

        results = []
        for kind in self.passes:
            tree = builder.tree / "debug" if kind is Pass.DEBUG else builder.tree
            env = {"TEST_LIBDIR": str(tree / "lib")}
            if kind is not Pass.PLAIN or not builder.arch.native:
                env["TEST_SLOW"] = "1"
            if is_full:
                env["TEST_FULL"] = "1"
            if program:
                finished = self._run_program(program.path, builder.arch, kind, env)
            else:
                env |= _script_environment(self.test, tree, builder.arch, guard)
                finished = self._execute(["bash", str(self.test.source)], env, kind)
            verdict, reason = _judge(self.test, builder.arch, finished)
            transcript = (program.transcript if program else "") + finished.transcript
            results.append(Result(self._label(kind), verdict, reason, transcript))
        return results

    def _label(self, kind: Pass) -> str:
        words = [self.test.name, f"[{self.variant.name}]" if self.variant else "", kind.value]
        return " ".join(word for word in words if word)

    def _run_program(self, program: Path, arch: Arch, kind: Pass, env: dict[str, str]) -> Finished:
        on_foundation = self.variant is not None and self.variant.abi == FOUNDATION
        command = [*arch.emulator, str(program)]
        if kind is Pass.DEBUG:
            env["LD_LIBRARY_PATH"] = env["TEST_LIBDIR"]
        if kind is Pass.VALGRIND:
            command = [*VALGRIND, *(FOUNDATION_CHECK if on_foundation else LEAK_CHECK), *command]
        if on_foundation:
            command = [str(SUPPORT / "gnustep-sandbox.sh"), *command]
        if self.test.plugins:
            env["TEST_PLUGINS"] = str(program.parent)
        return self._execute(command, env, kind)

    def _execute(self, argv: list[str], env: dict[str, str], kind: Pass) -> Finished:
        timeout = self.test.timeout * (VALGRIND_SLOWDOWN if kind is Pass.VALGRIND else 1)
        with tempfile.TemporaryDirectory(prefix="objc-test-") as scratch:
            return execute(argv, Path(scratch), env | self.test.env, timeout)


def _script_environment(test: Test, tree: Path, arch: Arch, guard: Path) -> dict[str, str]:
    return {
        "TEST_TREE": str(tree),
        "TEST_SOURCE": str(test.source.parent),
        "TEST_SUPPORT": str(SUPPORT),
        "TEST_GUARD": str(guard),
        "TEST_ARCH": arch.name,
        "TEST_GCC": " ".join(arch.driver("gcc")),
        "TEST_GXX": " ".join(arch.driver("g++")),
        "TEST_CLANG": " ".join(arch.driver("clang-19")),
        "TEST_OLD_CLANG": " ".join(arch.driver("clang-14")),
        "TEST_EMULATOR": " ".join(arch.emulator),
        "TEST_ROOT": "" if arch.native else str(arch.root),
    }


def _output_difference(test: Test, stdout: str) -> str:
    """How the output departs from the test's .expected file, addresses aside."""
    if not test.expected_output.exists():
        return ""
    expected = test.expected_output.read_text().splitlines(keepends=True)
    actual = re.sub(r"0x[0-9a-f]+", "0x...", stdout).splitlines(keepends=True)
    return "".join(difflib.unified_diff(expected, actual, "expected", "actual"))


def _judge(test: Test, arch: Arch, finished: Finished) -> tuple[Verdict, str]:
    if finished.status == SKIP_STATUS:
        lines = (finished.stdout + finished.stderr).splitlines()
        if not lines:
            return Verdict.FAILED, "skipped without giving a reason"
        if not is_listed(test, arch, lines[-1]):
            return Verdict.FAILED, f"skipped for a reason that {LIST.name} lacks: {lines[-1]}"
        return Verdict.SKIPPED, lines[-1]
    if test.aborts is None:
        if finished.status != 0:
            return Verdict.FAILED, finished.ending
    elif finished.status != -signal.SIGABRT:
        return Verdict.FAILED, f"{finished.ending}, where an abort was expected"
    elif not re.search(test.aborts, finished.stderr):
        return Verdict.FAILED, f"aborted without printing /{test.aborts}/"
    if difference := _output_difference(test, finished.stdout):
        return Verdict.FAILED, f"wrong output\n{difference}"
    return Verdict.PASSED, ""

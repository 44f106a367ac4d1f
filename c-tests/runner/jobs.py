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
from .process import Finished, execute
from .variants import Variant

SKIP_STATUS = 77
VALGRIND_SLOWDOWN = 4
VALGRIND = [
    "valgrind",
    "--quiet",
    "--error-exitcode=99",
    "--leak-check=full",
    "--show-leak-kinds=definite",
    "--errors-for-leak-kinds=definite",
    "--child-silent-after-fork=yes",
    "--fair-sched=yes",
    "--read-inline-info=no",
    "--vgdb=no",
]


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

    def run(self, builder: Builder) -> list[Result]:
        try:
            if self.variant is None:
                return [self._run_script(builder)]
            program = builder.program(self.test, self.variant)
        except BuildError as error:
            return [Result(self._label(Pass.PLAIN), Verdict.FAILED, "does not build", str(error))]

        results = []
        for kind in self.passes:
            finished = self._run_program(builder, program.path, kind)
            verdict, reason = _judge(self.test, finished)
            transcript = program.transcript + finished.transcript
            results.append(Result(self._label(kind), verdict, reason, transcript))
        return results

    def _label(self, kind: Pass) -> str:
        words = [self.test.name, f"[{self.variant.name}]" if self.variant else "", kind.value]
        return " ".join(word for word in words if word)

    def _run_program(self, builder: Builder, program: Path, kind: Pass) -> Finished:
        env = {"TEST_LIBDIR": str(builder.tree / "lib")}
        prefix = builder.arch.emulator
        timeout = self.test.timeout
        if kind is Pass.DEBUG:
            env["TEST_LIBDIR"] = env["LD_LIBRARY_PATH"] = str(builder.tree / "debug/lib")
        if kind is Pass.VALGRIND:
            prefix = VALGRIND
            timeout *= VALGRIND_SLOWDOWN
        if prefix or kind is Pass.DEBUG:
            env["TEST_SLOW"] = "1"
        if self.test.plugins:
            env["TEST_PLUGINS"] = str(program.parent)
        return self._execute([*prefix, str(program)], env, timeout)

    def _run_script(self, builder: Builder) -> Result:
        arch = builder.arch
        env = {
            "TEST_TREE": str(builder.tree),
            "TEST_LIBDIR": str(builder.tree / "lib"),
            "TEST_SOURCE": str(self.test.source.parent),
            "TEST_SUPPORT": str(SUPPORT),
            "TEST_GUARD": str(builder.guard()),
            "TEST_ARCH": arch.name,
            "TEST_GCC": " ".join(arch.driver("gcc")),
            "TEST_GXX": " ".join(arch.driver("g++")),
            "TEST_CLANG": " ".join(arch.driver("clang-19")),
            "TEST_OLD_CLANG": " ".join(arch.driver("clang-14")),
            "TEST_EMULATOR": " ".join(arch.emulator),
        }
        if not arch.native:
            env["TEST_SLOW"] = "1"
        finished = self._execute(["bash", str(self.test.source)], env, self.test.timeout)
        verdict, reason = _judge(self.test, finished)
        return Result(self._label(Pass.PLAIN), verdict, reason, finished.transcript)

    def _execute(self, argv: list[str], env: dict[str, str], timeout: int) -> Finished:
        with tempfile.TemporaryDirectory(prefix="objc-test-") as scratch:
            return execute(argv, Path(scratch), env | self.test.env, timeout)


def _output_difference(test: Test, stdout: str) -> str:
    """How the output departs from the test's .expected file, addresses aside."""
    if not test.expected_output.exists():
        return ""
    expected = test.expected_output.read_text().splitlines(keepends=True)
    actual = re.sub(r"0x[0-9a-f]+", "0x...", stdout).splitlines(keepends=True)
    return "".join(difflib.unified_diff(expected, actual, "expected", "actual"))


def _judge(test: Test, finished: Finished) -> tuple[Verdict, str]:
    if finished.status == SKIP_STATUS:
        lines = (finished.stdout + finished.stderr).splitlines()
        if not lines:
            return Verdict.FAILED, "skipped without giving a reason"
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

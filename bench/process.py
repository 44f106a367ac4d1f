"""Run child processes, on a chosen runtime when they are benchmarks."""

import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


class BenchError(Exception):
    """A build or a measurement failed."""


def run(
    command: Command,
    *,
    env: Mapping[str, str] | None = None,
    cwd: Path | None = None,
    timeout: float = 600,
) -> subprocess.CompletedProcess[str]:
    """Run a command that must succeed, and capture what it prints."""
    shown = shlex.join(str(word) for word in command)
    try:
        done = subprocess.run(
            command,
            env=env,
            cwd=cwd,
            timeout=timeout,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise BenchError(f"{shown}: still running after {timeout:g} s") from None
    except OSError as error:
        raise BenchError(f"{command[0]}: {error.strerror}") from None
    if done.returncode != 0:
        raise BenchError(f"{shown}: exit status {done.returncode}\n{done.stderr.strip()}")
    return done


@dataclass(frozen=True)
class Runtime:
    """A directory of runtime libraries that LD_LIBRARY_PATH can select."""

    # A word for the names of files.
    key: str
    name: str
    directory: Path

    def environment(self) -> dict[str, str]:
        """Return an environment free of preloads and debugging switches."""
        kept = {key: os.environ[key] for key in ("PATH", "HOME") if key in os.environ}
        return kept | {"LANG": "C.UTF-8", "TZ": "UTC", "LD_LIBRARY_PATH": str(self.directory)}

    def run(
        self, command: Command, *, cwd: Path | None = None, timeout: float = 120
    ) -> subprocess.CompletedProcess[str]:
        """Run a command on this runtime."""
        return run(command, env=self.environment(), cwd=cwd, timeout=timeout)

    def libraries(self) -> set[Path]:
        """Return the files that make up this runtime."""
        return {path.resolve() for path in self.directory.glob("libobjc.so.*")}

    def verify(self, program: Path) -> None:
        """Have the loader map a program, and insist on this runtime and no other."""
        listing = run([program], env=self.environment() | {"LD_TRACE_LOADED_OBJECTS": "1"}).stdout
        paths = re.findall(r"libobjc\.so\S* => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE)
        mapped = {Path(path).resolve() for path in paths}
        if not mapped or not mapped <= self.libraries():
            raise BenchError(f"{program} should map {self.name} from {self.directory}: {paths}")


def in_turn(runtimes: Sequence[Runtime], round_number: int) -> Sequence[Runtime]:
    """Reverse the order in every other round, so that nobody always goes first."""
    return runtimes if round_number % 2 else runtimes[::-1]

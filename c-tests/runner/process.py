"""Runs one command with a time limit and keeps what it printed."""

import contextlib
import os
import shlex
import signal
import subprocess
import tempfile
import threading
from dataclasses import dataclass
from pathlib import Path

NOT_FOUND = 127


@dataclass(frozen=True)
class Finished:
    """A command that has ended. A negative status is the signal that ended it."""

    command: str
    status: int
    timed_out: bool
    stdout: str
    stderr: str

    @property
    def ending(self) -> str:
        if self.timed_out:
            return "timed out"
        if self.status < 0:
            return f"killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}"

    @property
    def transcript(self) -> str:
        return f"$ {self.command}\n{self.stdout}{self.stderr}"


def _inherited_environment() -> dict[str, str]:
    """The caller's environment, less whatever would choose or configure a runtime."""
    return {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("LD_", "OBJC_", "TEST_"))
    }


def _kill_group(leader: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(leader, signal.SIGKILL)


def execute(argv: list[str], cwd: Path, env: dict[str, str], timeout: int) -> Finished:
    """Runs `argv` in a process group of its own, and leaves none of that group behind."""
    settings = [f"{name}={shlex.quote(value)}" for name, value in env.items()]
    command = " ".join([*settings, shlex.join(argv)])
    # Files, not pipes: a stray child that kept a pipe open would block the reader.
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        try:
            child = subprocess.Popen(
                argv,
                cwd=cwd,
                env=_inherited_environment() | {"TMPDIR": str(cwd)} | env,
                stdin=subprocess.DEVNULL,
                stdout=stdout,
                stderr=stderr,
                start_new_session=True,
            )
        except OSError as error:
            return Finished(command, NOT_FOUND, False, "", f"{error}\n")

        expired = threading.Event()

        def expire() -> None:
            expired.set()
            _kill_group(child.pid)

        timer = threading.Timer(timeout, expire)
        timer.start()
        # The leader stays unreaped until the group is gone, so its id cannot be reused.
        os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOWAIT)
        timer.cancel()
        timer.join()
        _kill_group(child.pid)
        status = child.wait()

        stdout.seek(0)
        stderr.seek(0)
        return Finished(
            command,
            status,
            expired.is_set(),
            stdout.read().decode(errors="replace"),
            stderr.read().decode(errors="replace"),
        )

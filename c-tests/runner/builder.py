"""Compiles tests against a product tree, and keeps the results under its tests/ folder."""

import fcntl
import hashlib
import shlex
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .catalog import SUPPORT, Part, Test
from .cpus import Arch
from .process import execute
from .variants import CXX_SUFFIXES, FOUNDATION, PLAIN_C, Variant

COMPILE_TIMEOUT = 300


class BuildError(Exception):
    """A compiler or linker failed. The message is its command and output."""


@dataclass(frozen=True)
class Program:
    """A built test, and the commands that built it."""

    path: Path
    transcript: str


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(files):
        if path.is_file():
            digest.update(bytes(path) + path.read_bytes())
    return digest.hexdigest()


def _installed_at(program: str) -> int:
    """Changes when a compiler is upgraded."""
    path = shutil.which(program)
    return Path(path).stat().st_mtime_ns if path else 0


class Builder:
    """Builds for one tree and one CPU. Safe to use from several threads and processes."""

    def __init__(self, tree: Path, arch: Arch) -> None:
        self.tree = tree
        self.arch = arch
        lib = tree / "lib"
        self._link_runtime = [f"-L{lib}", f"-Wl,-rpath,{lib}", "-lobjc"]
        # The shared library is left out: a program need not be relinked when it changes.
        linked_in = [path for path in lib.rglob("*") if ".so." not in path.name]
        self._shared_inputs = _digest(
            [*(tree / "include").rglob("*.h"), *SUPPORT.glob("*.[chm]"), *linked_in]
        )
        self._pkg_config_answers: dict[str, list[str]] = {}

    def guard(self) -> Path:
        """The object that makes a program check which runtime it was given."""
        return self._support_object("guard.c", Variant(PLAIN_C, "gcc", "O2"))

    def program(self, test: Test, variant: Variant) -> Program:
        """Builds the test with its companions, and its plug-ins beside it."""
        folder = self._folder(test.name + test.source.suffix, variant)
        sources = [part.source for part in test.parts]
        inputs = [*sources, *test.source.parent.glob("parts/*.h")]
        commands = []

        before = [self.guard()]
        if any('"TestRoot.h"' in path.read_text() for path in _with_local_headers(sources)):
            before.append(self._support_object("TestRoot.m", variant))

        after = []
        for index, part in enumerate(test.companions):
            after.append(folder / f"{index}-{part.source.stem}.o")
            commands.append([*self._compile(part, variant, after[-1]), "-c"])

        for part in test.plugins:
            plugin = self._compile(part, variant, folder / f"{part.source.stem}.so")
            commands.append([*plugin, "-fPIC", "-shared", *self._libraries([part], variant)])

        path = folder / "program"
        main = test.parts[0]
        commands.append(
            [
                *self._compile(main, variant, path, before),
                *map(str, after),
                *(["-rdynamic"] if test.plugins else []),
                *self._libraries([main, *test.companions], variant),
                *test.link_flags,
            ]
        )
        self._make(folder, commands, inputs)
        return Program(path, "".join(f"$ {shlex.join(command)}\n" for command in commands))

    def _folder(self, name: str, variant: Variant) -> Path:
        return self.tree / "tests" / name / variant.name.replace("/", "_")

    def _foundation_flags(self, option: str) -> list[str]:
        if option not in self._pkg_config_answers:
            env = {"PKG_CONFIG_PATH": str(self.tree / "lib/pkgconfig")}
            command = ["pkg-config", option, "libobjc-foundation"]
            finished = execute(command, self.tree, env, COMPILE_TIMEOUT)
            if finished.status != 0:
                raise BuildError(finished.transcript)
            self._pkg_config_answers[option] = shlex.split(finished.stdout)
        return self._pkg_config_answers[option]

    def _libraries(self, parts: list[Part], variant: Variant) -> list[str]:
        needs_cxx = any(part.source.suffix in CXX_SUFFIXES for part in parts)
        on_foundation = variant.abi == FOUNDATION
        return [
            # RUNPATH, unlike RPATH, yields to LD_LIBRARY_PATH, which the debug pass relies on.
            "-Wl,--enable-new-dtags",
            *(self._foundation_flags("--libs") if on_foundation else self._link_runtime),
            *(["-lstdc++"] if needs_cxx else []),
        ]

    def _compile(
        self, part: Part, variant: Variant, output: Path, before: Iterable[Path] = ()
    ) -> list[str]:
        on_foundation = variant.abi == FOUNDATION
        return [
            *self.arch.driver(variant.compiler),
            *variant.flags(part.source),
            *(self.arch.optimised_flags if variant.level != "O0" else ()),
            *(self._foundation_flags("--cflags") if on_foundation else [f"-I{self.tree}/include"]),
            f"-I{SUPPORT}",
            *part.flags,
            "-o",
            str(output),
            *map(str, before),
            str(part.source),
        ]

    def _support_object(self, name: str, variant: Variant) -> Path:
        folder = self._folder(f"support/{name}", variant)
        output = (folder / name).with_suffix(".o")
        flags = ["-fPIC", "-c", *(["-fno-objc-arc"] if variant.abi == FOUNDATION else [])]
        command = self._compile(Part(SUPPORT / name, flags), variant, output)
        self._make(folder, [command], [])
        return output

    def _make(self, folder: Path, commands: list[list[str]], inputs: list[Path]) -> None:
        """Runs the commands, unless they have already run on the same inputs."""
        recipe = (commands, _digest(inputs), self._shared_inputs, _installed_at(commands[0][0]))
        key = hashlib.sha256(repr(recipe).encode()).hexdigest()
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "stamp").open("a+") as stamp:
            fcntl.flock(stamp, fcntl.LOCK_EX)
            stamp.seek(0)
            if stamp.read() == key:
                return
            stamp.truncate(0)
            for command in commands:
                finished = execute(command, folder, {}, COMPILE_TIMEOUT)
                if finished.status != 0:
                    raise BuildError(finished.transcript)
            stamp.write(key)


def _with_local_headers(sources: list[Path]) -> list[Path]:
    """The sources, and those headers in parts/ that they name."""
    text = "".join(source.read_text() for source in sources)
    headers = sources[0].parent.glob("parts/*.h")
    return [*sources, *(header for header in headers if f'{header.name}"' in text)]

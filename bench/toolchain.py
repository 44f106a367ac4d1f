"""Know how to build for each ABI, and skip builds whose inputs have not changed."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from process import BenchError, Command, Runtime, run

BENCH = Path(__file__).resolve().parent
SOURCES = BENCH / "src"
COMMON = (SOURCES / "common/root.m", SOURCES / "common/support.c")
ABI_KEYS = ("gcc", "gnustep", "apple")

WARNINGS = ("-Wall", "-Wextra", "-Werror")
# Where a loop falls in a cache line can cost more than the differences being measured.
ALIGNMENT = ("-falign-loops=64", "-fno-unroll-loops")


@dataclass(frozen=True)
class Abi:
    """A compiler, its Objective-C ABI, and the runtime that the ABI was made for."""

    key: str
    title: str
    compiler: str
    objc_flags: tuple[str, ...]
    # Where the headers and -lobjc come from; None for the compiler's own.
    prefix: Path | None
    peer: Runtime | None

    def compile(self, source: Path, directory: Path, flags: Command = ()) -> Path:
        """Compile one source file into a directory and return the object file."""
        output = directory / f"{source.stem}.o"
        command: list[str | Path] = [self.compiler, "-std=gnu11", "-O2", "-pthread", *WARNINGS]
        command += ["-I", SOURCES / "common", f"-DABI_{self.key.upper()}"]
        if source.suffix == ".m":
            command += ["-fexceptions", "-fobjc-exceptions", *self.objc_flags]
        if self.prefix:
            command += ["-isystem", self.prefix / "include"]
        run([*command, *flags, "-c", source, "-o", output])
        return output

    def link(self, output: Path, arguments: Command) -> None:
        """Link with no path to the runtime, which leaves the choice to LD_LIBRARY_PATH."""
        search = ["-L", str(self.prefix / "lib")] if self.prefix else []
        run([self.compiler, "-pthread", "-o", output, *arguments, *search, "-lobjc", "-lm"])

    def build(self, output: Path, inputs: Iterable[Path], recipe: Callable[[], None]) -> Path:
        """Follow the recipe unless the output was already made from the same inputs."""
        files = {*inputs, Path(__file__), *(SOURCES / "common").iterdir()}
        if self.prefix:
            # The headers, linker script and start object end up in the program; the library
            # does not, so tuning it costs no rebuild.
            files.update((self.prefix / "include").rglob("*.h"))
            files.update(p for p in self.prefix.glob("lib/libobjc*") if ".so." not in p.name)
        digest = hashlib.sha256(f"{self} {version(self.compiler)}".encode())
        for path in sorted(filter(Path.is_file, files)):
            digest.update(path.read_bytes())
        stamp = output.with_name(f".{output.name}.stamp")
        if not (output.exists() and stamp.exists() and stamp.read_text() == digest.hexdigest()):
            stamp.unlink(missing_ok=True)
            recipe()
            stamp.write_text(digest.hexdigest())
        return output


def version(tool: str) -> str:
    """Return the first line of a tool's --version."""
    return run([tool, "--version"]).stdout.splitlines()[0]


def system_runtime(gcc: str, work: Path) -> Runtime:
    """Give GCC's runtime a directory, so that the loader searches as much for it as for ours."""
    library = Path(run([gcc, "-print-file-name=libobjc.so"]).stdout.strip())
    if not library.is_absolute():
        raise BenchError(f"{gcc} has no Objective-C runtime; install gobjc")
    link = work / "gcc-runtime/libobjc.so.4"
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(library.resolve())
    return Runtime("gcc", "GCC's runtime", link.parent)


def gcc_abi(gcc: str, work: Path) -> Abi:
    """Build as for the system's runtime, knowing nothing of ours."""
    return Abi("gcc", "GCC ABI", gcc, ("-Wno-attributes",), None, system_runtime(gcc, work))


def gnustep_abi(clang: str, tree: Path, libobjc2: Path | None) -> Abi:
    """Build for libobjc2 when there is one, else for ours."""
    peer = Runtime("libobjc2", "libobjc2", libobjc2 / "lib") if libobjc2 else None
    flags = ("-fobjc-runtime=gnustep-2.2", "-fblocks")
    return Abi("gnustep", "GNUstep ABI", clang, flags, libobjc2 or tree, peer)


def apple_abi(clang: str, tree: Path) -> Abi:
    """Build for ours: no other runtime on Linux runs this ABI."""
    flags = ("-fobjc-runtime=macosx-10.15", "-fblocks")
    return Abi("apple", "Apple ABI", clang, flags, tree, None)

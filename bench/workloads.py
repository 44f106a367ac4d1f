"""Generate the inputs of the whole programs, and say what each must produce."""

import plistlib
import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ARCHIVE_FILES = 500
PLIST_RECORDS = 2000
SCRIPT_STEPS = 2000
EXTRACTED = "extracted"


@dataclass(frozen=True)
class Workload:
    """A program's job, which is run in the directory of the inputs."""

    name: str
    label: str
    arguments: tuple[str, ...]
    # Judges everything that the program printed, and the directory afterwards.
    succeeded: Callable[[str, Path], bool]
    # The most that our instructions may be over the peer's.
    target: float


def archive_members() -> dict[str, str]:
    """Return the names and contents of the archive's files."""
    return {
        f"d{index % 20}/f{index}.txt": "".join(f"line {index * line}\n" for line in range(200))
        for index in range(ARCHIVE_FILES)
    }


def generate(directory: Path) -> None:
    """Write the inputs, which are the same in every run."""
    with zipfile.ZipFile(directory / "a.zip", "w") as archive:
        for name, text in archive_members().items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)

    records = {
        f"k{index}": {"name": f"n{index}", "n": index, "tags": ["a", "b", str(index)]}
        for index in range(PLIST_RECORDS)
    }
    (directory / "a.plist").write_bytes(plistlib.dumps(records))

    (directory / "loop.st").write_text(
        "| a s |\n"
        "a := NSMutableArray array.\n"
        f"1 to: {SCRIPT_STEPS} do: [ :i | a addObject: (i * 2) ].\n"
        "s := 0.\n"
        "a do: [ :x | s := s + x ].\n"
        "Transcript showLine: s description.\n"
    )


def reset(directory: Path) -> None:
    """Remove what a run left behind."""
    shutil.rmtree(directory / EXTRACTED, ignore_errors=True)


def _prints(text: str) -> Callable[[str, Path], bool]:
    return lambda output, _directory: text in output


def _listed(output: str, _directory: Path) -> bool:
    return archive_members().keys() <= set(output.splitlines())


def _extracted(_output: str, directory: Path) -> bool:
    root = directory / EXTRACTED
    found = {str(path.relative_to(root)): path.read_text() for path in root.rglob("*.txt")}
    return found == archive_members()


# Its exit status is its only result.
EMPTY = Workload("empty", "empty Foundation program", (), _prints(""), 0.30)

# Debian's binaries, which were built for GCC's runtime.
INSTALLED = (
    Workload("lsar", f"lsar: list a zip of {ARCHIVE_FILES:,} files", ("a.zip",), _listed, 0.66),
    Workload(
        "unar",
        "unar: extract it",
        ("-no-directory", "-output-directory", EXTRACTED, "a.zip"),
        _extracted,
        0.80,
    ),
    Workload(
        "plparse",
        f"plparse: parse {PLIST_RECORDS:,} XML records",
        ("a.plist",),
        _prints("a dictionary"),
        0.80,
    ),
    Workload(
        "stexec",
        f"stexec: a Smalltalk loop of {SCRIPT_STEPS:,} steps",
        ("loop.st",),
        _prints(str(SCRIPT_STEPS * (SCRIPT_STEPS + 1))),
        0.75,
    ),
)

# The jobs of src/programs/jobs.m, which checks its own results.
FOUNDATION_JOBS = tuple(
    Workload(name, label, (name,), _prints(f"{name} done"), 0.90)
    for name, label in {
        "collections": "fill, sort and search collections",
        "json": "write and read JSON",
        "key-value-coding": "key-value coding",
        "key-value-observing": "key-value observing",
    }.items()
)

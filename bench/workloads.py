"""Generate the inputs of the whole programs, and say what each must produce."""

import shutil
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ARCHIVE_FILES = 600
PLIST_RECORDS = 5000
SCRIPT_STEPS = 2000
EXTRACTED = "extracted"


@dataclass(frozen=True)
class Workload:
    """An installed program and its job, run in the directory of the inputs."""

    name: str
    label: str
    arguments: tuple[str, ...]
    # Judges everything that the program printed, and the directory afterwards.
    succeeded: Callable[[str, Path], bool]


def archive_members() -> dict[str, str]:
    """Return the names and contents of the archive's files."""
    return {
        f"folder{index % 10}/file{index:04}.txt": f"line of file {index}\n" * 20
        for index in range(ARCHIVE_FILES)
    }


def generate(directory: Path) -> None:
    """Write the inputs, which are the same in every run."""
    with zipfile.ZipFile(directory / "files.zip", "w") as archive:
        for name, text in archive_members().items():
            member = zipfile.ZipInfo(name, (2020, 1, 1, 0, 0, 0))
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)

    records = "".join(
        f'  key{index} = {{ name = "record {index}"; size = {index}; tags = (red, green); }};\n'
        for index in range(PLIST_RECORDS)
    )
    (directory / "records.plist").write_text(f"{{\n{records}}}\n")

    (directory / "count.st").write_text(
        "| table |\n"
        "table := NSMutableDictionary dictionary.\n"
        f"1 to: {SCRIPT_STEPS} do: [ :i | table setObject: (i * 2) forKey: i description ].\n"
        "Transcript showLine: 'entries ', table count description.\n"
    )


def reset(directory: Path) -> None:
    """Remove what a run left behind."""
    shutil.rmtree(directory / EXTRACTED, ignore_errors=True)


def _listed(output: str, _directory: Path) -> bool:
    return archive_members().keys() <= set(output.splitlines())


def _extracted(_output: str, directory: Path) -> bool:
    root = directory / EXTRACTED
    found = {str(path.relative_to(root)): path.read_text() for path in root.rglob("*.txt")}
    return found == archive_members()


WORKLOADS = (
    Workload("lsar", f"lsar: list a zip of {ARCHIVE_FILES:,} files", ("files.zip",), _listed),
    Workload(
        "unar",
        f"unar: extract a zip of {ARCHIVE_FILES:,} files",
        ("-no-directory", "-output-directory", EXTRACTED, "files.zip"),
        _extracted,
    ),
    Workload(
        "plparse",
        f"plparse: parse {PLIST_RECORDS:,} records",
        ("records.plist",),
        lambda output, _: "a dictionary" in output,
    ),
    Workload(
        "stexec",
        f"stexec: a Smalltalk loop of {SCRIPT_STEPS:,} steps",
        ("count.st",),
        lambda output, _: f"entries {SCRIPT_STEPS}" in output,
    ),
)

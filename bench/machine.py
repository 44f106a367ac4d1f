"""Describe the hardware and software that the figures came from."""

import os
import platform
import re
import shutil
from pathlib import Path

from plan import Plan
from process import BenchError, run
from report import Table
from toolchain import version

PACKAGES = ("libobjc4", "gnustep-base-runtime", "unar", "steptalk")


def cpu() -> str:
    """Name the processor."""
    info = Path("/proc/cpuinfo").read_text()
    fields: dict[str, str] = dict(re.findall(r"^([^\t\n]+)\t*: (.+)$", info, re.MULTILINE))
    name = fields.get("model name", platform.machine())
    if "cpu family" in fields and "model" in fields:
        name += f" (family {fields['cpu family']}, model {fields['model']})"
    return name


def package_versions() -> list[str]:
    """Return the versions of the peer and the programs, where dpkg knows them."""
    versions = []
    for package in PACKAGES:
        try:
            found = run(["dpkg-query", "--show", "--showformat=${Version}", package]).stdout
        except BenchError:
            continue
        versions.append(f"{package} {found}")
    return versions


def libobjc2_version(prefix: Path) -> str:
    """Read the version that libobjc2 installed for pkg-config."""
    path = prefix / "lib/pkgconfig/libobjc.pc"
    found = re.search(r"^Version: (.+)", path.read_text(), re.MULTILINE) if path.exists() else None
    return found[1] if found else "unknown version"


def describe(plan: Plan, libobjc2: Path | None) -> Table:
    """Return the table that opens the report."""
    table = Table("machine", "Machine", ("Part", "Version"), text_columns=2)
    table.add("Rounds", str(plan.rounds))
    table.add("CPU", f"{cpu()}, {len(os.sched_getaffinity(0))} usable")
    table.add("System", f"Linux {platform.release()}, {' '.join(platform.libc_ver())}")
    for abi in plan.abis:
        dialect = [flag for flag in abi.objc_flags if flag.startswith("-fobjc-runtime")]
        table.add(abi.title, f"{version(abi.compiler)}, `{' '.join(['-O2', *dialect])}`")
    if libobjc2:
        table.add("libobjc2", libobjc2_version(libobjc2))
    if plan.libobjc2_base:
        library = (plan.libobjc2_base / "lib/libgnustep-base.so").resolve()
        table.add("gnustep-base for libobjc2", library.name.rpartition(".so.")[2])
    if packages := package_versions():
        table.add("Packages", ", ".join(packages))
    if shutil.which("valgrind"):
        table.add("valgrind", version("valgrind"))
    return table

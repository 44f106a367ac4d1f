"""The compilers, ABIs and optimisation levels that a test is built with."""

from dataclasses import dataclass
from pathlib import Path

from .cpus import Arch

PLAIN_C = "c"
# The distribution's Foundation, with the flags of libobjc-foundation.pc.
FOUNDATION = "foundation"
CXX_SUFFIXES = (".mm", ".cc")
OBJC_SUFFIXES = (".m", ".mm")
COMMON_FLAGS = ["-Wall", "-Wextra", "-Werror", "-D_GNU_SOURCE", "-pthread", "-fexceptions"]
# Older valgrinds cannot read clang's DWARF 5.
DEBUG_INFO = "-gdwarf-4"


@dataclass(frozen=True)
class Variant:
    """One way to compile a test."""

    abi: str
    compiler: str
    level: str

    @property
    def name(self) -> str:
        return f"{self.abi}/{self.compiler}/{self.level}"

    def flags(self, source: Path) -> list[str]:
        """The compiler flags for one source file."""
        family, _, version = self.abi.partition("-")
        flags = [
            "-std=gnu++17" if source.suffix in CXX_SUFFIXES else "-std=gnu11",
            f"-{self.level}",
            DEBUG_INFO,
            *COMMON_FLAGS,
        ]
        if family == FOUNDATION:
            # pkg-config's flags choose the ABI. Some of them mean nothing for a C file.
            return [*flags, "-DABI_FOUNDATION=1", "-DABI_GNUSTEP=19", "-Qunused-arguments"]
        if family != PLAIN_C:
            flags.append(f"-DABI_{family.upper()}={version.replace('.', '') or 1}")
        if source.suffix in OBJC_SUFFIXES:
            flags.append("-fobjc-exceptions")
            if self.compiler != "gcc":
                runtime = "macosx-10.15" if self.abi == "apple" else self.abi
                flags.append(f"-fobjc-runtime={runtime}")
        return flags


NATIVE_VARIANTS = (
    Variant("apple", "clang-14", "O0"),
    Variant("apple", "clang-14", "O2"),
    Variant("apple", "clang-19", "O0"),
    Variant("apple", "clang-19", "O2"),
    Variant("gcc", "gcc", "O2"),
    Variant("gcc", "clang-19", "O0"),
    Variant("gnustep-1.9", "clang-19", "O0"),
    Variant("gnustep-2.0", "clang-14", "O2"),
    Variant("gnustep-2.2", "clang-19", "O2"),
    Variant(FOUNDATION, "clang-19", "O0"),
    Variant(FOUNDATION, "clang-19", "O2"),
    Variant(FOUNDATION, "clang-14", "O2"),
    Variant(PLAIN_C, "gcc", "O2"),
    Variant(PLAIN_C, "clang-19", "O0"),
)

# For GNUstep on aarch64, clang 14 sends through slots and clang 19 through objc_msgSend.
EMULATED_VARIANTS = (
    Variant("apple", "clang-14", "O0"),
    Variant("apple", "clang-19", "O2"),
    Variant("gcc", "gcc", "O2"),
    Variant("gnustep-1.9", "clang-19", "O2"),
    Variant("gnustep-2.0", "clang-14", "O0"),
    Variant("gnustep-2.2", "clang-19", "O0"),
    Variant(FOUNDATION, "clang-19", "O2"),
    Variant(PLAIN_C, "gcc", "O2"),
)


def variants_for(arch: Arch) -> tuple[Variant, ...]:
    """Every variant that is run on `arch`."""
    return NATIVE_VARIANTS if arch.native else EMULATED_VARIANTS

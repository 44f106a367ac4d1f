"""The CPUs that tests run on, natively or under qemu-user."""

import os
import platform
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Arch:
    """A CPU, with the names that the compilers, qemu, Debian and uname give it."""

    name: str
    triple: str
    qemu: str
    debian: str
    machines: tuple[str, ...]
    optimised_flags: tuple[str, ...] = ()

    @property
    def native(self) -> bool:
        return platform.machine() in self.machines

    @property
    def root(self) -> Path:
        """Where `make deps` unpacks Debian's libraries and programs for an emulated CPU."""
        cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        return Path(cache, "libobjc-rs/roots", self.debian)

    @property
    def emulator(self) -> list[str]:
        """What goes before a program's name to run it."""
        return [] if self.native else [self.qemu, "-L", str(self.root)]

    def driver(self, compiler: str) -> list[str]:
        """The command that runs `compiler` for this CPU."""
        if self.native:
            return [compiler]
        sysroot = f"--sysroot={self.root}"
        if compiler.startswith("clang"):
            return [compiler, f"--target={self.triple}", sysroot]
        return [f"{self.triple}-{compiler}", sysroot]


ARCHES = {
    arch.name: arch
    for arch in (
        Arch("x86_64", "x86_64-linux-gnu", "qemu-x86_64", "amd64", ("x86_64",)),
        Arch("aarch64", "aarch64-linux-gnu", "qemu-aarch64", "arm64", ("aarch64",)),
        # clang emits ARM code unless it is asked for Thumb, so the two levels cover both.
        Arch(
            "armhf", "arm-linux-gnueabihf", "qemu-arm", "armhf", ("armv7l", "armv8l"), ("-mthumb",)
        ),
    )
}

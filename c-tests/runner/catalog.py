"""Finds the tests and reads the directives in their opening comments."""

import re
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from .cpus import ARCHES, Arch
from .variants import FOUNDATION, NATIVE_VARIANTS, OBJC_SUFFIXES, PLAIN_C, Variant, variants_for

TESTS = Path(__file__).resolve().parent.parent
ROOT = TESTS.parent
SUPPORT = TESTS / "support"
EXAMPLES = ROOT / "examples"
PROGRAM_SUFFIXES = (".m", ".mm", ".c")
DIRECTIVE = re.compile(r"(?://|#) ([a-z]+): +(.*)")


class DirectiveError(Exception):
    """A test's opening comment asks for something that the runner does not know."""


@dataclass(frozen=True)
class Part:
    """A further source file of a test, with compiler flags of its own."""

    source: Path
    flags: list[str]


@dataclass
class Test:
    """A program or a script, and what its directives ask for."""

    name: str
    source: Path
    abis: list[str] = field(default_factory=list)
    compilers: list[str] = field(default_factory=list)
    arches: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    link_flags: list[str] = field(default_factory=list)
    companions: list[Part] = field(default_factory=list)
    plugins: list[Part] = field(default_factory=list)
    env: dict[str, str] = field(default_factory=dict)
    aborts: str | None = None
    valgrind: bool = True
    debug: bool = True
    # False if the test cannot pass on the debug library at all.
    debug_in_full: bool = True
    full_only: bool = False
    timeout: int = 60

    @property
    def topic(self) -> str:
        return self.name.partition("/")[0]

    @property
    def is_script(self) -> bool:
        return self.source.suffix == ".sh"

    @property
    def expected_output(self) -> Path:
        return self.source.with_suffix(".expected")

    @property
    def parts(self) -> list[Part]:
        """Every source file, the test's own first."""
        return [Part(self.source, self.flags), *self.companions, *self.plugins]

    def variants(self, arch: Arch) -> list[Variant]:
        """The variants that can express this test."""
        return [variant for variant in variants_for(arch) if self._suits(variant)]

    def _suits(self, variant: Variant) -> bool:
        flags = [flag for part in self.parts for flag in part.flags]
        suffixes = [part.source.suffix for part in self.parts]
        if (variant.abi == PLAIN_C) == any(suffix in OBJC_SUFFIXES for suffix in suffixes):
            return False
        if variant.abi == FOUNDATION and FOUNDATION not in self.abis:
            return False
        if variant.abi == "gcc" and ("-fobjc-arc" in flags or "-fobjc-weak" in flags):
            return False
        if variant.compiler == "gcc" and ("-fblocks" in flags or ".mm" in suffixes):
            return False
        return _allows(self.abis, variant.abi) and _allows(self.compilers, variant.compiler)


def _allows(prefixes: list[str], name: str) -> bool:
    return not prefixes or name.startswith(tuple(prefixes))


def _choices(words: list[str], known: list[str]) -> list[str]:
    for word in words:
        if not any(name.startswith(word) for name in known):
            raise DirectiveError(f"'{word}' is none of {', '.join(sorted(set(known)))}")
    return words


def _part(test: Test, value: str) -> Part:
    name, *flags = shlex.split(value)
    source = test.source.parent / "parts" / name.removeprefix("parts/")
    if not source.is_file():
        raise DirectiveError(f"{source} does not exist")
    return Part(source.resolve(), flags)


def _apply(test: Test, key: str, value: str) -> None:
    match key:
        case "abi":
            test.abis = _choices(value.split(), [v.abi for v in NATIVE_VARIANTS])
        case "compiler":
            test.compilers = _choices(value.split(), [v.compiler for v in NATIVE_VARIANTS])
        case "arch":
            test.arches = _choices(value.split(), list(ARCHES))
        case "flags":
            test.flags += shlex.split(value)
        case "link":
            test.link_flags += shlex.split(value)
        case "with":
            test.companions.append(_part(test, value))
        case "plugin":
            test.plugins.append(_part(test, value))
        case "env":
            for setting in shlex.split(value):
                name, _, content = setting.partition("=")
                test.env[name] = content
        case "aborts":
            test.aborts = value
        case "valgrind" if re.fullmatch(r"no \(.+\)", value):
            test.valgrind = False
        case "debug" if re.fullmatch(r"no \(.+\)", value):
            test.debug = False
        case "debug" if re.fullmatch(r"never \(.+\)", value):
            test.debug = test.debug_in_full = False
        case "mode" if value == "full":
            test.full_only = True
        case "timeout" if value.isdigit():
            test.timeout = int(value)
        case _:
            raise DirectiveError(f"cannot understand '{key}: {value}'")


def _read(test: Test) -> Test:
    comment = "#" if test.is_script else "//"
    for line in test.source.read_text().splitlines():
        if line and not line.startswith(comment):
            break
        if found := DIRECTIVE.fullmatch(line.rstrip()):
            try:
                _apply(test, found[1], found[2])
            except DirectiveError as error:
                raise DirectiveError(f"{test.source}: {error}") from None
    return test


def discover(filters: list[str]) -> list[Test]:
    """The tests, and the examples with an expected output, whose paths contain a filter."""
    tests = [
        Test(str(path.relative_to(TESTS).with_suffix("")), path)
        for path in sorted(TESTS.glob("*/*"))
        if path.suffix in (*PROGRAM_SUFFIXES, ".sh") and path.parent != SUPPORT
    ]
    tests += [
        Test(f"examples/{path.stem}", path, abis=["apple", PLAIN_C])
        for path in sorted(EXAMPLES.glob("*"))
        if path.suffix in PROGRAM_SUFFIXES and path.with_suffix(".expected").exists()
    ]
    return [
        _read(test)
        for test in tests
        if not filters or any(word in test.name + test.source.suffix for word in filters)
    ]

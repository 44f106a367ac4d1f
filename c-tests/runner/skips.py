"""The checked-in list of skips. A test that skips for any other reason fails."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache

from .catalog import TESTS, DirectiveError, Test
from .cpus import ARCHES, Arch

LIST = TESTS / "skips.txt"
ANYWHERE = "any"
EMULATED = "emulated"


@dataclass(frozen=True)
class Skip:
    """One line of the list. The test and the reason are shell patterns."""

    where: str
    test: str
    reason: str

    def covers(self, test: Test, arch: Arch) -> bool:
        places = [ANYWHERE, arch.name, *([] if arch.native else [EMULATED])]
        return self.where in places and fnmatchcase(test.name, self.test)


@cache
def listed_skips() -> list[Skip]:
    skips = []
    for number, line in enumerate(LIST.read_text().splitlines(), 1):
        if line and not line.startswith("#"):
            fields = line.split(maxsplit=2)
            if len(fields) != 3 or fields[0] not in (ANYWHERE, EMULATED, *ARCHES):
                raise DirectiveError(f"{LIST}:{number}: expected WHERE TEST REASON")
            skips.append(Skip(*fields))
    return skips


def is_listed(test: Test, arch: Arch, reason: str) -> bool:
    return any(
        skip.covers(test, arch) and fnmatchcase(reason, skip.reason) for skip in listed_skips()
    )


def may_skip(test: Test, arch: Arch) -> bool:
    return any(skip.covers(test, arch) for skip in listed_skips())

"""Benchmark the runtime against GCC's and libobjc2.

The sections `micro`, `wall` and `growth` take times, so they need a quiet machine. `operations`,
`programs` and `scaling` count instructions.

Results go to standard output, TREE/bench/results.md and TREE/bench/ratios.svg. A missed target is
a result; the exit status is 1 only when something failed to build, run or pass its own check.

The programs and their profiles stay in TREE/bench, for a closer look:

  callgrind_annotate build/bench/profiles/micro-gnustep/weak-load.callgrind
  callgrind_annotate build/bench/programs/lsar-ours.callgrind
  LD_LIBRARY_PATH=build/lib build/bench/growth-gcc selectors 100000
"""

import argparse
import re
import shutil
import sys
from pathlib import Path

import chart
import growth
import machine
import micro
import operations
import programs
import report
import scaling
import toolchain
from plan import Plan, progress
from process import BenchError, Runtime

SECTIONS = {
    "micro": micro.measure,
    "operations": operations.measure,
    "programs": programs.count,
    "wall": programs.time_programs,
    "scaling": scaling.measure,
    "growth": growth.measure,
}


def absolute(text: str) -> Path:
    """Resolve a path, as the programs run in other directories."""
    return Path(text).resolve()


def pattern(text: str) -> re.Pattern[str]:
    """Compile a regular expression from the command line."""
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def parse_arguments() -> argparse.Namespace:
    """Read and check the command line."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"{', '.join(SECTIONS)} (default: all)")
    add("--tree", type=absolute, default="build", help="our lib and include (default: build)")
    add("--libobjc2", type=absolute, metavar="PREFIX", help="a release build to compare with")
    add("--libobjc2-base", type=absolute, metavar="PREFIX", help="a gnustep-base built for it")
    add("--baseline", type=absolute, metavar="TREE", help="another build of this project")
    add("--only", type=pattern, default="", metavar="REGEX", help="select cases by name")
    add("--abi", action="append", choices=toolchain.ABI_KEYS, help="repeatable (default: all)")
    add("--rounds", type=int, default=20, metavar="N", help="default: %(default)s")
    add("--chart", type=Path, metavar="PATH", help="also copy the chart here")
    add("--update", type=Path, metavar="PAGE", help="also replace the marked tables in this page")
    add("--gcc", default="gcc-12", help="default: %(default)s")
    add("--clang", default="clang-19", help="default: %(default)s")
    options = parser.parse_intermixed_args()

    for section in options.sections:
        if section not in SECTIONS:
            parser.error(f"no section named {section}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    for tree in filter(None, (options.tree, options.baseline)):
        if not (tree / "lib/libobjc.so.4").exists():
            parser.error(f"{tree} has no lib/libobjc.so.4; run make first")
    if options.libobjc2 and not (options.libobjc2 / "lib/libobjc.so.4.6").exists():
        parser.error(f"{options.libobjc2} has no lib/libobjc.so.4.6")
    if options.libobjc2_base and not options.libobjc2:
        parser.error("--libobjc2-base needs --libobjc2")
    if options.libobjc2_base and not (options.libobjc2_base / "lib/libgnustep-base.so").exists():
        parser.error(f"{options.libobjc2_base} has no lib/libgnustep-base.so")
    return options


def make_plan(options: argparse.Namespace, key: str, tree: Path, work: Path) -> Plan:
    """Turn the options into the settings that the sections share, for one tree."""
    work.mkdir(exist_ok=True)
    keys = options.abi or toolchain.ABI_KEYS
    abis = []
    if "gcc" in keys:
        abis.append(toolchain.gcc_abi(options.gcc, work))
    if "gnustep" in keys:
        abis.append(toolchain.gnustep_abi(options.clang, tree, options.libobjc2))
    if "apple" in keys:
        abis.append(toolchain.apple_abi(options.clang, tree))
    ours = Runtime(key, f"the runtime in {tree}", tree / "lib")
    return Plan(work, ours, abis, options.only, options.rounds, options.libobjc2_base)


def benchmark(options: argparse.Namespace) -> None:
    """Run the sections and write the results."""
    plan = make_plan(options, "ours", options.tree, options.tree / "bench")
    if options.baseline:
        plan.baseline = make_plan(options, "baseline", options.baseline, plan.work / "baseline")
    tables = [machine.describe(plan, options.libobjc2)]
    print(tables[0].section(), flush=True)
    for name, measure in SECTIONS.items():
        if name in (options.sections or SECTIONS):
            for table in measure(plan):
                if table.rows:
                    tables.append(table)
                    print(table.section(), flush=True)
    if len(tables) == 1 and not plan.failures:
        raise BenchError("no case was selected")

    summary = report.summary(tables)
    print(summary)
    results, picture = plan.work / "results.md", plan.work / "ratios.svg"
    results.write_text("\n".join(["# Benchmarks", "", summary, "", *(t.section() for t in tables)]))
    picture.write_text(chart.draw(tables, machine.cpu()))
    if options.chart:
        shutil.copyfile(picture, options.chart)
    if options.update:
        report.update_page(options.update, tables)
    progress(f"wrote {results} and {picture}")
    if plan.failures:
        raise BenchError(f"failed: {'; '.join(plan.failures)}")


def main() -> int:
    """Return the exit status."""
    try:
        benchmark(parse_arguments())
    except (BenchError, OSError) as error:
        progress(f"bench: {error}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

#!/bin/bash
# ARC code on the distribution's Foundation touches no freed memory.
#
# arch: x86_64
# timeout: 240

# shellcheck source=c-tests/foundation/parts/program.sh
. "$TEST_SOURCE/parts/program.sh"

need valgrind
build_program -O0
export TEST_SLOW=1
# Foundation has leaks of its own, so the program counts its objects itself.
run_cases valgrind --quiet --error-exitcode=99 --leak-check=no --fair-sched=yes --vgdb=no \
    "--suppressions=$TEST_SUPPORT/valgrind.supp"

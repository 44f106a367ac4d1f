#!/bin/bash
# Optimised ARC code runs on the distribution's GCC-built Foundation.
#
# timeout: 240

# shellcheck source=c-tests/foundation/parts/program.sh
. "$TEST_SOURCE/parts/program.sh"

build_program -O2
run_cases run

#!/bin/bash
# The first example of docs/porting.md builds with the flags given there.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_modern -Wall -Werror "$EXAMPLES/../porting/counter.m" -o counter
expect_output "42 on Linux" run ./counter

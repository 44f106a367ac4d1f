#!/bin/bash
# The README's example builds with the command that it gives, and runs.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_modern "$EXAMPLES/arc.m" "$TEST_GUARD" -o arc
expect_output $'Hello, Grace\nGoodbye, Grace\nGrace has gone' ./arc

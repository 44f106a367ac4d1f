#!/bin/bash
# Linked first, Foundation's own blocks runtime would win. The failure must name the cure.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

order=$(pkg-config --libs libobjc-foundation)
[[ $order == *-lobjc*-lgnustep-base* ]] || fail "-lobjc does not come first in: $order"

# Either the linker or the program may be the one to refuse.
if build_modern "$EXAMPLES/arc.m" "$TEST_GUARD" -o arc -lgnustep-base 2>errors &&
    ./arc 2>errors; then
    fail "the wrong order went unnoticed"
fi
grep -q -e -lobjc errors || fail "the message does not name -lobjc: $(cat errors)"

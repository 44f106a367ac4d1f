#!/bin/bash
# Under a program linked to GCC's runtime, the stand-in for libobjc2 says what else to preload.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

need lsar
tar cf one.tar GNUstep.conf
if run "LD_PRELOAD=$TEST_LIBDIR/libobjc.so.4.6" lsar one.tar 2>errors; then
    fail "lsar ran on GCC's runtime"
fi
grep -q 'preload libobjc.so.4 as well' errors || fail "$(<errors)"

ALSO_PRELOAD=$TEST_LIBDIR/libobjc.so.4.6 on preload lsar one.tar >listing
grep -qx GNUstep.conf listing || fail "lsar printed: $(<listing)"

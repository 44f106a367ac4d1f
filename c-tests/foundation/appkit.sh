#!/bin/bash
# The AppKit example runs in a real window with no memory error, and AppKit keeps its blocks
# and forgets dead delegates.
#
# arch: x86_64
# debug: no (valgrind makes it slow)
# timeout: 300

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

need xvfb-run valgrind
[[ -f $(gnustep-config --variable=GNUSTEP_SYSTEM_HEADERS)/AppKit/AppKit.h ]] ||
    skip "AppKit's headers are not installed"

build_modern -O1 -gdwarf-4 -Wall -Werror "$EXAMPLES/appkit.m" -lgnustep-gui "$TEST_GUARD" -o appkit
build_modern -D_GNU_SOURCE "-I$TEST_SUPPORT" "$TEST_SOURCE/parts/appkit-blocks.m" -lgnustep-gui \
    "$TEST_GUARD" -o blocks
build_modern -D_GNU_SOURCE "-I$TEST_SUPPORT" "$TEST_SOURCE/parts/appkit-delegates.m" -lgnustep-gui \
    "$TEST_GUARD" -o delegates

xvfb-run --auto-servernum sh -c './blocks && ./delegates'
expect_output $'Filled a gauge 300 wide in "Build"\nThe delegate has gone' \
    xvfb-run --auto-servernum valgrind --quiet --error-exitcode=99 --leak-check=no --vgdb=no \
    "--suppressions=$TEST_SUPPORT/valgrind.supp" ./appkit -interval 0.01

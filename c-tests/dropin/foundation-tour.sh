#!/bin/bash
# A program built on the system's runtime uses much of Foundation, and prints the same on ours.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

bundle=$PWD/Greeter.bundle
program=$PWD/program
mkdir -p "$bundle/Resources"
echo '{ NSExecutable = Greeter; NSPrincipalClass = Greeter; }' >"$bundle/Resources/Info-gnustep.plist"
build_stock "$TEST_GCC" -shared "$TEST_SOURCE/parts/tour-bundle.m" -o "$bundle/Greeter"
build_stock "$TEST_GCC" "$TEST_SOURCE/parts/tour.m" -o "$program"

tour() {
    on "$1" "$program" "$bundle"
}

same_everywhere "unknown message: NSInvalidArgumentException" tour

#!/bin/bash
# Each image keeps the dialect that it was loaded with, and images that load together share one.
# The name of nil's class tells them apart: nil for Apple's, null for GNUstep's and Nil for GCC's.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# plugin ABI NAME [LIBRARY...]
plugin() {
    compile "$1" -w -shared -fPIC "-DPROBE=$2" "$TEST_SOURCE/parts/dialect-probe.m" -o "$2.so" \
        -Wl,--no-as-needed "${@:3}" "-L$TEST_LIBDIR" -lobjc
}

plugin gnustep-2.2 Modern
plugin gcc Old
plugin gnustep-1.9 Later
plugin gnustep-2.2 Together "$PWD/Old.so"
build c "$TEST_SOURCE/parts/dialect-host.c" -o host

expect_output 'nil+ null;nil+ null Nil;nil+ null Nil Nil;' run ./host ./Modern.so ./Old.so ./Later.so
expect_output 'nil+ Nil;' run ./host ./Together.so

#!/bin/bash
# A program with no ARC code keeps Foundation's own counting, and its hand-made blocks.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" -w -D_GNU_SOURCE "$TEST_SOURCE/parts/untouched.m" -o untouched

scenario() {
    on "$1" ../untouched
}
same_everywhere "release is in /libgnustep-base" scenario

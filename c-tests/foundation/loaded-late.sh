#!/bin/bash
# A plug-in brings Foundation while its host has live objects and open pools.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" -shared -fPIC "$TEST_SOURCE/parts/late-plugin.m" -o plugin.so
build apple "$TEST_SOURCE/parts/late-host.m" "$TEST_SUPPORT/TestRoot.m" -o host
run ./host 2>errors || fail "status $?: $(<errors)"
[[ ! -s errors ]] || fail "it printed: $(<errors)"

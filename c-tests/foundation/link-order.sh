#!/bin/bash
# Foundation has a blocks runtime of its own, and functions that the companion library replaces.
# Programs work all the same when it is linked first, or is loaded before a plug-in that has ARC.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

flags=(-D_GNU_SOURCE "-I$TEST_SUPPORT")
build_modern "${flags[@]}" -fno-pic -no-pie "$TEST_SOURCE/kept-blocks.m" "$TEST_GUARD" -o blocks \
    -lgnustep-base
run ./blocks

# The host is a stock program that knows nothing of the companion library.
build_stock "$TEST_GCC" "$TEST_SOURCE/parts/host.c" -Wl,--no-as-needed -o host
tests=(key-value-coding)
[[ ${TEST_FULL:-} != 1 ]] || tests+=(weak-hash-table weak-map-table)
for test in "${tests[@]}"; do
    build_modern "${flags[@]}" -shared -fPIC "$TEST_SOURCE/$test.m" -o plugin.so
    on path ./host ./plugin.so
    on preload ./host ./plugin.so
done

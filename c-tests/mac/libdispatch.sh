#!/bin/bash
# libdispatch keeps blocks' captures, gives workers a pool and has its main queue drained by NSRunLoop.
#
# arch: x86_64

# foundation.sh gives the test a home folder of its own.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

dispatch=$cache/libdispatch
[[ -f $dispatch/lib/libdispatch.so ]] || skip "libdispatch needs micromamba, to fetch it"
flags=(-isystem "$dispatch/include" "-L$dispatch/lib" "-Wl,-rpath,$dispatch/lib" -ldispatch)

build_modern "$EXAMPLES/../porting/queues.m" "${flags[@]}" -o example
expect_output HELLO ./example

build_modern -D_GNU_SOURCE "-I$TEST_SUPPORT" -Qunused-arguments -c "$TEST_SOURCE/parts/dispatch.m" "${flags[@]}"
# libdispatch brings a blocks runtime of its own, which may come before ours or after it.
build_modern dispatch.o "$TEST_GUARD" -lobjc "${flags[@]}" -o ours-first
build_modern dispatch.o "$TEST_GUARD" "${flags[@]}" -lBlocksRuntime -o ours-last
for program in ours-first ours-last; do
    # Foundation warns of each object that is autoreleased with no pool.
    expect_output "" sh -c "./$program 2>&1"
done

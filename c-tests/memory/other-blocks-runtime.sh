#!/bin/bash
# A block keeps what it captures when a blocks runtime for plain C is linked before this one.
#
# arch: x86_64
# debug: no (the bindings are made once, before any lock is taken)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ $($TEST_GCC -print-file-name=libBlocksRuntime.so) == /* ]] || skip "libBlocksRuntime is not installed"

for abi in apple gnustep-2.2; do
    for placing in '-fPIE -pie' '-fno-pic -no-pie'; do
        # shellcheck disable=SC2086  # Two flags.
        compile "$abi" -c "$TEST_SUPPORT/TestRoot.m" $placing -o root.o
        # shellcheck disable=SC2086
        build "$abi" -fblocks -fobjc-arc $placing "$TEST_SOURCE/parts/kept-block.m" root.o -o program \
            -Wl,--no-as-needed -lBlocksRuntime
        run ./program
    done
done

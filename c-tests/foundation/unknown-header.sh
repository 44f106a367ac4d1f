#!/bin/bash
# A Foundation whose header is not what the runtime expects is counted by messages, and its weak
# references still work.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

compile gcc -w -shared -fPIC "$TEST_SOURCE/parts/strange-foundation.m" -o libstrange.so
build gnustep-1.9 "$TEST_SOURCE/parts/on-strange-foundation.m" -o program \
    -Wl,--no-as-needed "$PWD/libstrange.so"
run ./program

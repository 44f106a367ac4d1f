#!/bin/bash
# Block trampolines and pools work with 16K and 64K pages.
#
# arch: aarch64

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -n $TEST_EMULATOR ]] || skip "only an emulator can change the page size"

printf '#include <stdio.h>\n#include <unistd.h>\nint main(void) { printf("%%d", getpagesize()); }\n' \
    >page-size.c
compile c page-size.c -o page-size
for name in block-imps block-imps-many pools; do
    build apple -fblocks "$TEST_SOURCE/../memory/$name.m" "$TEST_SUPPORT/TestRoot.m" -o "$name"
done

for size in 16384 65536; do
    [[ $(run -p "$size" ./page-size) == "$size" ]] || skip "this qemu cannot give pages of $size bytes"
    for name in block-imps block-imps-many pools; do
        run -p "$size" "./$name" || fail "$name, with pages of $size bytes"
    done
done

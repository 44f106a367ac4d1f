#!/bin/bash
# Apple-ABI objects made before and after a GCC-ABI image arrives live side by side.
#
# timeout: 240

# shellcheck source=c-tests/mixed/parts/images.sh
. "$TEST_SOURCE/parts/images.sh"

build_images apple gcc
build c "$TEST_SOURCE/parts/late-gcc.c" -o late-gcc
run ./late-gcc

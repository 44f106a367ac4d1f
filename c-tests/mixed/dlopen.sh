#!/bin/bash
# Images of every ABI work on one another's objects, in whatever order dlopen brings them.
#
# timeout: 240

# shellcheck source=c-tests/mixed/parts/images.sh
. "$TEST_SOURCE/parts/images.sh"

build_images "${!ABI_OF[@]}"
# The images must share the host's list of noted events.
build c -rdynamic "$TEST_SOURCE/parts/matrix.c" -o matrix

while read -ra order; do
    run_matrix "${order[@]}"
done < <(orders "" apple gcc gnustep19 gnustep22)
run_matrix gnustep20 gcc_clang apple gnustep22 gcc gnustep19
run_matrix apple gnustep20

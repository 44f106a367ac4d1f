#!/bin/bash
# Images of every ABI work on one another's objects, in whatever order they were linked.
#
# timeout: 240

# shellcheck source=c-tests/mixed/parts/images.sh
. "$TEST_SOURCE/parts/images.sh"

build_images apple gcc gnustep19 gnustep22
compile c -c "$TEST_SOURCE/parts/matrix.c"

while read -ra order; do
    build c -rdynamic matrix.o -o matrix -L. "-Wl,-rpath,$PWD" -Wl,--no-as-needed "${order[@]/#/-l}"
    run_matrix "${order[@]}"
done < <(orders "" apple gcc gnustep19 gnustep22)

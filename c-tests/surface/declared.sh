#!/bin/bash
# The headers declare every listed symbol, but for those that only compiled code refers to.
#
# debug: no (it runs no code of the library)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"
# shellcheck source=c-tests/surface/parts/symbols.sh
. "$TEST_SOURCE/parts/symbols.sh"

sed '/^#/d; /^$/d' "$TEST_SOURCE/compiler-only.txt" >patterns
listed_for "$TEST_ARCH" "$TEST_SOURCE/exports.txt" | cut -d' ' -f1 | grep -Evxf patterns >names

{
    for header in "$TEST_TREE"/include/{,objc/}*.h; do
        echo "#include <${header#"$TEST_TREE/include/"}>"
    done
    echo 'void use(void) {'
    sed 's/.*/(void)\&&;/' names
    echo '}'
} >uses.m
compile apple -fblocks -fsyntax-only -ferror-limit=0 -fno-caret-diagnostics \
    -Wno-deprecated-declarations uses.m

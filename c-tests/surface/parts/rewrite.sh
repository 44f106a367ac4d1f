#!/bin/bash
# rewrite.sh X86_64_TREE AARCH64_TREE: writes what the two libraries export to exports.txt.

set -euo pipefail
parts=$(dirname "$0")
# shellcheck source=c-tests/surface/parts/symbols.sh
. "$parts/symbols.sh"

if [[ $(readelf --file-header "$1/lib/libobjc.so.4") != *X86-64* ]]; then
    echo "$1 is not a tree for x86-64" >&2
    exit 1
fi
x86_64=$(exports_of "$1/lib/libobjc.so.4")
aarch64=$(exports_of "$2/lib/libobjc.so.4")
{
    echo "# Written by \`make exports\`. Programs rely on each name, and copy data at its size here."
    comm <(echo "$x86_64") <(echo "$aarch64") |
        sed -E 's/^\t\t//; t; s/^\t(.*)/\1 only aarch64/; t; s/$/ only x86_64/'
} >"$parts/../exports.txt"

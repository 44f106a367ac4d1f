#!/bin/bash
# rewrite.sh X86_64_TREE AARCH64_TREE ARMHF_TREE: writes what the libraries export to exports.txt.

set -euo pipefail
parts=$(dirname "$0")
# shellcheck source=c-tests/surface/parts/symbols.sh
. "$parts/symbols.sh"

if [[ $(readelf --file-header "$1/lib/libobjc.so.4") != *X86-64* ]]; then
    echo "$1 is not a tree for x86-64" >&2
    exit 1
fi
lines=$(
    for arch in x86_64 aarch64 armhf; do
        exports_of "$1/lib/libobjc.so.4" | sed "s/\$/\t$arch/"
        shift
    done | awk -F'\t' '
        { arches[$1] = arches[$1] " " $2; count[$1]++ }
        END { for (line in count) print line (count[line] == 3 ? "" : " only" arches[line]) }' | sort
)
{
    echo "# Written by \`make exports\`. Programs rely on each name, and copy data at its size here."
    echo "$lines"
} >"$parts/../exports.txt"

#!/bin/bash
# dist.sh ARCHIVE: packs the files that git tracks, as they now are, reproducibly.

set -euo pipefail

if [[ ! -e .git ]]; then
    echo "make: dist needs a git checkout" >&2
    exit 1
fi

archive=$1
mkdir -p "$(dirname "$archive")"
trap 'rm -f "$archive.part"' EXIT
git ls-files -z |
    tar --create --null --files-from=- --transform="s|^|libobjc-rs-$VERSION/|S" \
        --owner=0 --group=0 --numeric-owner --mode=go=rX --mtime="@$(git log -1 --format=%ct)" |
    gzip --no-name >"$archive.part"
mv "$archive.part" "$archive"
echo "$archive"

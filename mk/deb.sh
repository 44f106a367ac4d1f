#!/bin/bash
# deb.sh FOLDER ARCH VERSION TREE OBJC_RUN: packages a built tree into FOLDER, by debian/rules.
# OBJC_RUN is one that runs on this machine, to print the manual page and the completions.

set -euo pipefail
umask 022

folder=$1 arch=$2 version=$3
CHECKOUT=$(realpath "$(dirname "$0")/..") TREE=$(realpath "$4") HOST_OBJC_RUN=$(realpath "$5")
export CHECKOUT TREE HOST_OBJC_RUN DEB_BUILD_OPTIONS=nocheck
unset MAKEFLAGS MAKELEVEL MFLAGS

# dpkg-buildpackage writes into the source and into its parent, so it gets a copy of debian/.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/source" "$folder"
cp -r "$CHECKOUT/debian" "$work/source"
sed -i "1s/(.*)/($version)/" "$work/source/debian/changelog"
(cd "$work/source" && dpkg-buildpackage --build=any --no-sign --no-pre-clean "--host-arch=$arch" \
    --no-check-builddeps)

# With one version of each package, `apt install FOLDER/*.deb` is never ambiguous.
rm -f "$folder"/libobjc-rs*_"$arch".deb
mv "$work"/*.deb "$folder"
ls "$folder"/*_"$arch".deb

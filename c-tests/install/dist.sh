#!/bin/bash
# The source archive holds all that a build needs, and an install outlives its sources.
#
# timeout: 300
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

[[ -e $checkout/.git ]] || skip "only a git checkout can make the archive"
command -v cargo >/dev/null || skip "cargo is not installed"

project_make dist "DIST=$PWD/source.tar.gz"
# New dates, so that cargo does not trust an earlier run's results for these sources.
tar --extract --touch --file source.tar.gz
checkout=$(echo "$PWD"/libobjc-rs-*)
for file in LICENSE README.md examples/tour.m c-tests/run.py; do
    [[ -f $checkout/$file ]] || fail "the archive lacks $file"
done

# This reads every source and assembles the entry points, at a fraction of a build's cost.
cargo check --quiet --locked --workspace --manifest-path "$checkout/Cargo.toml" \
    --target-dir "$TEST_TREE/tests/dist"
# Only the linker reads this one.
[[ -f $checkout/asm/exports.map ]] || fail "the archive lacks asm/exports.map"

project_make install "PREFIX=$PWD/prefix"
rm -r "$checkout"
diff -r "$TEST_TREE/include" prefix/include
expect_usable "$PWD/prefix" "$PWD/prefix/lib"

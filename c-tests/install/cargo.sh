#!/bin/bash
# A cargo project links against an install, given pkg-config's flags.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/install/parts/install.sh
. "$TEST_SOURCE/parts/install.sh"

command -v cargo >/dev/null || skip "cargo is not installed"

prefix=$PWD/prefix
project_make install "PREFIX=$prefix"
cp -r "$TEST_SOURCE/parts/cargo" project
PKG_CONFIG_PATH=$prefix/lib/pkgconfig \
    cargo build --quiet --offline --manifest-path project/Cargo.toml --target-dir target
expect_runtime "$prefix/lib" target/debug/selector
expect_output greet: target/debug/selector

#!/bin/bash
# A Rust program on the objc2 crate, set up for libobjc2, defines classes and sends to them.
#
# timeout: 300
# debug: no (cargo would build everything again)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -z $TEST_EMULATOR ]] || skip "the Rust program is built for the host's CPU only"
command -v cargo >/dev/null || skip "cargo is not installed"

export CARGO_TARGET_DIR=$TEST_TREE/tests/objc2
# The guard object is C, and comes after Rust's own libraries.
cargo rustc --quiet --locked --manifest-path "$TEST_SOURCE/Cargo.toml" --bin objc2-client -- \
    -L "$TEST_LIBDIR" -C "link-arg=-Wl,-rpath,$TEST_LIBDIR" -C "link-arg=$TEST_GUARD" -C link-arg=-lc

program=$CARGO_TARGET_DIR/debug/objc2-client
expect_output "Doubler counted to 42" "$program"
# With libobjc2's name loaded, the runtime speaks that dialect.
expect_output "Doubler counted to 42" env "LD_PRELOAD=$TEST_LIBDIR/libobjc.so.4.6" "$program"

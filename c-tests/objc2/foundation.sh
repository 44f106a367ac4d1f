#!/bin/bash
# A Rust program on objc2-foundation links and runs on the distribution's Foundation.
#
# timeout: 300
# debug: no (cargo would build everything again)

# foundation.sh gives the test a home folder of its own, where cargo would find nothing.
export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

[[ -z $TEST_EMULATOR ]] || skip "the Rust program is built for the host's CPU only"
need cargo

export CARGO_TARGET_DIR=$TEST_TREE/tests/objc2
# Exporting every symbol would keep bindings to classes that only a Mac has.
cargo rustc --quiet --locked --manifest-path "$TEST_SOURCE/Cargo.toml" --bin foundation -- \
    -C "link-args=$(pkg-config --libs libobjc-foundation) -Wl,--no-export-dynamic $TEST_GUARD -lc"
expect_output $'many grüße!\nticket 1, ticket 2' "$CARGO_TARGET_DIR/debug/foundation"

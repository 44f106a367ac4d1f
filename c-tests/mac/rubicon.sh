#!/bin/bash
# Python's rubicon-objc makes strings and arrays, defines a subclass and passes a block.
#
# arch: x86_64

# foundation.sh gives the test a home folder of its own.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/libobjc-rs

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

[[ -d $cache/rubicon ]] || skip "rubicon-objc is not installed"

read -ra libraries <<<"$(pkg-config --libs libobjc-foundation)"
compile c -shared -xc /dev/null -xnone "${libraries[@]}" -o libFoundation.so
expect_output "a, over, WATER, bridge, a greeter" env "PYTHONPATH=$cache/rubicon" \
    python3 "$EXAMPLES/../porting/bridge.py" "$PWD/libFoundation.so"

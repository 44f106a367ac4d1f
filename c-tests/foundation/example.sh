#!/bin/bash
# The README's example and the manual's build with the flags that they give, and run.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_modern "$EXAMPLES/arc.m" "$TEST_GUARD" -o arc
expect_output $'Hello, Grace\nGoodbye, Grace\nGrace has gone' ./arc

# shellcheck disable=SC2016  # The backquotes are Markdown's.
sed -n '/^```objc/,/^```$/{/^```/!p}' "$EXAMPLES/../../README.md" >hello.m
build_modern hello.m "$TEST_GUARD" -o hello
run ./hello 2>log
grep -q 'blocks, with <NSObject' log || fail "the block did not see the object: $(<log)"
grep -q 'is now (null)$' log || fail "the weak reference was not zeroed: $(<log)"

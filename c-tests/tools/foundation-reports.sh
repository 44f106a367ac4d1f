#!/bin/bash
# The reports see the distribution's Foundation, which allocates and frees objects itself.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" "$TEST_SOURCE/parts/foundation-objects.m" -o objects
report objc-run --leaks ./objects >leaks
expect_lines leaks <<<"           3  Leaked"
expect_output "" report objc-run --zombies ./objects
expect_failure 134 "-[Leaked description]: message sent to deallocated instance" \
    objc-run --zombies ./objects use-freed

report objc-run --inspect=NSArray ./objects >array
expect_lines array <<'END'
- (unsigned long)countByEnumeratingWithState:(struct {...} *)arg1 objects:(id *)arg2 count:(unsigned long)arg3;
- (void)enumerateObjectsUsingBlock:(Block)arg1;
END

build_modern "$EXAMPLES/arc.m" -o arc
expect_output "[thread] -[Person setName:]
[thread] -[Person setFriend:]" report objc-run '--trace=-[Person set*]' ./arc
report objc-run --leaks --inspect=Person ./arc >person
expect_lines person <<<$'@property(copy) NSString *name;\n@property(weak) Person *friend;'
if ! grep -q 'objects alive' person || grep -q '[0-9]  Person' person; then
    fail "ARC frees every Person: $(<person)"
fi

#!/bin/bash
# The pool switches see the pools of the distribution's Foundation, under gcc and under clang.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

build_stock "$TEST_GCC" "$TEST_SOURCE/parts/foundation-pools.m" -o stock
cat >modern.m <<'END'
#import <Foundation/Foundation.h>
int main(void) {
    @autoreleasepool {
        for (int index = 0; index < 1234; index++) {
            __autoreleasing id object __attribute__((unused)) = [NSObject new];
        }
    }
}
END
build_modern modern.m -o modern

export OBJC_DEBUG_MISSING_POOLS=fatal OBJC_DEBUG_POOL_ALLOCATION=fatal
for program in stock modern; do
    expect_output "" report objc-run "./$program"
    OBJC_PRINT_POOL_HIGHWATER=YES report objc-run "./$program" >peaks
    expect_lines peaks <<<"objc[pid]: a new peak of 1234 autoreleased objects"
done
expect_failure 134 "of NSObject was autoreleased with no pool in place" objc-run ./stock no-pool
expect_failure 134 "popped before the pools within it" objc-run ./stock early-pop

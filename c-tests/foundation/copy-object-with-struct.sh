#!/bin/bash
# NSCopyObject says so when it cannot know how a struct holds its objects.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

cat >copy.m <<'END'
#import <Foundation/Foundation.h>

@interface Plain : NSObject { NSRange range; id object; struct { __unsafe_unretained id one; } *pointer; }
@end
@implementation Plain
@end

@interface Nested : Plain { struct { id first, second; } pair; }
@end
@implementation Nested
@end

int main(int count, char **arguments) {
    @autoreleasepool {
        NSCopyObject([count > 1 ? Nested.class : Plain.class new], 0, NULL);
    }
}
END
build_modern copy.m "$TEST_GUARD" -o copy
run ./copy 2>errors
[[ ! -s errors ]] || fail "$(<errors)"
run ./copy nested 2>errors
grep -qF 'the struct pair of Nested' errors || fail "no warning: $(<errors)"

#!/bin/bash
# A C library that loads after others were unloaded is still given our blocks runtime.
#
# arch: x86_64
# debug: no (the bindings are made before any lock is taken)

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

cat >host.c <<'END'
#include <dlfcn.h>
int main(void) {
    void *first = dlopen("./first.so", RTLD_NOW), *second = dlopen("./second.so", RTLD_NOW);
    if (!first || !second || !dlopen("./early.so", RTLD_NOW))
        return 2;
    dlclose(first);
    dlclose(second);
    return ((int (*)(int))dlsym(dlopen("./late.so", RTLD_NOW), "is_left_on_stack"))(1);
}
END
cat >plugin.m <<'END'
#import <Foundation/Foundation.h>
void *copy_in_c(void *block);
@interface NAME : NSObject
@end
@implementation NAME
@end
#ifdef LATE
int is_left_on_stack(int value) {
    __unsafe_unretained int (^block)(void) = ^{ return value; };
    return copy_in_c((__bridge void *)block) == (__bridge void *)block;
}
#endif
END
echo 'int unused;' >empty.c
echo 'void *_Block_copy(const void *); void *copy_in_c(void *b) { return _Block_copy(b); }' >copy.c

compile c -shared -fPIC empty.c -o first.so
cp first.so second.so
compile c -shared -fPIC copy.c -o libcopy.so
build_modern -shared -fPIC -DNAME=Early plugin.m -o early.so
build_modern -shared -fPIC -DNAME=Late -DLATE plugin.m -o late.so "$PWD/libcopy.so"
compile c host.c -o host -Wl,--no-as-needed -lgnustep-base
run "LD_LIBRARY_PATH=$TEST_LIBDIR" ./host || fail "the Foundation's _Block_copy was used"

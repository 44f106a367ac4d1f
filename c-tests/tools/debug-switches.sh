#!/bin/bash
# Each OBJC_DEBUG_ switch warns of its mistake under YES, aborts under fatal, and is silent under NO.

# shellcheck source=c-tests/tools/parts/switches.sh
. "$TEST_SOURCE/parts/switches.sh"

# warns SWITCH TEXT ARGUMENTS...
warns() {
    expect_output "objc[pid]: $2" report env "$1=YES" ./eventful "${@:3}"
    expect_output "" report env "$1=NO" ./eventful "${@:3}"
    expect_failure 134 "${2%%0x*}" env "$1=fatal" ./eventful "${@:3}"
}

warns OBJC_DEBUG_MISSING_POOLS "instance 0x... of Event was autoreleased with no pool in place"
warns OBJC_DEBUG_POOL_ALLOCATION "an autorelease pool was popped before the pools within it"
warns OBJC_DEBUG_NIL_SYNC "@synchronized(nil) locks nothing"
warns OBJC_DEBUG_SYNC_ERRORS "objc_sync_exit: this thread does not hold the lock of 0x..."
warns OBJC_DEBUG_WEAK_ERRORS "the weak variable at 0x... was changed without objc_storeWeak" weak

echo '__attribute__((objc_root_class)) @interface Event @end @implementation Event @end' >twin.m
compile apple -shared -fPIC twin.m -o twin.so "-L$TEST_LIBDIR" -lobjc
warns OBJC_DEBUG_DUPLICATE_CLASSES \
    "class Event is defined twice; the first to load keeps the name" ./twin.so

#!/bin/bash
# Each OBJC_PRINT_ switch logs its events, and none is on unasked.

# shellcheck source=c-tests/tools/parts/switches.sh
. "$TEST_SOURCE/parts/switches.sh"

expect_output "" report ./eventful

logs OBJC_PRINT_IMAGES <<<"loading $PWD/eventful (Apple ABI)"
logs OBJC_PRINT_LOAD_METHODS <<<$'calling +[Event load]\ncalling +[Base(Revised) load]'
logs OBJC_PRINT_INITIALIZE_METHODS <<<"calling +[Event initialize]"
logs OBJC_PRINT_RESOLVED_METHODS <<<"resolved -[Event late]"
logs OBJC_PRINT_CLASS_SETUP <<'END'
realizing class Base (Apple ABI)
attaching category Base(Revised)
realizing class Event (Apple ABI)
END
logs OBJC_PRINT_PROTOCOL_SETUP <<<"registering protocol Marked"
logs OBJC_PRINT_IVAR_SETUP <<<"ivar Event.own moves from 8 to 16"
logs OBJC_PRINT_REPLACED_METHODS <<<"a category replaces -[Base edition]"
logs OBJC_PRINT_EXCEPTIONS <<'END'
throwing instance 0x... of Event
catching instance 0x... of Event
END
logs OBJC_PRINT_EXCEPTION_THROW <<<"throwing instance 0x... of Event from:"
grep -q '^\./eventful(' log || fail "the backtrace lacks the thrower: $(<log)"
logs OBJC_PRINT_POOL_HIGHWATER <<<"a new peak of 2 autoreleased objects"

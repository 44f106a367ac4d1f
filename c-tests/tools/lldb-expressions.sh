#!/bin/bash
# With no script, and even with a stripped runtime, lldb evaluates calls and message sends.
#
# debug: no (it tests lldb)
# timeout: 300

# shellcheck source=c-tests/tools/parts/lldb.sh
. "$TEST_SOURCE/parts/lldb.sh"

mkdir lib
strip "$TEST_LIBDIR/libobjc.so.4" -o lib/libobjc.so.4

for abi in apple ${TEST_FULL:+gcc gnustep-1.9 gnustep-2.2}; do
    echo "$abi"
    build_part "$abi" debugged -g
    # lldb takes gcc's Objective-C for plain C.
    language=unknown
    [[ $abi != gcc ]] || language=objective-c
    debug "settings set target.language $language" \
        "env LD_PRELOAD=$PWD/lib/libobjc.so.4 TEST_LIBDIR=$PWD/lib" "tbreak $SENDS" run \
        'p (const char *)object_getClassName(square)' 'p (int)[(id)square scaled:5]' \
        'p (int)[(id)shape scaled:5]' 'p (int)[(id)objc_getClass("Square") made]' \
        'p (const char *)sel_getName(@selector(unheardOf:))' continue
    expect_lines session <<'END'
(const char *) 0x... "Square"
(int) 21
(int) 15
(int) 1
(const char *) 0x... "unheardOf:"
sum 35
END
done

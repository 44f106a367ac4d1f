#!/bin/bash
# OBJC_HELP lists the switches that the manual does, and a wrong name or value is reported.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

report env OBJC_HELP=YES objc-run true >help
expect_lines help <<<"objc[pid]: OBJC_DEBUG_NIL_SYNC: warn of @synchronized(nil)"
diff <(cut -d' ' -f2 help | tr -d : | sort) \
    <(grep '^|' "$TEST_SOURCE/../../docs/tools.md" | grep -oE 'OBJC_[A-Z_]+' | sort -u)

expect_output "objc[pid]: ignoring OBJC_LEAKS=maybe: use YES or NO" \
    report env OBJC_LEAKS=maybe objc-run true
expect_output "objc[pid]: ignoring OBJC_DEBUG_NIL_SYNC=maybe: use YES, NO or fatal" \
    report env OBJC_DEBUG_NIL_SYNC=maybe objc-run true
expect_output "objc[pid]: ignoring OBJC_PROFILE=jsn: use YES, NO or json" \
    report env OBJC_PROFILE=jsn objc-run true
expect_output "objc[pid]: ignoring OBJC_ZOMBIE: did you mean OBJC_ZOMBIES?" \
    report env OBJC_ZOMBIE=YES OBJC_FLAGS=-g objc-run true

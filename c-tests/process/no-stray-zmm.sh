#!/bin/bash
# No path falls into a zmm instruction, since even a speculated one can slow the whole process.
#
# arch: x86_64

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# The two instructions before each run of zmm instructions.
lead_ins() {
    objdump --disassemble --no-show-raw-insn "$TEST_LIBDIR/libobjc.so.4" | awk '
        /%zmm/ && !in_run { print older, newer }
        { in_run = /%zmm/; older = newer; newer = $2 }'
}

expect_output $'int3 lfence\nint3 lfence' lead_ins

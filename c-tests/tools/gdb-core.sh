#!/bin/bash
# The gdb script prints objects from a core file.
#
# debug: no (it tests the script)

# shellcheck source=c-tests/tools/parts/gdb.sh
. "$TEST_SOURCE/parts/gdb.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" debugged -g
    GDB_FILES=(./debugged)
    debug_sends 'generate-core-file core'
    GDB_FILES=(./debugged core)
    debug 'objc-print square' 'objc-print small'
    expect_lines session <<'END'
<Square 0x...> {
  sides = 4
  action = @selector(scaled:)
<Small 0x..., tagged: 42>
END
done

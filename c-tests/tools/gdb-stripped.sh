#!/bin/bash
# The gdb script needs no symbols: in the program, in a library loaded later, or in the runtime.
#
# debug: no (it tests the script)
# timeout: 120

# shellcheck source=c-tests/tools/parts/gdb.sh
. "$TEST_SOURCE/parts/gdb.sh"

mkdir lib
strip "$TEST_LIBDIR/libobjc.so.4" -o lib/libobjc.so.4
GDB_OPTIONS=(-iex "source $TEST_LIBDIR/libobjc.so.4-gdb.py" -iex "set auto-load python-scripts off"
    -iex "set environment LD_PRELOAD $PWD/lib/libobjc.so.4"
    -iex "set environment TEST_LIBDIR $PWD/lib")
# shellcheck disable=SC2016  # These are gdb's registers.
case $TEST_ARCH in
    x86_64) show=('objc-print $rdi' 'objc-selector $rsi') ;;
    *) show=('objc-print $x0' 'objc-selector $x1') ;;
esac

for abi in "${ABIS[@]}"; do
    echo "$abi"
    build_part "$abi" debugged -s -rdynamic
    compile "$abi" -s -shared -fPIC "$TEST_SOURCE/parts/debugged-plugin.m" -o plugin.so \
        "-L$TEST_LIBDIR" -lobjc
    debug 'objc-break -[Square scaled:]' 'objc-break +[Plugin made]' run "${show[@]}" \
        'objc-print 0x153' objc-step "${show[@]}" 'objc-delete -[Square scaled:]' \
        'objc-break -[Shape inherited]' continue continue continue "${show[@]}" \
        continue "${show[@]}" continue
    sed -i 's/ with types .*//' session
    expect_lines session <<'END'
-[Square scaled:]: Breakpoint 1 at 0x...
<Square 0x...> {
  sides = 4
@selector(scaled:)
<Small 0x..., tagged: 42>
#0  0x... in ?? ()
<Square 0x...> {
@selector(scaled:)
-[Shape inherited]: Breakpoint 2 at 0x...
+[Plugin made]: Breakpoint 3 at 0x...
-[Shape inherited]: Breakpoint 4 at 0x...
Breakpoint 4, 0x... in ?? () from ./plugin.so
<Shape 0x...> {
@selector(inherited)
Breakpoint 3, 0x... in ?? () from ./plugin.so
<class Plugin>
@selector(made)
END
    grep -q 'exited normally' session || fail "$(<session)"
done

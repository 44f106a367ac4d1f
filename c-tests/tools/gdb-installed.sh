#!/bin/bash
# gdb loads the script from an installed prefix, once its folder is on the safe path.
#
# debug: no (it tests the script)

# shellcheck source=c-tests/tools/parts/gdb.sh
. "$TEST_SOURCE/parts/gdb.sh"

unset MAKEFLAGS MAKELEVEL MFLAGS DESTDIR LIBDIR
make --silent -C "$TEST_SOURCE/../.." "FROM=$TEST_TREE" install "PREFIX=$PWD/prefix" >/dev/null
compile apple -g "$TEST_SOURCE/parts/debugged.m" "$TEST_SUPPORT/TestRoot.m" -o debugged \
    -Lprefix/lib "-Wl,-rpath,$PWD/prefix/lib" -lobjc

GDB_OPTIONS=()
debug_sends 'objc-print nothing'
expect_lines session <<<'Undefined command: "objc-print".  Try "help".'

GDB_OPTIONS=(-iex "add-auto-load-safe-path $PWD/prefix/lib")
debug_sends 'objc-print nothing'
expect_lines session <<<nil

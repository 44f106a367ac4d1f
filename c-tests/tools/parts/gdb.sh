# shellcheck shell=bash
# reports.sh, and helpers for tests that run gdb on parts/debugged.m.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

command -v gdb >/dev/null || skip "gdb is not installed"
gdb -nx -batch -ex 'python pass' 2>/dev/null || skip "gdb has no Python"

SENDS=debugged.m:$(grep -n '// sends' "$TEST_SOURCE/parts/debugged.m" | cut -d: -f1)
GDB_OPTIONS=(-iex "add-auto-load-safe-path $TEST_LIBDIR")
GDB_FILES=(./debugged)

# debug COMMAND...: runs the commands in gdb, and leaves what it printed in ./session.
debug() {
    local command
    local -a commands=()
    for command; do
        commands+=(-ex "$command")
    done
    # The status is only that of the last command, and the callers check the output.
    { gdb -nx -batch "${GDB_OPTIONS[@]}" "${commands[@]}" "${GDB_FILES[@]}" 2>&1 || true; } |
        steady | sed -E 's/ at [^ ]*\.m:[0-9]+$//; s/^[0-9]+\t +//; s/^Thread [0-9]+ "[a-z]*" hit //' >session
    ! grep -qE 'Python Exception|Traceback|internal-error' session || fail "$(<session)"
}

# debug_sends COMMAND...: as debug, once the program has reached its sends.
debug_sends() {
    debug "tbreak $SENDS" run "$@"
}

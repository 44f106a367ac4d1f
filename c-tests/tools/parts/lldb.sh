# shellcheck shell=bash
# reports.sh, and helpers for tests that run lldb on parts/debugged.m.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

command -v lldb-19 >/dev/null || skip "lldb-19 is not installed"

SENDS=debugged.m:$(grep -n '// sends' "$TEST_SOURCE/parts/debugged.m" | cut -d: -f1)
LLDB_SCRIPT="command script import '$TEST_LIBDIR/libobjc-rs/libobjc_lldb'"
export PYTHONDONTWRITEBYTECODE=1

# debug COMMAND...: runs the commands in lldb, and leaves what it printed in ./session.
debug() {
    printf '%s\n' 'settings set stop-line-count-before 0' 'settings set stop-line-count-after 0' \
        'settings set stop-disassembly-display never' "$@" >commands
    # Unlike --source, this goes on after a command that fails, and the callers check the output.
    lldb-19 --no-lldbinit --batch ./debugged -o 'command source --stop-on-error false --stop-on-continue false commands' 2>&1 |
        tr -d '\r' | steady | sed -E 's/ at [^ ]*\.m:[0-9:]+$//; s/^ *(\* )?frame #0: 0x\.\.\. [^ ]*`/#0 /' >session
    ! grep -q Traceback session || fail "$(<session)"
}

# debug_sends COMMAND...: as debug, with our commands, once the program has reached its sends.
debug_sends() {
    debug "$LLDB_SCRIPT" "tbreak $SENDS" run "$@"
}

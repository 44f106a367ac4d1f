# shellcheck shell=bash
# script.sh, with the tree's objc-run on the PATH.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -z $TEST_EMULATOR ]] || skip "objc-run is built for the host's CPU only"
[[ -x $TEST_TREE/bin/objc-run ]] || fail "$TEST_TREE has no objc-run: run make"
PATH=$TEST_TREE/bin:$PATH

# expect_failure STATUS TEXT COMMAND...: the command ends so, with TEXT on its standard error.
expect_failure() {
    local expected=$1 text=$2 status=0
    shift 2
    "$@" 2>errors || status=$?
    ((status == expected)) || fail "status $status, expected $expected, from: $*"
    grep -qF -- "$text" errors || fail "no '$text' from $*: $(cat errors)"
}

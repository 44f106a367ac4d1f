# shellcheck shell=bash
# objc-run.sh, and helpers for tests of what the runtime reports.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

# shellcheck disable=SC2034  # For the scripts that source this one.
ABIS=(apple gcc gnustep-2.2)

# build_part ABI NAME ARGUMENTS...: builds parts/NAME.m, on TestRoot, as ./NAME.
build_part() {
    build "$1" "$TEST_SOURCE/parts/$2.m" "$TEST_SUPPORT/TestRoot.m" -o "$2" "${@:3}"
}

# steady: leaves out of its input the numbers that differ from run to run.
steady() {
    sed -E 's/^objc\[[0-9]+\]/objc[pid]/; s/^\[[0-9]+\]/[thread]/; s/0x[0-9a-f]+/0x.../g'
}

# report COMMAND...: prints what the command writes to its standard error.
report() {
    "$@" 2>&1 >/dev/null | steady
}

# expect_lines FILE <<<LINES: the file has these whole lines, in this order, among any others.
expect_lines() {
    local expected line
    while IFS= read -r expected; do
        while IFS= read -r line <&3 || fail "no line '$expected' in its place in:"$'\n'"$(<"$1")"; do
            [[ $line != "$expected" ]] || break
        done
    done 3<"$1"
}

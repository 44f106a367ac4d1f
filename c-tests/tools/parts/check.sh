# shellcheck shell=bash
# objc-run.sh, and helpers for tests of objc-run --check.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

# expect_findings STATUS FILE [ID...]: the check ends so, and finds these traps and no other.
# It leaves its text in ./report.
expect_findings() {
    local expected=$1 file=$2 status=0 found
    shift 2
    objc-run --check "$file" >report || status=$?
    found=$(sed -nE 's/^(problem|warning) \(([a-z-]+)\).*/\2/p' report | sort -u | xargs)
    [[ $status == "$expected" && $found == "$*" ]] ||
        fail "expected status $expected and '$*', but got status $status and:"$'\n'"$(<report)"
}

# expect_reported TEXT: ./report has the text.
expect_reported() {
    grep -qF -- "$1" report || fail "no '$1' in:"$'\n'"$(<report)"
}

# from_json FILE EXPRESSION: prints a Python expression of `it`, the check's result as JSON.
from_json() {
    objc-run --check --json "$1" >report.json || (($? == 1))
    python3 -c "import json; it = json.load(open('report.json')); print($2)"
}

# root_class NAME: prints the source of a root class.
root_class() {
    echo "__attribute__((objc_root_class)) @interface $1 { Class isa; } @end @implementation $1 @end"
}

echo 'int main(void) { return 0; }' >main.c
compile c -fPIC -c main.c

#!/bin/bash
# Each option of objc-run sets its switch, and is in --help and the manual page.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

# switches OPTIONS...: the switches that a program sees.
switches() {
    objc-run "$@" env 2>/dev/null | sed -n '/^OBJC_/p' | sort
}

expect_output "" switches
expect_output OBJC_TRACE=YES switches --trace
expect_output 'OBJC_TRACE=-[NS* init*]' switches '--trace=-[NS* init*]'
expect_output OBJC_PROFILE=YES switches --profile
expect_output OBJC_PROFILE=json switches --profile --json
expect_output $'OBJC_LEAKS=YES\nOBJC_ZOMBIES=YES' switches --zombies --leaks
expect_output OBJC_INSPECT=YES switches --inspect
expect_output 'OBJC_INSPECT=NS*' switches '--inspect=NS*'
OBJC_TRACE=old OBJC_LEAKS=YES expect_output $'OBJC_LEAKS=YES\nOBJC_TRACE=new' switches --trace=new

echo stale >'my report'
expect_output "OBJC_OUTPUT=$PWD/my report" switches --output 'my report'
expect_output "" cat 'my report'

objc-run --help >help
sed 's/\\-/-/g' "$TEST_TREE/share/man/man1/objc-run.1" >manual
for word in --check --trace --profile --json --zombies --leaks --inspect --output OBJC_HELP; do
    grep -qe "$word" help || fail "--help does not mention $word"
    grep -qe "$word" manual || fail "the manual page does not mention $word"
done
version=$(sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q}' "$TEST_SOURCE/../../Cargo.toml")
expect_output "objc-run $version" objc-run --version

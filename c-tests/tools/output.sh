#!/bin/bash
# --output takes traces and reports off standard error, and processes share its file.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

build_part apple counter
options=('--trace=*reset*' --leaks --profile --inspect=LoudCounter)
expect_output "" report objc-run "${options[@]}" --output file ./counter
expect_output "$(report objc-run "${options[@]}" ./counter)" steady <file
grep -q 'objects alive' file || fail "the file lacks a report: $(<file)"

objc-run '--trace=*reset*' --output file sh -c './counter; ./counter'
expect_output $'[thread] +[LoudCounter reset]\n[thread] +[LoudCounter reset]' steady <file

expect_output "objc[pid]: cannot write to absent/file: No such file or directory (os error 2)
[thread] +[LoudCounter reset]" report env OBJC_OUTPUT=absent/file 'OBJC_TRACE=*reset*' ./counter

# A report that cannot be written is not lost.
expect_failure 0 'alive at exit' objc-run --leaks --output /dev/full ./counter

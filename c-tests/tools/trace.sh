#!/bin/bash
# --trace logs each matching send with its thread, even one that would be cached.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

for abi in "${ABIS[@]}"; do
    build_part "$abi" counter
    expect_output "" report objc-run ./counter
    expect_output "\
[thread] -[Counter tick]
[thread] -[Counter tick]
[thread] -[Counter tick]
[thread] -[LoudCounter tick]
[thread] -[Counter tick]" report objc-run '--trace=-[* t?ck]' ./counter
    expect_output "[thread] +[LoudCounter reset]" report objc-run '--trace=*reset*' ./counter

    expect_output "objc[pid]: no send matched tick: a glob must cover all of -[Class selector]" \
        report objc-run --trace=tick ./counter

    report objc-run --trace ./counter >all
    expect_lines all <<'END'
[thread] +[Counter new]
[thread] -[LoudCounter tick]
[thread] +[LoudCounter reset]
END

    objc-run '--trace=*tick*' ./counter thread 2>threads
    (($(cut -d' ' -f1 threads | sort -u | wc -l) == 2)) || fail "not two threads: $(<threads)"
done

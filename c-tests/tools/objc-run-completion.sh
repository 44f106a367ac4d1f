#!/bin/bash
# The installed scripts complete objc-run's options.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

# shellcheck source=/dev/null
. "$TEST_TREE/share/bash-completion/completions/objc-run"
completer=$(complete -p objc-run | sed 's/.*-F \([^ ]*\).*/\1/')

# complete_last WORDS...: what bash offers for the last word.
complete_last() {
    COMP_WORDS=(objc-run "$@") COMP_CWORD=$#
    "$completer" objc-run "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" 2>/dev/null || true
    echo "${COMPREPLY[*]}"
}

touch report.txt
expect_output --check complete_last --ch
expect_output --zombies complete_last --leaks --z
expect_output report.txt complete_last --output rep

grep -qe --zombies "$TEST_TREE/share/zsh/site-functions/_objc-run"
grep -qe '-l zombies' "$TEST_TREE/share/fish/vendor_completions.d/objc-run.fish"

#!/bin/bash
# plparse, plmerge and defaults give the same results as on the system's runtime.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

need plparse plmerge defaults

merge() {
    echo '{ name = Ada; numbers = (1, 2, 3); data = <0fbd77>; }' >first.plist
    echo '{ name = Grace; nested = { depth = 2; }; }' >second.plist
    on "$1" plparse first.plist second.plist
    on "$1" plmerge merged.plist first.plist second.plist
    cat merged.plist
}

store() {
    on "$1" defaults write org.example.test colours '(red, green)'
    [[ -f $HOME/defaults/org.example.test.plist ]] || fail "the defaults are not in $HOME"
    on "$1" defaults read org.example.test
    on "$1" defaults delete org.example.test
}

same_everywhere Grace merge
same_everywhere green store

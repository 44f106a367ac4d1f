#!/bin/bash
# StepTalk, which sends by name and builds invocations from type encodings, runs a script.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

need stexec

interpret() {
    cat >script.st <<'SCRIPT'
[|
main
    | total words |
    total := 0.
    1 to: 10 do: [ :each | total := total + each ].
    Transcript showLine: 'total ', total description.
    words := 'pear fig apple' componentsSeparatedByString: ' '.
    words do: [ :word | Transcript showLine: word uppercaseString ].
    ^self
]
SCRIPT
    on "$1" stexec script.st
}

same_everywhere "total 55" interpret

#!/bin/bash
# lsar and unar read an archive as they do on the system's runtime.

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

need lsar unar

mkdir -p content/nested
seq 1 5000 >content/numbers.txt
echo hello >content/nested/greeting.txt
archive=$PWD/content.tar.gz
tar -czf "$archive" content

unpack() {
    on "$1" lsar -long "$archive"
    on "$1" lsar -json "$archive" | grep -v SolidEntry # those hold addresses
    on "$1" unar "$archive"
}

same_everywhere nested/greeting.txt unpack
diff -r content unpack.preload/content

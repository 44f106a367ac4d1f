# shellcheck shell=bash
# reports.sh, with ./eventful built.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

compile apple -DGROWN -c "$TEST_SOURCE/parts/eventful.m" -o grown.o
build_part apple eventful grown.o

# logs SWITCH <<<LINES: with the switch on, ./eventful logs these lines among any others.
logs() {
    report env "$1=YES" ./eventful | sed 's/^objc\[pid\]: //' >log
    expect_lines log
}

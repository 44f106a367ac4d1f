#!/bin/bash
# Under objc-run a program keeps its arguments, streams, process id, signals and exit status.

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

expect_output '[--help][two words][][--][--trace]' objc-run printf '[%s]' --help 'two words' '' -- --trace
expect_output $'\xff' objc-run -- printf %s $'\xff'
expect_output typed objc-run cat <<<typed
expect_output sh objc-run sh -c "echo \$0"
expect_failure 42 complaint objc-run sh -c 'echo complaint >&2; exit 42'

mkdir 'odd: folder'
cp "$(type -P echo)" 'odd: folder/my echo'
expect_output found objc-run 'odd: folder/my echo' found

# A shell's status would not tell death by a signal from exit(143).
expect_output -15 python3 -c 'import subprocess, sys; print(subprocess.call(sys.argv[1:]))' \
    objc-run sh -c "kill -TERM \$\$"

objc-run sh -c "echo \$\$" >pid &
started=$!
wait "$started"
expect_output "$started" cat pid

for signals in --default-signal --ignore-signal=PIPE,CHLD,INT --block-signal=USR1; do
    state=(grep -E '^Sig(Ign|Blk)' /proc/self/status)
    expect_output "$(env "$signals" "${state[@]}")" env "$signals" objc-run "${state[@]}"
done

objc-run sh -c "test ! -e /proc/\$\$/fd/0" <&- || fail "a closed stream was opened"

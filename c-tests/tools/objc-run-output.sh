#!/bin/bash
# objc-run --output never empties the program, or a file that the command names.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/objc-run.sh
. "$TEST_SOURCE/parts/objc-run.sh"

cp "$(type -P cat)" program
printf '#!/bin/sh\n' >script
chmod +x script
echo data | tee input >'my input'
ln -s input symbolic
ln input hard

expect_failure 125 'it is the program' objc-run --output program ./program
PATH=$PWD:$PATH expect_failure 125 'it is the program' objc-run --output ./script script
expect_failure 125 'compiled code' objc-run --output program true
for word in input "$PWD/input" symbolic hard --file=input -finput @input a,input 'cat <input'; do
    expect_failure 125 'arguments name it' objc-run --output input true first "$word"
done
expect_failure 125 'arguments name it' objc-run --output 'my input' true '--file=my input'
# shellcheck disable=SC2094  # That is the mistake under test.
expect_failure 125 'standard input' objc-run --output input cat <input

cmp program "$(type -P cat)"
expect_output $'#!/bin/sh\ndata\ndata' cat script input 'my input'

# The program and the report would both write this file.
expect_failure 125 'arguments name it' objc-run --output new cp input ./new
[[ ! -e new ]] || fail "the refused file was left behind"

objc-run --output /dev/null cat /dev/null
objc-run --output 'my input' true inputs
expect_output "" cat 'my input'

#!/bin/bash
# A cached objc_msgSend runs fewer instructions than a send on GCC's runtime. The counts are of one
# turn of a loop, which includes the caller, the PLT and an empty method. `run.py -vv` shows them.
#
# arch: aarch64 armhf
# debug: no (it measures the assembly, which is the same there)
# timeout: 240

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

[[ -n $TEST_EMULATOR ]] || skip "only an emulator can count instructions"

# per_send PROGRAM LIBDIR: qemu logs a line for each instruction, with the name of its function.
# The method has one instruction, so this is the distance between its last two lines.
per_send() {
    QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 \
        run "LD_LIBRARY_PATH=$2" -d exec,nochain -D trace "$1"
    awk '/touch/ { distance = NR - previous; previous = NR } END { print distance }' trace
}

# With no rpath, the first program finds the runtime that LD_LIBRARY_PATH names, or else GCC's.
compile gcc -O2 "$TEST_SOURCE/parts/cached-sends.m" -lobjc -o lookup
build apple -O2 "$TEST_SOURCE/parts/cached-sends.m" -o send

gcc_lookup=$(per_send ./lookup "")
our_lookup=$(per_send ./lookup "$TEST_LIBDIR")
our_send=$(per_send ./send "$TEST_LIBDIR")
echo "GCC's objc_msg_lookup: $gcc_lookup; ours: $our_lookup; our objc_msgSend: $our_send"
((our_send > 0 && our_send < gcc_lookup)) || fail "objc_msgSend is not the shorter"

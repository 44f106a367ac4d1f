#!/bin/bash
# An Apple-ABI source file that includes none of the runtime's headers keeps its classes under
# --gc-sections, or else the program says why not.
#
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

compile apple -c "$TEST_SOURCE/parts/no-headers.m"
for linker in bfd gold lld mold; do
    build apple "-fuse-ld=$linker" -Wl,--gc-sections no-headers.o -o program
    run ./program
done

for flags in bfd,-z,start-stop-gc lld,--no-dependent-libraries; do
    link=(build apple "-fuse-ld=${flags%%,*}" "-Wl,--gc-sections,${flags#*,}" no-headers.o -o program)
    "${link[@]}"
    ! run ./program 2>errors || fail "with $flags the classes were kept: the manual says otherwise"
    grep -q 'discarded an image.s classes.*-z nostart-stop-gc' errors || fail "$(<errors)"
    "${link[@]}" -Wl,-z,nostart-stop-gc
    run ./program
done

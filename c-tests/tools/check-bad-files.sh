#!/bin/bash
# objc-run --check gives a clear error for a file that is not ELF, or is cut short or damaged.
#
# debug: no (the library plays no part)

# shellcheck source=c-tests/tools/parts/check.sh
. "$TEST_SOURCE/parts/check.sh"

expect_failure 127 'absent: not found' objc-run --check absent
: >empty
mkfifo pipe
for file in ./empty ./main.c ./pipe "$PWD" /dev/zero; do
    expect_failure 125 "cannot check $file: it is not an ELF file" objc-run --check "$file"
done
echo '#!/bin/sh' >script
expect_failure 125 'it is a script' objc-run --check --json ./script
expect_failure 125 'neither a program nor a shared library' objc-run --check ./main.o

root_class Root >root.m
build gcc main.o root.m -o program
size=$(stat -c %s program)
for length in 4 20 64 300 $((size / 2)) $((size - 1)); do
    head -c "$length" program >short
    expect_failure 125 'cut short' objc-run --check ./short
done

# Whichever field of the headers is wrong, the check ends with a verdict or an error.
step=37
[[ ${TEST_FULL:-} != 1 ]] || step=1
for ((offset = 4; offset < 900; offset += step)); do
    cp program damaged
    printf '\377' | dd of=damaged bs=1 "seek=$offset" conv=notrunc status=none
    objc-run --check ./damaged >/dev/null 2>errors || [[ $? =~ ^(1|125)$ ]] ||
        fail "with byte $offset damaged: $(<errors)"
done

compile c -shared -fPIC main.c -o libshort.so
compile c main.c -L. -Wl,--no-as-needed -lshort "-Wl,-rpath,$PWD" -o user
for length in 5000 10; do
    truncate "--size=$length" libshort.so
    expect_findings 1 ./user loader-error
done

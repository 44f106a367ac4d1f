#!/bin/bash
# Plain -lobjc is enough with every linker and each of its options, under every ABI: for PIE and
# non-PIE programs, plug-ins, and programs that need several Objective-C libraries.
#
# timeout: 1200
# debug: no (it tests how programs are built)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

parts=$TEST_SOURCE/parts

# The options of each linker that could drop the runtime or the metadata.
declare -A options=(
    [bfd]='--as-needed --gc-sections --gc-sections,-z,start-stop-gc'
    [gold]='--as-needed --gc-sections'
    [lld]='--as-needed --gc-sections,-z,start-stop-gc --gc-sections,--no-dependent-libraries'
    [mold]='--as-needed --gc-sections'
)

# make_objects ABI [FLAGS...]
make_objects() {
    local name
    local -a command=(compile "$@" -c -O2 -ffunction-sections -fdata-sections)
    "${command[@]}" -fPIC "$TEST_SUPPORT/TestRoot.m" "$parts"/linked-{library,second,plugin}.m
    for name in program category; do
        "${command[@]}" -fPIE "$parts/linked-$name.m" -o "$name-pie.o"
        "${command[@]}" -fno-pic "$parts/linked-$name.m" -o "$name-no-pie.o"
    done
}

# check DRIVER_ABI FLAGS...: links the objects in each form, and runs the programs.
check() {
    local kind
    local -a link=(build "$@" -L. "-Wl,-rpath,$PWD")
    echo "$abi: ${*:2}"
    "${link[@]}" -shared TestRoot.o linked-library.o -o libfirst.so
    "${link[@]}" -shared linked-second.o -lfirst -o libsecond.so
    "${link[@]}" -shared linked-plugin.o -lfirst -o plugin.so
    for kind in pie no-pie; do
        "${link[@]}" "-$kind" "program-$kind.o" "category-$kind.o" -lfirst -o program
        expect_output ok run ./program ./plugin.so
    done
    "${link[@]}" client.o -Wl,--push-state,--no-as-needed -lfirst -lsecond -Wl,--pop-state -o client
    expect_output ok run ./client
}

# check_partial LINKER FLAGS...: the program's objects pass through the linker twice.
check_partial() {
    echo "$abi: $1 -r"
    compile apple "-fuse-ld=$1" -r -nostdlib TestRoot.o linked-library.o {category,program}-pie.o \
        -o combined.o
    # gold drops this mark, and then cannot merge clang's retained sections with the others.
    [[ "$abi $1" != gnustep-2*gold ]] || elfedit --output-osabi GNU combined.o
    build apple "-fuse-ld=$1" "${@:2}" combined.o -o program
    expect_output ok run ./program
}

abis=(apple gcc gnustep-2.2)
[[ -z ${TEST_FULL:-} ]] || abis+=(gcc-clang gnustep-1.9 gnustep-2.0)
linkers=(bfd gold lld mold)
compile c -c -fPIE "$parts/linked-client.c" -o client.o

# clang drives these links, since a cross gcc cannot find lld or mold.
for abi in "${abis[@]}"; do
    make_objects "$abi"
    for linker in "${linkers[@]}"; do
        together=${options[$linker]// /,}
        for option in ${TEST_FULL:+--no-gc-sections ${options[$linker]}} "$together"; do
            check apple "-fuse-ld=$linker" "-Wl,$option"
        done
        check_partial "$linker" "-Wl,$together"
    done
done

# Link-time optimisation needs the driver that compiled the objects.
[[ -n ${TEST_FULL:-} ]] || abis=(apple) linkers=(lld)
for abi in "${abis[@]}"; do
    for lto in -flto ${TEST_FULL:+-flto=thin}; do
        # gcc has no thin kind, and the other CPUs' gcc finds only its own linkers.
        [[ $abi != gcc || ($lto == -flto && -z $TEST_EMULATOR) ]] || continue
        make_objects "$abi" "$lto"
        for linker in "${linkers[@]}"; do
            # lld cannot load gcc's plug-in.
            [[ "$abi $linker" != "gcc lld" ]] || continue
            # GNU ld 2.40 for this CPU crashes on any Objective-C from clang's LTO.
            [[ "$TEST_ARCH $linker" != "armhf bfd" ]] || continue
            check "$abi" "$lto" "-fuse-ld=$linker" "-Wl,${options[$linker]// /,}"
        done
    done
done

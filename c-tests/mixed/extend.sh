#!/bin/bash
# Where an ABI refers to a class by name, its categories and subclasses extend any other's.
#
# timeout: 240

# shellcheck source=c-tests/mixed/parts/images.sh
. "$TEST_SOURCE/parts/images.sh"

bases=(apple gcc gnustep19 gnustep22)
build_images "${bases[@]}"
build c -rdynamic "$TEST_SOURCE/parts/extend.c" -o extend

for extension in gcc:subclass gnustep-1.9:subclass gnustep-2.2:category; do
    abi=${extension%:*}
    for base in "${bases[@]}"; do
        build "$abi" -shared -fPIC "-DBASE=$base" "$TEST_SOURCE/parts/extension.m" -o libextension.so
        for order in base-first base-last; do
            run ./extend "$base" "$order" "${extension#*:}" || fail "$abi on $base, $order"
        done
    done
done

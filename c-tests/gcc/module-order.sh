#!/bin/bash
# Modules register in link order, and every order works: a subclass before its superclass, and a
# category or a constant string before its class.

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

orders=(
    "base subclass category strings"
    "base strings category subclass"
    "subclass base strings category"
    "subclass category strings base"
    "category subclass base strings"
    "category strings base subclass"
    "strings base category subclass"
    "strings category subclass base"
)

for abi in gcc gcc-clang; do
    compile "$abi" -c -fconstant-string-class=Text "$TEST_SOURCE"/parts/order-*.m
    for order in "${orders[@]}"; do
        echo "$abi: $order"
        read -ra modules <<<"$order"
        modules=("${modules[@]/#/order-}")
        build "$abi" "${modules[@]/%/.o}" order-main.o -o program
        expect_output ok run ./program
    done
done

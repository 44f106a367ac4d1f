#!/bin/bash
# Writes include/objc/api/TOPIC.h from src/api/TOPIC.rs, with cbindgen.
#
# usage: include/generate.sh [--check]     --check writes nothing, and fails if a header is stale

set -euo pipefail
cd "$(dirname "$0")/.."

CBINDGEN_VERSION=0.29.4
# These hand their caller a reference to own, which ARC must be told.
RETURNS_RETAINED='class_createInstance|object_copy|objc_alloc|objc_allocWithZone|objc_alloc_init'
RETURNS_RETAINED+='|class_createInstanceFromZone|object_copyFromZone'
RETURNS_RETAINED+='|objc_opt_new|_objc_rootAlloc|_objc_rootAllocWithZone|objc_loadWeakRetained'
# These answer in the dialect of their caller's image, which they find by the return address.
ASK_THEIR_CALLER='object_copy|objc_getClassList|class_conformsToProtocol'
ASK_THEIR_CALLER+='|method_(copy|get)(Return|Argument)Type|protocol_getMethodDescription'
ASK_THEIR_CALLER+='|protocol_copyMethodDescriptionList|objc_(allocate|initialize)ClassPair'
ASK_THEIR_CALLER+='|objc_sizeof_type|object_getClassName|protocol_getName|sel_isEqual'

fail() {
    echo "$*" >&2
    exit 1
}

# A doc comment's "# Safety" section comes last, and is written for readers of the Rust.
without_safety_sections() {
    sed -zE 's|(///\n)?/// # Safety\n(///[^\n]*\n)*||g' "$1"
}

[[ $* == "" || $* == --check ]] || fail "usage: $0 [--check]"
[[ $(cbindgen --version 2>/dev/null) == "cbindgen $CBINDGEN_VERSION" ]] ||
    fail "needs: cargo install cbindgen --version $CBINDGEN_VERSION --locked"

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
mkdir "$work/api"

# A type whose doc comment has a line "C: `Class`" takes that spelling.
{
    cat include/cbindgen.toml
    echo '[export.rename]'
    awk -F '`' '
        /^\/\/\/ C: `/ { spelling = $2 }
        spelling && sub(/^pub(\([a-z]+\))? (type|struct) /, "") {
            sub(/[^A-Za-z0-9_].*/, "")
            printf "%s = \"%s\"\n", $0, spelling
            spelling = ""
        }' src/api/types.rs
} >"$work/cbindgen.toml"

for source in src/api/*.rs; do
    topic=$(basename "$source" .rs)
    # Files named compiler_* hold what only compiled code calls.
    if [[ $topic == compiler_* ]] || ! grep -q no_mangle "$source"; then
        continue
    fi
    {
        echo "/* Made from $source by include/generate.sh. Include the headers one folder up. */"
        echo
        echo "#ifndef OBJC_API_${topic^^}_H"
        echo "#define OBJC_API_${topic^^}_H"
        echo
        without_safety_sections "$source" >"$work/topic.rs"
        cbindgen --quiet --config "$work/cbindgen.toml" "$work/topic.rs" |
            sed -E -e '/^ \*/!s/\* +(\*|[A-Za-z_0-9]+[,;()])/*\1/g' \
                -e "s/^[a-zA-Z].*[ *]($ASK_THEIR_CALLER)\(/OBJC_NOT_TAIL_CALLED\n&/" \
                -e "s/(^|\n)id ($RETURNS_RETAINED)\(/\1OBJC_RETURNS_RETAINED\nid \2(/"
        echo
        echo "#endif"
    } >"$work/api/$topic.h"
done

if [[ $* == --check ]]; then
    diff -ru include/objc/api "$work/api" || fail "include/objc/api is stale: run make headers"
else
    rm -f include/objc/api/*.h
    mkdir -p include/objc/api
    cp "$work"/api/*.h include/objc/api
fi

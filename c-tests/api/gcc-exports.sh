#!/bin/bash
# Every export of GCC's runtime is ours too, of the same kind, or the manual says why not.
#
# debug: no (nothing is run)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"
# shellcheck source=c-tests/surface/parts/symbols.sh
. "$TEST_SOURCE/../surface/parts/symbols.sh"

read -ra gcc <<<"$TEST_GCC"
# Only on 32-bit ARM, GCC's runtime leaks a constant of its unwinder, which no header declares.
exports_of "$("${gcc[@]}" -print-file-name=libobjc.so)" | grep -v '^__objc_exception_class ' >theirs
exports_of "$TEST_LIBDIR/libobjc.so.4" >ours
(($(wc -l <theirs) > 150)) || fail "GCC's runtime has only $(wc -l <theirs) exports"

# The names in the manual's table, in which * stands for any text.
# shellcheck disable=SC2016  # The backquotes are Markdown's.
sed -n "/^### GCC's exports that are left out/,/^#/s/^| \([^|]*\) |.*/\1/p" \
    "$TEST_SOURCE/../../docs/compatibility.md" | grep -o '`[^`]*`' | tr -d '`' >listed
sed 's/\*/.*/g' listed >patterns

comm -23 theirs ours | cut -d' ' -f1 >missing
if grep -vxf patterns missing; then
    fail "these are missing, or differ in kind or size, and docs/compatibility.md does not list them"
fi
while read -r pattern; do
    grep -qx "$pattern" missing || fail "docs/compatibility.md lists $pattern, which is not missing"
done <patterns

# What GCC's headers declare is public, so no pattern may cover it.
cat "$("${gcc[@]}" -print-file-name=include/objc)"/*.h | "${gcc[@]}" -w -fpreprocessed -E -P - >declared
if grep -owFf missing declared | grep -vxFf listed; then
    fail "these are public, and must be listed by name"
fi

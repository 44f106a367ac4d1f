#!/bin/bash
# The Mac platform headers yield to real ones, and only libobjc-foundation's flags find them.
#
# debug: no (nothing is run)

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

mkdir real
echo '#define IS_REAL 1' >real/TargetConditionals.h
printf '#import <objc/objc.h>\n_Static_assert(IS_REAL, "");\n' >wants-real.m
build_modern -isystem real -Qunused-arguments -fsyntax-only wants-real.m

cat >without.m <<'END'
#import <objc/objc.h>
#if __has_include(<os/lock.h>) || defined(__unused) || defined(NS_SWIFT_NAME)
#error "a program that did not ask for the Mac headers has them"
#endif
END
compile gnustep-1.9 -fsyntax-only without.m

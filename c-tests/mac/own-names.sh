#!/bin/bash
# Source and system headers that define one of the Mac's names for themselves still compile.
#
# arch: x86_64
# debug: no (nothing is run)

# shellcheck source=c-tests/support/foundation.sh
. "$TEST_SUPPORT/foundation.sh"

# compiles LANGUAGE FLAGS...: the source is on standard input.
compiles() {
    build_modern -Qunused-arguments -Wall -Werror -c -o source.o -x "$@" -
}

for language in objective-c objective-c++; do
    compiles "$language" <<'END'
#define CFRelease(object) ((void)(object))
#define strlcat(to, from, size) strncat(to, from, size - strlen(to) - 1)
#import <Foundation/Foundation.h>

#include <asm/stat.h>
#include <linux/icmp.h>
#include <linux/sysctl.h>
#include <pthread.h>
#if __has_include(<X11/Core.h>)
#include <X11/Intrinsic.h>
#endif

typedef int32_t SInt32;
#ifndef __cplusplus
static size_t strlcpy(char *to, const char *from, size_t size) { return snprintf(to, size, "%s", from); }
#endif
size_t copy(char *to, __unused SInt32 ignored) { return strlcpy(to, "text", 5) + pthread_setname_np("name"); }
END
done

compiles objective-c -DOBJC_NO_MAC_NAMES <<'END'
#import <Foundation/Foundation.h>

typedef enum { FALSE, TRUE } Boolean;
typedef uint64_t UInt64;
int __unused, noErr, CFRetain;
#ifdef TARGET_OS_MAC
#error "this is no Mac"
#endif
END

printf '#import <objc/runtime.h>\n@class Category;\nint div;\n' >category.m
compile apple -DOBJC_NO_MAC_NAMES -fsyntax-only category.m

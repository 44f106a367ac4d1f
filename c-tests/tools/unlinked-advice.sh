#!/bin/bash
# A fatal message advises -lobjc for an Apple-ABI image that lacks it, and never for a wild pointer.

# shellcheck source=c-tests/tools/parts/reports.sh
. "$TEST_SOURCE/parts/reports.sh"

cat >library.m <<'END'
#include <objc/NSObject.h>
@interface Unregistered : NSObject
@end
@implementation Unregistered
@end
void *library_class(void) { extern char class[] __asm__("OBJC_CLASS_$_Unregistered"); return class; }
SEL library_selector(void) { return @selector(unregistered); }
END
cat >main.c <<'END'
#include <objc/message.h>
#include <objc/runtime.h>
#include <string.h>

void *library_class(void);
SEL library_selector(void);
static void *junk[16];
static _Alignas(8) const char text[] = "not a selector at all";

int main(int count, char **arguments) {
    int is_wild = count > 2;
    void *class = is_wild ? junk : library_class();
    SEL selector = is_wild ? (SEL)text : library_selector();
    extern char empty_cache[] __asm__("_objc_empty_cache");
    junk[2] = empty_cache;
    if (!strcmp(arguments[1], "class")) class_getName(class);
    if (!strcmp(arguments[1], "selector")) sel_getName(selector);
    if (!strcmp(arguments[1], "send")) objc_msg_lookup((id)&class, sel_registerName("poke"));
}
END
compile apple -shared -fPIC library.m -o libunlinked.so
build c main.c ./libunlinked.so -o program

for use in class selector send; do
    expect_failure 134 "link its image with -lobjc ($PWD/libunlinked.so)" ./program "$use"
    expect_failure 134 'objc[' ./program "$use" wild
    if grep -e -lobjc errors; then
        fail "a wild $use was blamed on linking"
    fi
done

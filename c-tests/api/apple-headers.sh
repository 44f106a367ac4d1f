#!/bin/bash
# The headers have Apple's macros in every language, and each brings in what Apple's does.
#
# debug: no (nothing is run)

# shellcheck source=c-tests/support/script.sh
. "$TEST_SUPPORT/script.sh"

# accepts 'ABI FLAGS...' HEADER CODE
accepts() {
    local -a how
    read -ra how <<<"$1"
    printf '#include <objc/%s>\n%s\n' "$2" "$3" >source.m
    compile "${how[@]}" -fsyntax-only source.m
}

macros='
#if OBJC_API_VERSION != 2 || !OBJC_NO_GC || !OBJC_BOOL_IS_CHAR || OBJC_BOOL_IS_BOOL
#error
#endif
typedef OBJC_ENUM(short, Shade) { Light, Dark };
typedef OBJC_OPTIONS(unsigned char, Sides) { Top = 1, Bottom = 2 };
typedef char sizes_are_right[sizeof(Shade) == 2 && sizeof(Sides) == 1 ? 1 : -1];
Sides both(void) { return Top | Bottom; }
OBJC_EXPORT void old(objc_zone_t _Nullable zone) OBJC_DEPRECATED("old") OBJC_AVAILABLE(1,2,3,4,5);
OBJC_EXTERN void gone(objc_objectptr_t pointer) OBJC_UNAVAILABLE("gone") OBJC_ARC_UNAVAILABLE;
void qualified(__strong id a, __unsafe_unretained id b, __autoreleasing id *c);'
for how in 'c -xc' gcc 'apple -xc' 'apple -xc++' 'apple -fobjc-arc' 'gnustep-2.2 -xobjective-c++'; do
    accepts "$how" objc-api.h "$macros"
    accepts "$how -DOBJC_SILENCE_GC_DEPRECATIONS" objc-auto.h 'int f(void) { return objc_collectingEnabled(); }'
done

accepts apple message.h 'void f(void) { free(class_copyMethodList(objc_getClass("A"), NULL)); }'
accepts apple runtime.h 'id f(id *slot, Category c, va_list l) { (void)c, (void)l; return objc_storeWeak(slot, objc_loadWeak(slot)); }'
accepts apple objc-sync.h 'SEL f(void) { return sel_registerName("a"); }'
accepts apple objc-exception.h 'SEL f(void) { return sel_registerName("a"); }'
accepts 'c -xc' NSObjCRuntime.h 'NSUInteger most = NSUIntegerMax; NSInteger least = NSIntegerMin;'
accepts apple NSObject.h 'NSString *f(id<NSObject> o) { return o.hash && o.superclass ? o.description : 0; }'

uncast='id f(id o, SEL s, IMP imp) { return imp(objc_msgSend(o, s), s); }'
accepts apple message.h "$uncast"
if (accepts 'apple -DOBJC_OLD_DISPATCH_PROTOTYPES=0' message.h "$uncast") 2>errors; then
    fail "strict prototypes allowed a call without a cast"
fi
[[ $(grep -c 'error: too many arguments' errors) == [12] ]] || fail "$(cat errors)"
accepts 'apple -DOBJC_OLD_DISPATCH_PROTOTYPES=0' message.h '
#define IS_STRICT(name) _Static_assert(__builtin_types_compatible_p(__typeof__(name), void(void)), "");
IS_STRICT(*(IMP)0) IS_STRICT(objc_msgSend) IS_STRICT(objc_msgSendSuper) IS_STRICT(objc_msgSend_stret)
IS_STRICT(objc_msgSend_fpret) IS_STRICT(method_invoke) IS_STRICT(_objc_msgForward)'

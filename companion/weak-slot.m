// Reads an NSPointerFunctions, which has no method that tells whether its memory is weak.

#import "weak-slot.h"

enum { MEMORY_MASK = 0xff, PERSONALITY_MASK = 0xff00 };

static Class concreteClass;
static ptrdiff_t kindOffset;

static SlotKind *kind_in(NSPointerFunctions *functions) {
    return (SlotKind *)((char *)functions + kindOffset);
}

AT_START(find_pointer_functions) {
    concreteClass = objc_getClass("NSConcretePointerFunctions");
    Ivar ivar = class_getInstanceVariable(concreteClass, "_x");
    // The type must be a structure of six function pointers and the options.
    const char *type = ivar ? ivar_getTypeEncoding(ivar) : "";
    const char *last = strstr(type, "\"sizeFunction\"^?\"options\"");
    kindOffset = ivar_getOffset(ivar);
    if (!last || class_getInstanceSize(concreteClass) != kindOffset + sizeof(SlotKind)) {
        stop("libobjc-foundation does not support this Foundation's NSPointerFunctions");
    }
}

SlotKind slot_kind(NSPointerFunctions *functions) {
    if ([functions isKindOfClass:concreteClass]) {
        return *kind_in(functions);
    }
    NSPointerFunctions *strong = [[NSPointerFunctions alloc] initWithOptions:0];
    SlotKind kind = *kind_in(strong);
    [strong release];
    return kind;
}

NSPointerFunctions *slot_functions(const SlotKind *kind) {
    NSPointerFunctions *functions = [NSPointerFunctions pointerFunctionsWithOptions:0];
    *kind_in(functions) = *kind;
    return functions;
}

BOOL asks_for_weak_slots(NSPointerFunctions *functions) {
    return [functions isKindOfClass:concreteClass] && slot_is_weak(kind_in(functions));
}

BOOL slot_is_weak(const SlotKind *kind) {
    NSUInteger memory = kind->options & MEMORY_MASK;
    return memory == NSPointerFunctionsWeakMemory || memory == NSPointerFunctionsZeroingWeakMemory;
}

BOOL slot_holds_objects(const SlotKind *kind) {
    NSUInteger personality = kind->options & PERSONALITY_MASK;
    return slot_is_weak(kind) || personality == NSPointerFunctionsObjectPersonality ||
           personality == NSPointerFunctionsObjectPointerPersonality;
}

NSUInteger item_hash(const SlotKind *kind, const void *item) {
    return kind->hash ? kind->hash(item, kind->size) : (NSUInteger)item;
}

BOOL items_are_equal(const SlotKind *kind, const void *first, const void *second) {
    return first == second ||
           (first && second && kind->isEqual && kind->isEqual(first, second, kind->size));
}

NSString *item_description(const SlotKind *kind, const void *item) {
    return kind->describe ? kind->describe(item) : [NSString stringWithFormat:@"%p", item];
}

void *allocate_slots(NSUInteger count, size_t size) {
    void *slots = calloc(count, size);
    if (!slots) {
        [NSException raise:NSMallocException format:@"Unable to grow a weak collection"];
    }
    return slots;
}

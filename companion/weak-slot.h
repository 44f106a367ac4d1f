// How a collection keeps one kind of item: a table's keys, a table's values, or an array's items.

#import "companion.h"

#import <objc/objc-arc.h>

typedef NSUInteger (*SizeFunction)(const void *);

// The contents of an NSPointerFunctions, in the layout of gnustep-base's concrete subclass.
typedef struct {
    void *(*acquire)(const void *, SizeFunction, BOOL copies);
    NSString *(*describe)(const void *);
    NSUInteger (*hash)(const void *, SizeFunction);
    BOOL (*isEqual)(const void *, const void *, SizeFunction);
    void (*relinquish)(const void *, SizeFunction);
    SizeFunction size;
    NSPointerFunctionsOptions options;
} SlotKind;

// Like Foundation, this takes nil or an unknown subclass to mean strong objects.
INTERNAL SlotKind slot_kind(NSPointerFunctions *functions);
INTERNAL NSPointerFunctions *slot_functions(const SlotKind *kind);
INTERNAL BOOL asks_for_weak_slots(NSPointerFunctions *functions);

INTERNAL BOOL slot_is_weak(const SlotKind *kind);
INTERNAL BOOL slot_holds_objects(const SlotKind *kind);
INTERNAL NSUInteger item_hash(const SlotKind *kind, const void *item);
INTERNAL BOOL items_are_equal(const SlotKind *kind, const void *first, const void *second);
INTERNAL NSString *item_description(const SlotKind *kind, const void *item);

// Allocates `count` zeroed elements, or raises NSMallocException.
INTERNAL void *allocate_slots(NSUInteger count, size_t size);

// Takes the place of Foundation's NSPointerArray when its pointer functions ask for weak memory.
// The slot of a dead object reads as null, and stays in the array until -compact.

#import "weak-slot.h"

@interface OBJCWeakPointerArray : NSPointerArray {
    SlotKind _kind;
    // Weak variables. Those from the count up to the capacity are nil.
    id *_slots;
    NSUInteger _count, _capacity;
    unsigned long _mutations;
}
@end

// `to` must be nil, and `from` is nil afterwards.
static void move_slot(id *to, id *from) {
    objc_moveWeak(to, from);
    *from = nil;
}

static void check_index(NSUInteger index, NSUInteger limit, SEL selector) {
    if (index >= limit) {
        [NSException raise:NSRangeException
                    format:@"Index %lu is out of range (in '%s')", (unsigned long)index,
                           sel_getName(selector)];
    }
}

@implementation OBJCWeakPointerArray

- (id)initWithPointerFunctions:(NSPointerFunctions *)functions {
    _kind = slot_kind(functions);
    return self;
}

- (void)dealloc {
    [self setCount:0];
    free(_slots);
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OBJCWeakPointerArray *copy = [OBJCWeakPointerArray allocWithZone:zone];
    copy->_kind = _kind;
    [copy setCount:_count];
    for (NSUInteger index = 0; index < _count; index++) {
        objc_copyWeak(&copy->_slots[index], &_slots[index]);
    }
    return copy;
}

- (NSPointerFunctions *)pointerFunctions {
    return slot_functions(&_kind);
}

- (NSUInteger)count {
    return _count;
}

- (void)setCount:(NSUInteger)count {
    if (count > _capacity) {
        NSUInteger capacity = MAX(count, 2 * _capacity);
        id *slots = allocate_slots(capacity, sizeof(id));
        for (NSUInteger index = 0; index < _count; index++) {
            move_slot(&slots[index], &_slots[index]);
        }
        free(_slots);
        _slots = slots;
        _capacity = capacity;
    }
    for (NSUInteger index = count; index < _count; index++) {
        objc_storeWeak(&_slots[index], nil);
    }
    _count = count;
    _mutations++;
}

- (void *)pointerAtIndex:(NSUInteger)index {
    check_index(index, _count, _cmd);
    return objc_loadWeak(&_slots[index]);
}

- (void)insertPointer:(void *)pointer atIndex:(NSUInteger)index {
    check_index(index, _count + 1, _cmd);
    [self setCount:_count + 1];
    for (NSUInteger later = _count - 1; later > index; later--) {
        move_slot(&_slots[later], &_slots[later - 1]);
    }
    objc_storeWeak(&_slots[index], pointer);
}

- (void)removePointerAtIndex:(NSUInteger)index {
    [self replacePointerAtIndex:index withPointer:NULL];
    for (NSUInteger later = index + 1; later < _count; later++) {
        move_slot(&_slots[later - 1], &_slots[later]);
    }
    _count--;
}

- (void)replacePointerAtIndex:(NSUInteger)index withPointer:(void *)pointer {
    check_index(index, _count, _cmd);
    objc_storeWeak(&_slots[index], pointer);
    _mutations++;
}

- (void)compact {
    // Another thread may drop the last other reference, so we release ours only at the end.
    NSMutableArray *live = [[NSMutableArray alloc] initWithCapacity:_count];
    for (NSUInteger index = 0; index < _count; index++) {
        id object = objc_loadWeakRetained(&_slots[index]);
        if (object) {
            objc_storeWeak(&_slots[[live count]], object);
            [live addObject:object];
            objc_release(object);
        }
    }
    [self setCount:[live count]];
    [live release];
}

- (NSArray *)allObjects {
    NSMutableArray *objects = [NSMutableArray arrayWithCapacity:_count];
    for (id object in (id<NSFastEnumeration>)self) {
        if (object) {
            [objects addObject:object];
        }
    }
    return objects;
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)length {
    NSUInteger count = 0;
    while (count < length && state->state < _count) {
        buffer[count++] = objc_loadWeak(&_slots[state->state++]);
    }
    state->itemsPtr = buffer;
    state->mutationsPtr = &_mutations;
    return count;
}

- (NSUInteger)hash {
    return _count;
}

- (BOOL)isEqual:(id)other {
    if (![other isKindOfClass:[NSPointerArray class]] || [other count] != _count) {
        return NO;
    }
    for (NSUInteger index = 0; index < _count; index++) {
        if (!items_are_equal(&_kind, [self pointerAtIndex:index], [other pointerAtIndex:index])) {
            return NO;
        }
    }
    return YES;
}

@end

static id (*original_init)(id, SEL, NSPointerFunctions *);

static id init(id self, SEL _cmd, NSPointerFunctions *functions) {
    if (!asks_for_weak_slots(functions)) {
        return original_init(self, _cmd, functions);
    }
    [self release];
    return [[OBJCWeakPointerArray alloc] initWithPointerFunctions:functions];
}

AT_START(replace_weak_pointer_arrays) {
    wrap_method(objc_getRequiredClass("NSConcretePointerArray"),
                @selector(initWithPointerFunctions:), init, &original_init);
}

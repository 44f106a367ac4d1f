// Takes the place of Foundation's NSHashTable when its pointer functions ask for weak memory.
// gnustep-base 1.28 stores plain pointers there, and 1.31 hands out its internal records.

#import "weak-table.h"

@interface OBJCWeakHashTable : NSHashTable {
    WeakTable _table;
}
@end

@implementation OBJCWeakHashTable

- (id)initWithPointerFunctions:(NSPointerFunctions *)functions capacity:(NSUInteger)capacity {
    _table.kinds[KEY] = slot_kind(functions);
    return self;
}

- (void)dealloc {
    table_clear(&_table);
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OBJCWeakHashTable *copy = [OBJCWeakHashTable allocWithZone:zone];
    table_copy(&copy->_table, &_table);
    return copy;
}

- (NSPointerFunctions *)pointerFunctions {
    return slot_functions(&_table.kinds[KEY]);
}

- (NSUInteger)count {
    return table_count(&_table);
}

- (id)member:(id)object {
    Pair pair;
    return table_find(&_table, object, &pair) ? pair_take(&_table, pair, KEY) : nil;
}

// Unlike the inherited method, this leaves no reference in the autorelease pool.
- (BOOL)containsObject:(id)object {
    Pair pair;
    BOOL isFound = table_find(&_table, object, &pair);
    if (isFound) {
        pair_release(&_table, pair);
    }
    return isFound;
}

- (void)addObject:(id)object {
    if (object) {
        table_set(&_table, object, NULL);
    }
}

- (void)removeObject:(id)object {
    table_remove(&_table, object);
}

- (void)removeAllObjects {
    table_clear(&_table);
}

- (NSEnumerator *)objectEnumerator {
    return table_enumerator(self, &_table, KEY);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)length {
    return table_enumerate_keys(&_table, state, buffer, length);
}

- (NSString *)description {
    NSMutableString *text = [NSMutableString string];
    for (id object in self) {
        [text appendFormat:@"%@;\n", item_description(&_table.kinds[KEY], object)];
    }
    return text;
}

@end

static id (*original_init)(id, SEL, NSPointerFunctions *, NSUInteger);

static id init(id self, SEL _cmd, NSPointerFunctions *functions, NSUInteger capacity) {
    if (!asks_for_weak_slots(functions)) {
        return original_init(self, _cmd, functions, capacity);
    }
    [self release];
    return [[OBJCWeakHashTable alloc] initWithPointerFunctions:functions capacity:capacity];
}

// Foundation's other functions send messages to a table that is not its own. These do not.

static BOOL is_ours(NSHashTable *table) {
    return object_getClass(table) == [OBJCWeakHashTable class];
}

NSHashTable *NSCopyHashTableWithZone(NSHashTable *table, NSZone *zone) {
    return is_ours(table) ? [table copyWithZone:zone]
                          : ORIGINAL(NSCopyHashTableWithZone)(table, zone);
}

NSString *NSStringFromHashTable(NSHashTable *table) {
    return is_ours(table) ? [table description] : ORIGINAL(NSStringFromHashTable)(table);
}

// Unlike -addObject:, this replaces an equal member.
void NSHashInsert(NSHashTable *table, const void *element) {
    if (is_ours(table)) {
        [table removeObject:(id)element];
    }
    ORIGINAL(NSHashInsert)(table, element);
}

AT_START(replace_weak_hash_tables) {
    wrap_method(objc_getRequiredClass("NSConcreteHashTable"),
                @selector(initWithPointerFunctions:capacity:), init, &original_init);
}

// Takes the place of Foundation's NSMapTable when its keys or its values are to be weak.

#import "weak-table.h"

@interface OBJCWeakMapTable : NSMapTable {
  @public
    WeakTable _table;
}
@end

@implementation OBJCWeakMapTable

- (id)initWithKeyPointerFunctions:(NSPointerFunctions *)keyFunctions
            valuePointerFunctions:(NSPointerFunctions *)valueFunctions
                         capacity:(NSUInteger)capacity {
    _table.kinds[KEY] = slot_kind(keyFunctions);
    _table.kinds[VALUE] = slot_kind(valueFunctions);
    return self;
}

- (void)dealloc {
    table_clear(&_table);
    [super dealloc];
}

- (id)copyWithZone:(NSZone *)zone {
    OBJCWeakMapTable *copy = [OBJCWeakMapTable allocWithZone:zone];
    table_copy(&copy->_table, &_table);
    return copy;
}

- (NSPointerFunctions *)keyPointerFunctions {
    return slot_functions(&_table.kinds[KEY]);
}

- (NSPointerFunctions *)valuePointerFunctions {
    return slot_functions(&_table.kinds[VALUE]);
}

- (NSUInteger)count {
    return table_count(&_table);
}

- (id)objectForKey:(id)key {
    Pair pair;
    return table_find(&_table, key, &pair) ? pair_take(&_table, pair, VALUE) : nil;
}

- (void)setObject:(id)object forKey:(id)key {
    if (!object && slot_holds_objects(&_table.kinds[VALUE])) {
        table_remove(&_table, key);
    } else if (key) {
        table_set(&_table, key, object);
    }
}

- (void)removeObjectForKey:(id)key {
    table_remove(&_table, key);
}

- (void)removeAllObjects {
    table_clear(&_table);
}

- (NSEnumerator *)keyEnumerator {
    return table_enumerator(self, &_table, KEY);
}

- (NSEnumerator *)objectEnumerator {
    return table_enumerator(self, &_table, VALUE);
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState *)state
                                  objects:(id *)buffer
                                    count:(NSUInteger)length {
    return table_enumerate_keys(&_table, state, buffer, length);
}

- (NSString *)description {
    NSMutableString *text = [NSMutableString string];
    for (id key in self) {
        [text appendFormat:@"%@ = %@;\n", item_description(&_table.kinds[KEY], key),
                           item_description(&_table.kinds[VALUE], [self objectForKey:key])];
    }
    return text;
}

@end

static id (*original_init)(id, SEL, NSPointerFunctions *, NSPointerFunctions *, NSUInteger);

static id init(id self, SEL _cmd, NSPointerFunctions *keys, NSPointerFunctions *values,
               NSUInteger capacity) {
    if (!asks_for_weak_slots(keys) && !asks_for_weak_slots(values)) {
        return original_init(self, _cmd, keys, values, capacity);
    }
    [self release];
    return [[OBJCWeakMapTable alloc] initWithKeyPointerFunctions:keys
                                           valuePointerFunctions:values
                                                        capacity:capacity];
}

// These functions of Foundation's go wrong with any table but its own.

static BOOL is_ours(NSMapTable *table) {
    return object_getClass(table) == [OBJCWeakMapTable class];
}

NSMapTable *NSCopyMapTableWithZone(NSMapTable *table, NSZone *zone) {
    return is_ours(table) ? [table copyWithZone:zone]
                          : ORIGINAL(NSCopyMapTableWithZone)(table, zone);
}

BOOL NSMapMember(NSMapTable *table, const void *key, void **foundKey, void **value) {
    if (!is_ours(table)) {
        return ORIGINAL(NSMapMember)(table, key, foundKey, value);
    }
    WeakTable *contents = &((OBJCWeakMapTable *)table)->_table;
    Pair pair;
    if (!table_find(contents, key, &pair)) {
        return NO;
    }
    pair_autorelease(contents, pair);
    if (foundKey) {
        *foundKey = pair.items[KEY];
    }
    if (value) {
        *value = pair.items[VALUE];
    }
    return YES;
}

void *NSMapInsertIfAbsent(NSMapTable *table, const void *key, const void *value) {
    if (!is_ours(table)) {
        return ORIGINAL(NSMapInsertIfAbsent)(table, key, value);
    }
    void *foundKey = NULL;
    if (!NSMapMember(table, key, &foundKey, NULL)) {
        [table setObject:(id)value forKey:(id)key];
    }
    return foundKey;
}

void NSMapInsertKnownAbsent(NSMapTable *table, const void *key, const void *value) {
    if (!is_ours(table)) {
        ORIGINAL(NSMapInsertKnownAbsent)(table, key, value);
    } else if (NSMapInsertIfAbsent(table, key, value)) {
        [NSException raise:NSInvalidArgumentException
                    format:@"NSMapInsertKnownAbsent: the key is already in the table"];
    }
}

AT_START(replace_weak_map_tables) {
    wrap_method(objc_getRequiredClass("NSConcreteMapTable"),
                @selector(initWithKeyPointerFunctions:valuePointerFunctions:capacity:), init,
                &original_init);
}

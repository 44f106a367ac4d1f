// A weak NSMapTable forgets an entry whose weak key or weak value has died.
//
// abi: foundation

#import "parts/mortal.h"

// Debian 13 still has these methods, but no longer declares them.
@interface NSMapTable (Old)
+ (id)mapTableWithWeakToStrongObjects;
+ (id)mapTableWithWeakToWeakObjects;
+ (id)mapTableWithStrongToWeakObjects;
@end

enum { WEAK_KEYS = 1, WEAK_VALUES = 2 };

static void check_only_entry(NSMapTable *map, id key, id value) {
    CHECK([map objectForKey:key] == value && ![map objectForKey:mortal(3)]);
    CHECK([map.keyEnumerator.allObjects isEqual:@[ key ]]);
    CHECK([map.objectEnumerator.allObjects isEqual:@[ value ]]);
    CHECK([NSAllMapTableKeys(map) isEqual:@[ key ]] && [NSAllMapTableValues(map) isEqual:@[ value ]]);
    int visits = 0;
    for (id each in map) {
        CHECK(each == key && ++visits == 1);
    }
    CHECK(visits == 1 && map.count == 1 && NSCountMapTable(map) == 1);
    CHECK([NSStringFromMapTable(map) hasPrefix:[key description]]);
}

static void forgets(NSMapTable *map, int weakSides, int dyingSide) {
    KEPT Mortal *key = mortal(1), *value = mortal(2), *otherKey = mortal(3), *otherValue = mortal(4);
    [map setObject:value forKey:key];
    [map setObject:otherValue forKey:otherKey];
    NSArray *maps = @[ map, [map copy], COPY_WITH(NSCopyMapTableWithZone, map) ];
    if (dyingSide == WEAK_KEYS) {
        otherKey = nil;
    } else {
        otherValue = nil;
    }
    CHECK_EQ(mortals, weakSides & dyingSide ? 3 : 4);
    if (!(weakSides & dyingSide)) {
        CHECK(map.count == 2 && [[map objectForKey:mortal(3)] number] == 4);
        return;
    }
    for (NSMapTable *each in maps) {
        check_only_entry(each, key, value);
        CHECK([each isEqual:map]);
    }
    // Counting has given up the strong half of the dead entry.
    otherKey = otherValue = nil;
    CHECK_EQ(mortals, 2);
}

static NSMapTable *made(int way, int weakSides) {
    NSPointerFunctionsOptions keys = weakSides & WEAK_KEYS ? NSPointerFunctionsWeakMemory : 0;
    NSPointerFunctionsOptions values = weakSides & WEAK_VALUES ? NSPointerFunctionsWeakMemory : 0;
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:keys valueOptions:values];
    switch (way) {
    case 0:
        return !values ? [NSMapTable weakToStrongObjectsMapTable]
               : keys  ? [NSMapTable weakToWeakObjectsMapTable]
                       : [NSMapTable strongToWeakObjectsMapTable];
    case 1:
        return !values ? [NSMapTable mapTableWithWeakToStrongObjects]
               : keys  ? [NSMapTable mapTableWithWeakToWeakObjects]
                       : [NSMapTable mapTableWithStrongToWeakObjects];
    case 2:
        return [[NSMapTable alloc] initWithKeyPointerFunctions:map.keyPointerFunctions
                                         valuePointerFunctions:map.valuePointerFunctions
                                                      capacity:4];
    default:
        return map;
    }
}

static void replaces_and_removes(void) {
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    KEPT Mortal *key = mortal(1);
    [map setObject:mortal(2) forKey:key];
    [map setObject:mortal(3) forKey:key];
    CHECK(mortals == 2 && map.count == 1);
    [map removeObjectForKey:key];
    CHECK(mortals == 1 && map.count == 0);
    [map setObject:mortal(4) forKey:key];
    [map removeAllObjects];
    CHECK(mortals == 1 && map.count == 0);
}

static void copies_keys_in(void) {
    NSMapTable *map = [NSMapTable mapTableWithKeyOptions:NSPointerFunctionsCopyIn
                                            valueOptions:NSPointerFunctionsWeakMemory];
    NSMutableString *key = [@"before" mutableCopy];
    KEPT Mortal *value = mortal(1);
    [map setObject:value forKey:key];
    [key setString:@"after"];
    CHECK([map.dictionaryRepresentation isEqual:@{@"before" : value}]);
}

static void serves_the_c_functions(void) {
    NSMapTable *map = [NSMapTable
        mapTableWithKeyOptions:NSPointerFunctionsWeakMemory
                  valueOptions:NSPointerFunctionsOpaqueMemory | NSPointerFunctionsIntegerPersonality];
    KEPT Mortal *first = mortal(1), *second = mortal(2), *equal = mortal(1);
    void *key, *value;
    NSMapInsertKnownAbsent(map, (__bridge void *)first, (void *)0);
    CHECK(!NSMapInsertIfAbsent(map, (__bridge void *)second, (void *)20));
    CHECK(NSMapInsertIfAbsent(map, (__bridge void *)equal, (void *)30) == (__bridge void *)first);
    CHECK(NSMapMember(map, (__bridge void *)equal, &key, &value));
    CHECK(key == (__bridge void *)first && value == 0);
    CHECK_EQ(NSMapGet(map, (__bridge void *)second), 20);
    NSMapRemove(map, (__bridge void *)second);
    CHECK_EQ(map.count, 1);
}

// Dead entries do not pile up in a table that is only ever added to.
static void drops_dead_entries(void) {
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    for (int number = 1; number <= 1000; number++) {
        [map setObject:mortal(number) forKey:mortal(number)];
    }
    CHECK(mortals < 10);
}

// A value that changes the table as the table releases it.
@interface Meddler : Mortal
@property(weak) NSMapTable *map;
@end

@implementation Meddler
- (void)dealloc {
    for (int number = 0; number < 50; number++) {
        [_map setObject:@"added" forKey:mortal(0)];
    }
    [_map removeAllObjects];
}
@end

static void survives_meddling(void) {
    NSMapTable *map = [NSMapTable weakToStrongObjectsMapTable];
    for (int number = 1; number <= 50; number++) {
        Meddler *value = [Meddler new];
        value.map = map;
        [map setObject:value forKey:mortal(number)];
    }
    CHECK_EQ(map.count, 0);
}

int main(void) {
    for (int way = 0; way < 4; way++) {
        for (int weakSides = 1; weakSides <= (WEAK_KEYS | WEAK_VALUES); weakSides++) {
            STEP(forgets(made(way, weakSides), weakSides, WEAK_KEYS));
            STEP(forgets(made(way, weakSides), weakSides, WEAK_VALUES));
        }
    }
    STEP(replaces_and_removes());
    STEP(copies_keys_in());
    STEP(serves_the_c_functions());
    STEP(drops_dead_entries());
    STEP(survives_meddling());
}

// A weak NSHashTable forgets an object that has died, however the table was made or is read.
//
// abi: foundation

#import "parts/mortal.h"

// Debian 13 still has this method, but no longer declares it.
@interface NSHashTable (Old)
+ (id)hashTableWithWeakObjects;
@end

static NSPointerFunctions *functions(NSPointerFunctionsOptions options) {
    return [NSPointerFunctions pointerFunctionsWithOptions:options];
}

static void check_only_member(NSHashTable *table, id member) {
    CHECK([table.allObjects isEqual:@[ member ]]);
    CHECK([table.setRepresentation isEqual:[NSSet setWithObject:member]]);
    CHECK([table.objectEnumerator.allObjects isEqual:@[ member ]]);
    CHECK(table.anyObject == member && [table member:member] == member);
    int visits = 0;
    for (id each in table) {
        CHECK(each == member && ++visits == 1);
    }
    CHECK_EQ(visits, 1);
    CHECK_EQ(table.count, 1);
    CHECK([NSStringFromHashTable(table) hasPrefix:[member description]]);
}

static void forgets(NSHashTable *table) {
    KEPT Mortal *stays = mortal(1), *goes = mortal(2);
    [table addObject:stays];
    NSHashInsert(table, (__bridge void *)goes);
    NSArray *tables = @[
        table, [table copy], COPY_WITH(NSCopyHashTableWithZone, table),
        [[NSHashTable alloc] initWithPointerFunctions:table.pointerFunctions capacity:0]
    ];
    @autoreleasepool {
        [tables.lastObject unionHashTable:table];
    }
    CHECK([table containsObject:goes] && table.count == 2);
    goes = nil;
    CHECK_EQ(mortals, 1);
    for (NSHashTable *each in tables) {
        check_only_member(each, stays);
        CHECK([each isEqualToHashTable:table]);
    }
    [table removeObject:stays];
    CHECK(table.count == 0 && !table.anyObject);
}

static void compares_as_asked(void) {
    KEPT Mortal *first = mortal(7), *equal = mortal(7);
    NSHashTable *byValue = [NSHashTable weakObjectsHashTable];
    NSHashTable *byAddress = [NSHashTable
        hashTableWithOptions:NSPointerFunctionsWeakMemory | NSPointerFunctionsObjectPointerPersonality];
    for (NSHashTable *table in @[ byValue, byAddress ]) {
        [table addObject:first];
        [table addObject:equal];
    }
    CHECK(byValue.count == 1 && [byValue member:equal] == first);
    CHECK(byAddress.count == 2 && [byAddress member:equal] == equal);
    NSHashInsert(byValue, (__bridge void *)equal);
    CHECK([byValue member:first] == equal);
}

static void grows_among_deaths(void) {
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    NSMutableArray *survivors = [NSMutableArray array];
    for (int number = 1; number <= 3000; number++) {
        KEPT Mortal *object = mortal(number);
        [table addObject:object];
        if (number % 3 == 0) {
            [survivors addObject:object];
        }
    }
    CHECK_EQ(table.count, 1000);
    for (int number = 1; number <= 3000; number++) {
        CHECK_EQ([table containsObject:mortal(number)], number % 3 == 0);
    }
    [survivors removeAllObjects];
    CHECK(table.count == 0 && mortals == 0);
}

static void notices_mutation(void) {
    NSHashTable *table = [NSHashTable weakObjectsHashTable];
    [table addObject:@"one"];
    [table addObject:@"two"];
    CHECK_RAISES(NSGenericException, for (id each in table) [table removeObject:each]);
}

static NSHashTable *shared;
static void *owned[200];

// One thread lets the members die while the others read the table.
static void read_or_release(int thread) {
    for (size_t round = 0; round < COUNT_OF(owned); round++) @autoreleasepool {
        if (thread == 0) {
            (void)(__bridge_transfer id)owned[round];
            sched_yield();
        } else if (round % 10 == 0) {
            for (Mortal *each in shared) {
                CHECK(each.number > 0 && shared.count > 0);
            }
        }
    }
}

static void is_read_while_members_die(void) {
    shared = [NSHashTable weakObjectsHashTable];
    for (size_t index = 0; index < COUNT_OF(owned); index++) {
        owned[index] = (__bridge_retained void *)mortal((int)index + 1);
        [shared addObject:(__bridge id)owned[index]];
    }
    run_threads(3, read_or_release);
    CHECK_EQ(shared.count, 0);
}

int main(void) {
    STEP(forgets([NSHashTable weakObjectsHashTable]));
    STEP(forgets([NSHashTable hashTableWithWeakObjects]));
    STEP(forgets([NSHashTable hashTableWithOptions:NSPointerFunctionsWeakMemory]));
    STEP(forgets([[NSHashTable alloc] initWithOptions:NSPointerFunctionsZeroingWeakMemory capacity:9]));
    STEP(forgets([[NSHashTable alloc] initWithPointerFunctions:functions(NSPointerFunctionsWeakMemory)
                                                      capacity:0]));
    STEP(compares_as_asked());
    STEP(grows_among_deaths());
    STEP(notices_mutation());
    STEP(is_read_while_members_die());
}

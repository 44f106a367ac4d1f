// Open addressing with linear probing. An entry keeps its key's hash, as a dead key has none.

#import "weak-table.h"

typedef struct Entry {
    enum { EMPTY, FILLED, REMOVED } state;
    NSUInteger hash;
    void *items[2];
} Entry;

enum { MINIMUM_CAPACITY = 8 };

static BOOL is_weak(WeakTable *table, Side side) {
    return slot_is_weak(&table->kinds[side]);
}

static void relinquish(WeakTable *table, Side side, void *item) {
    SlotKind *kind = &table->kinds[side];
    if (item && !is_weak(table, side) && kind->relinquish) {
        kind->relinquish(item, kind->size);
    }
}

// Retains or copies an item that is about to be stored, unless it is weak.
static void *acquire(WeakTable *table, Side side, void *item) {
    SlotKind *kind = &table->kinds[side];
    if (!item || is_weak(table, side) || !kind->acquire) {
        return item;
    }
    return kind->acquire(item, kind->size, (kind->options & NSPointerFunctionsCopyIn) != 0);
}

// Returns the old item, for `relinquish`. This runs none of the program's code.
static void *exchange(WeakTable *table, Entry *entry, Side side, void *item) {
    if (is_weak(table, side)) {
        objc_storeWeak((id *)&entry->items[side], item);
        return NULL;
    }
    return __atomic_exchange_n(&entry->items[side], item, __ATOMIC_RELAXED);
}

void pair_release(WeakTable *table, Pair pair) {
    for (Side side = KEY; side <= VALUE; side++) {
        if (is_weak(table, side)) {
            objc_release(pair.items[side]);
        }
    }
}

void pair_autorelease(WeakTable *table, Pair pair) {
    for (Side side = KEY; side <= VALUE; side++) {
        if (is_weak(table, side)) {
            objc_autorelease(pair.items[side]);
        }
    }
}

void *pair_take(WeakTable *table, Pair pair, Side side) {
    void *item = pair.items[side];
    pair.items[side] = NULL;
    pair_release(table, pair);
    return is_weak(table, side) ? objc_autorelease(item) : item;
}

// Returns whether a filled entry is live. Either way, the caller must release the pair.
static BOOL load(WeakTable *table, Entry *entry, Pair *pair) {
    BOOL isLive = YES;
    for (Side side = KEY; side <= VALUE; side++) {
        if (is_weak(table, side)) {
            pair->items[side] = objc_loadWeakRetained((id *)&entry->items[side]);
            isLive = isLive && pair->items[side];
        } else {
            pair->items[side] = __atomic_load_n(&entry->items[side], __ATOMIC_RELAXED);
        }
    }
    return isLive;
}

static NSUInteger first_index(WeakTable *table, NSUInteger hash) {
    // Many classes hash to their address or to a small number, so we mix the bits.
    uint64_t mixed = hash * UINT64_C(0x9e3779b97f4a7c15);
    return (NSUInteger)(mixed >> 32 ^ mixed) & (table->capacity - 1);
}

static NSUInteger next_index(WeakTable *table, NSUInteger index) {
    return (index + 1) & (table->capacity - 1);
}

static Entry *find(WeakTable *table, const void *key, NSUInteger hash, Pair *pair) {
    NSUInteger index = first_index(table, hash);
    while (table->capacity != 0 && table->entries[index].state != EMPTY) {
        Entry *entry = &table->entries[index];
        unsigned long mutations = table->mutations;
        if (entry->state == FILLED && entry->hash == hash) {
            if (load(table, entry, pair) &&
                items_are_equal(&table->kinds[KEY], key, pair->items[KEY]) &&
                table->mutations == mutations) {
                return entry;
            }
            pair_release(table, *pair);
        }
        index = table->mutations == mutations ? next_index(table, index) : first_index(table, hash);
    }
    return NULL;
}

BOOL table_find(WeakTable *table, const void *key, Pair *pair) {
    return key && find(table, key, item_hash(&table->kinds[KEY], key), pair);
}

BOOL table_next(WeakTable *table, NSUInteger *cursor, Pair *pair) {
    while (*cursor < table->capacity) {
        Entry *entry = &table->entries[(*cursor)++];
        if (entry->state == FILLED) {
            if (load(table, entry, pair)) {
                return YES;
            }
            pair_release(table, *pair);
        }
    }
    return NO;
}

// Gives up an entry's items. The entry must not be used afterwards.
static void discard_items(WeakTable *table, Entry *entry) {
    void *key = exchange(table, entry, KEY, NULL);
    void *value = exchange(table, entry, VALUE, NULL);
    relinquish(table, KEY, key);
    relinquish(table, VALUE, value);
}

// A death zeroes the variable. A load can also give nil for a moment, during a class's own -release.
static BOOL has_lost_item(WeakTable *table, Entry *entry) {
    for (Side side = KEY; side <= VALUE; side++) {
        if (is_weak(table, side) && !__atomic_load_n(&entry->items[side], __ATOMIC_RELAXED)) {
            return YES;
        }
    }
    return NO;
}

// Returns the number of live entries. Only a writer may mark the dead ones as removed.
static NSUInteger sweep(WeakTable *table, BOOL removes) {
    NSUInteger live = 0;
    for (NSUInteger index = 0; index < table->capacity; index++) {
        Entry *entry = &table->entries[index];
        Pair pair;
        if (entry->state != FILLED) {
            continue;
        }
        if (load(table, entry, &pair)) {
            live++;
        } else if (has_lost_item(table, entry)) {
            if (removes) {
                entry->state = REMOVED;
            }
            discard_items(table, entry);
        }
        pair_release(table, pair);
    }
    return live;
}

NSUInteger table_count(WeakTable *table) {
    return sweep(table, NO);
}

static Entry *claim_entry(WeakTable *table, NSUInteger hash) {
    NSUInteger index = first_index(table, hash);
    while (table->entries[index].state != EMPTY) {
        index = next_index(table, index);
    }
    table->used++;
    table->entries[index] = (Entry){FILLED, hash, {NULL, NULL}};
    return &table->entries[index];
}

// Drops the dead entries, and leaves the table at most half full.
static void rebuild(WeakTable *table) {
    sweep(table, YES);
    WeakTable old = *table;
    NSUInteger filled = 0, capacity = MINIMUM_CAPACITY;
    for (NSUInteger index = 0; index < old.capacity; index++) {
        filled += old.entries[index].state == FILLED;
    }
    while (capacity < 2 * filled) {
        capacity *= 2;
    }
    table->entries = allocate_slots(capacity, sizeof(Entry));
    table->capacity = capacity;
    table->used = 0;
    table->mutations++;
    for (NSUInteger index = 0; index < old.capacity; index++) {
        Entry *from = &old.entries[index];
        Entry *to = from->state == FILLED ? claim_entry(table, from->hash) : NULL;
        for (Side side = KEY; to && side <= VALUE; side++) {
            if (is_weak(table, side)) {
                objc_moveWeak((id *)&to->items[side], (id *)&from->items[side]);
            } else {
                to->items[side] = from->items[side];
            }
        }
    }
    free(old.entries);
}

void table_set(WeakTable *table, void *key, void *value) {
    NSUInteger hash = item_hash(&table->kinds[KEY], key);
    if (table->used >= table->capacity - table->capacity / 4) {
        rebuild(table);
    }
    value = acquire(table, VALUE, value);
    Pair old;
    Entry *entry = find(table, key, hash, &old);
    if (entry) {
        relinquish(table, VALUE, exchange(table, entry, VALUE, value));
        pair_release(table, old);
        return;
    }
    key = acquire(table, KEY, key);
    // The program's code has run since the first check, and may have filled or cleared the table.
    if (table->used + 1 >= table->capacity) {
        rebuild(table);
    }
    entry = claim_entry(table, hash);
    table->mutations++;
    exchange(table, entry, KEY, key);
    exchange(table, entry, VALUE, value);
}

void table_remove(WeakTable *table, const void *key) {
    Pair old;
    Entry *entry = key ? find(table, key, item_hash(&table->kinds[KEY], key), &old) : NULL;
    if (entry) {
        entry->state = REMOVED;
        table->mutations++;
        discard_items(table, entry);
        pair_release(table, old);
    }
}

void table_clear(WeakTable *table) {
    WeakTable old = *table;
    table->entries = NULL;
    table->capacity = table->used = 0;
    table->mutations++;
    for (NSUInteger index = 0; index < old.capacity; index++) {
        if (old.entries[index].state == FILLED) {
            discard_items(&old, &old.entries[index]);
        }
    }
    free(old.entries);
}

void table_copy(WeakTable *copy, WeakTable *table) {
    memcpy(copy->kinds, table->kinds, sizeof table->kinds);
    Pair pair;
    // Entries come in the order of their hashes, and would pile up in a table that had to grow.
    copy->entries = allocate_slots(MAX(table->capacity, MINIMUM_CAPACITY), sizeof(Entry));
    copy->capacity = MAX(table->capacity, MINIMUM_CAPACITY);
    for (NSUInteger cursor = 0; table_next(table, &cursor, &pair);) {
        table_set(copy, pair.items[KEY], pair.items[VALUE]);
        pair_release(table, pair);
    }
}

// Returns one item of the next entry, or null. The pool keeps the whole entry alive, so that a
// loop over the keys finds a value for each.
static void *next_item(WeakTable *table, NSUInteger *cursor, Side wanted) {
    Pair pair;
    if (!table_next(table, cursor, &pair)) {
        return NULL;
    }
    pair_autorelease(table, pair);
    return pair.items[wanted];
}

NSUInteger table_enumerate_keys(WeakTable *table, NSFastEnumerationState *state, id *buffer,
                                NSUInteger length) {
    NSUInteger count = 0, cursor = state->state;
    while (count < length && (buffer[count] = next_item(table, &cursor, KEY))) {
        count++;
    }
    state->state = cursor;
    state->itemsPtr = buffer;
    state->mutationsPtr = &table->mutations;
    return count;
}

@interface OBJCWeakTableEnumerator : NSEnumerator {
  @public
    id _owner;
    WeakTable *_table;
    NSUInteger _cursor;
    Side _side;
}
@end

@implementation OBJCWeakTableEnumerator

- (id)nextObject {
    return next_item(_table, &_cursor, _side);
}

- (void)dealloc {
    [_owner release];
    [super dealloc];
}

@end

NSEnumerator *table_enumerator(id owner, WeakTable *table, Side side) {
    OBJCWeakTableEnumerator *enumerator = [[OBJCWeakTableEnumerator new] autorelease];
    enumerator->_owner = [owner retain];
    enumerator->_table = table;
    enumerator->_side = side;
    return enumerator;
}

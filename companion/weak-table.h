// The hash table behind a weak NSHashTable or NSMapTable. Its keys, its values or both are weak.
//
// An entry is dead once any weak item of it is, and no function ever shows a dead entry. Threads
// may read a table at once, as they may Foundation's, and objects may die on any thread. Releasing
// an item can run a -dealloc that changes the table, so no entry's address is kept across that.

#import "weak-slot.h"

typedef enum { KEY, VALUE } Side;

typedef struct {
    SlotKind kinds[2];
    struct Entry *entries;
    // Zero or a power of two.
    NSUInteger capacity;
    // The entries that are or have been filled, since those all lengthen a search.
    NSUInteger used;
    unsigned long mutations;
} WeakTable;

// A live entry's items, with a strong reference to each weak one.
typedef struct {
    void *items[2];
} Pair;

INTERNAL BOOL table_find(WeakTable *table, const void *key, Pair *pair);
// Finds the first live entry at or after `*cursor`, and moves the cursor past it.
INTERNAL BOOL table_next(WeakTable *table, NSUInteger *cursor, Pair *pair);
INTERNAL void pair_release(WeakTable *table, Pair pair);
INTERNAL void pair_autorelease(WeakTable *table, Pair pair);
// Returns one item, autoreleased if it is weak, and releases the other.
INTERNAL void *pair_take(WeakTable *table, Pair pair, Side side);

// If the table has an equal key, that key stays.
INTERNAL void table_set(WeakTable *table, void *key, void *value);
INTERNAL void table_remove(WeakTable *table, const void *key);
INTERNAL void table_clear(WeakTable *table);
// Fills an empty table.
INTERNAL void table_copy(WeakTable *copy, WeakTable *table);

// Visits every entry, and gives up the strong item of each that is dead.
INTERNAL NSUInteger table_count(WeakTable *table);

// The enumerator retains `owner`, whose table this is.
INTERNAL NSEnumerator *table_enumerator(id owner, WeakTable *table, Side side);
INTERNAL NSUInteger table_enumerate_keys(WeakTable *table, NSFastEnumerationState *state,
                                         id *buffer, NSUInteger length);

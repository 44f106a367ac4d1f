// The OSAtomic functions return what a Mac's do, and lose no update between threads.
//
// abi: foundation

#import <libkern/OSAtomic.h>

#include "check.h"

enum { THREADS = 4, ROUNDS = 20000 };

struct item {
    int uses;
    struct item *next;
};

static int64_t total;
static OSQueueHead spare = OS_ATOMIC_QUEUE_INIT;

static void contend(UNUSED int index) {
    for (int round = 0; round < ROUNDS; round++) {
        OSAtomicAdd64(3, &total);
        struct item *item = OSAtomicDequeue(&spare, offsetof(struct item, next));
        item->uses++;
        OSAtomicEnqueue(&spare, item, offsetof(struct item, next));
    }
}

int main(void) {
    int32_t count = 5;
    CHECK_EQ(OSAtomicIncrement32(&count), 6);
    CHECK_EQ(OSAtomicDecrement32Barrier(&count), 5);
    CHECK(!OSAtomicCompareAndSwap32(4, 9, &count));
    CHECK(OSAtomicCompareAndSwapIntBarrier(5, 9, &count) && count == 9);
    void *pointer = NULL;
    CHECK(OSAtomicCompareAndSwapPtr(NULL, &count, &pointer) && pointer == &count);

    uint32_t mask = 0x0c;
    CHECK_EQ(OSAtomicOr32(0x03, &mask), 0x0f);
    CHECK_EQ(OSAtomicAnd32Orig(0x06, &mask), 0x0f);
    CHECK_EQ(OSAtomicXor32Barrier(0x03, &mask), 0x05);

    uint8_t bits[2] = {0, 0};
    CHECK(!OSAtomicTestAndSet(9, bits) && bits[1] == 0x40);
    CHECK(OSAtomicTestAndClear(9, bits) && bits[1] == 0);

    struct item items[THREADS] = {{0, NULL}};
    for (int i = 0; i < THREADS; i++) OSAtomicEnqueue(&spare, &items[i], offsetof(struct item, next));
    run_threads(THREADS, contend);
    int uses = 0;
    for (struct item *item; (item = OSAtomicDequeue(&spare, offsetof(struct item, next)));)
        uses += item->uses;
    CHECK_EQ(uses, THREADS * ROUNDS);
    CHECK_EQ(total, 3 * THREADS * ROUNDS);
}

#include "usage.h"

#include <malloc.h>
#include <stdio.h>

#include "support.h"

static double start_time;
static long start_heap;

// Includes malloc's own overhead and the large blocks that it maps.
static long heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

void usage_begin(void) {
    start_heap = heap_in_use();
    start_time = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
}

void usage_end(void) {
    double time = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start_time;
    printf("%.0f %ld\n", time, heap_in_use() - start_heap);
}

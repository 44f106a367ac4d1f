// The sorting, string, byte-order, clock and thread functions of a Mac's C library.
//
// abi: foundation

#import <Foundation/Foundation.h>
#import <libkern/OSByteOrder.h>
#import <mach/mach_time.h>
#import <pthread/pthread.h>

#include "check.h"

static void sorting(void) {
    int direction = -1;
    int (^by_first_letter)(const void *, const void *) = ^(const void *a, const void *b) {
        return direction * (*(const char *)a - *(const char *)b);
    };
    char letters[] = "bdac", pairs[] = "a1b1a2b2a3", more[] = "xzy";
    qsort_b(letters, 4, 1, by_first_letter);
    CHECK_STR(letters, "dcba");
    CHECK_EQ(bsearch_b("b", letters, 4, 1, by_first_letter), &letters[2]);
    CHECK(!bsearch_b("e", letters, 4, 1, by_first_letter));
    CHECK_EQ(mergesort_b(pairs, 5, 2, by_first_letter), 0);
    CHECK_STR(pairs, "b1b2a1a2a3");
    CHECK_EQ(heapsort_b(more, 3, 1, by_first_letter), 0);
    CHECK_STR(more, "zyx");
    CHECK(mergesort_b(more, 3, 0, by_first_letter) == -1 && errno == EINVAL);
}

static void strings(void) {
    char *text = reallocf(NULL, 6);
    CHECK_EQ(strlcpy(text, "abc", 6), 3);
    CHECK_EQ(strlcat(text, "defg", 6), 7);
    CHECK_STR(text, "abcde");
    CHECK(!reallocf(text, PTRDIFF_MAX));
}

static void byte_order(void) {
    char bytes[6] = {0};
    OSWriteBigInt32(bytes, 1, 0x61626364);
    CHECK_STR(bytes + 1, "abcd");
    CHECK_EQ(OSReadLittleInt16(bytes, 1), 0x6261);
    CHECK_EQ(OSSwapHostToBigInt16(0x1234), OSSwapInt16(0x1234));
}

static void clocks(void) {
    mach_timebase_info_data_t scale;
    CHECK_EQ(mach_timebase_info(&scale), KERN_SUCCESS);
    uint64_t start = mach_absolute_time();
    usleep(2000);
    CHECK((mach_absolute_time() - start) * scale.numer / scale.denom >= 2000000);
}

static void threads(void) {
    uint64_t own = 0, named = 0;
    CHECK(pthread_threadid_np(0, &own) == 0 && pthread_threadid_np(pthread_self(), &named) == 0);
    CHECK(own == (uint64_t)gettid() && named == own);
    CHECK(pthread_threadid_np(NULL, &named) == 0 && named == own);

    char name[16];
    CHECK(pthread_setname_np(pthread_self(), "glibc's") == 0);
    CHECK(pthread_setname_np("a name that is too long") == 0);
    pthread_getname_np(pthread_self(), name, sizeof name);
    CHECK_STR(name, "a name that is ");
    CHECK(pthread_set_qos_class_self_np(QOS_CLASS_UTILITY, 0) == 0);

    char *local = __builtin_frame_address(0), *top = pthread_get_stackaddr_np(pthread_self());
    CHECK(local < top && local > top - pthread_get_stacksize_np(pthread_self()));
}

static void on_other_thread(UNUSED int index) {
    threads();
    CHECK(!pthread_main_np());
}

int main(void) {
    sorting();
    strings();
    byte_order();
    clocks();
    threads();
    CHECK(pthread_main_np());
    run_threads(1, on_other_thread);

    int status = 0;
    atexit_b(^{
        _exit(status);
    });
    return 1;
}

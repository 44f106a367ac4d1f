/* Clocks that never go back. Their ticks are nanoseconds. */

#ifndef OBJC_MAC_MACH_MACH_TIME_H
#define OBJC_MAC_MACH_MACH_TIME_H

#include <stdint.h>
#include <time.h>

typedef int kern_return_t;
#define KERN_SUCCESS 0

typedef struct mach_timebase_info {
    uint32_t numer, denom;
} mach_timebase_info_data_t, *mach_timebase_info_t;

static __inline kern_return_t mach_timebase_info(mach_timebase_info_t info) {
    info->numer = info->denom = 1;
    return KERN_SUCCESS;
}

static __inline uint64_t objc_mac_nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Only the second goes on while the machine sleeps. */
static __inline uint64_t mach_absolute_time(void) { return objc_mac_nanoseconds(CLOCK_MONOTONIC); }
static __inline uint64_t mach_continuous_time(void) { return objc_mac_nanoseconds(CLOCK_BOOTTIME); }

#endif

/*
 * Atomic operations on integers and pointers. Each has a second form whose name ends in Barrier.
 * Both forms are sequentially consistent, since much Mac source has only ever run on x86-64, where
 * they are.
 */

#ifndef OBJC_MAC_LIBKERN_OSATOMICDEPRECATED_H
#define OBJC_MAC_LIBKERN_OSATOMICDEPRECATED_H

#include <stdbool.h>
#include <stdint.h>

typedef int64_t OSAtomic_int64_aligned64_t __attribute__((__aligned__(8)));

#define OS_ATOMIC(result, name, parameters, value)                              \
    static __inline result OSAtomic##name parameters { return value; }          \
    static __inline result OSAtomic##name##Barrier parameters { return value; }

/* OSAtomicAdd32, OSAtomicIncrement64 and the like return the new value. */
#define OS_ATOMIC_ARITHMETIC(bits, type)                                               \
    OS_ATOMIC(type, Add##bits, (type n, volatile type *p), __sync_add_and_fetch(p, n)) \
    OS_ATOMIC(type, Increment##bits, (volatile type *p), __sync_add_and_fetch(p, 1))   \
    OS_ATOMIC(type, Decrement##bits, (volatile type *p), __sync_sub_and_fetch(p, 1))
OS_ATOMIC_ARITHMETIC(32, int32_t)
OS_ATOMIC_ARITHMETIC(64, int64_t)

/* OSAtomicOr32 and the like return the new value, and OSAtomicOr32Orig the old one. */
#define OS_ATOMIC_LOGIC(name, new_value, old_value)                                                \
    OS_ATOMIC(int32_t, name##32, (uint32_t n, volatile uint32_t *p), (int32_t)new_value(p, n))     \
    OS_ATOMIC(int32_t, name##32Orig, (uint32_t n, volatile uint32_t *p), (int32_t)old_value(p, n))
OS_ATOMIC_LOGIC(Or, __sync_or_and_fetch, __sync_fetch_and_or)
OS_ATOMIC_LOGIC(And, __sync_and_and_fetch, __sync_fetch_and_and)
OS_ATOMIC_LOGIC(Xor, __sync_xor_and_fetch, __sync_fetch_and_xor)

/* OSAtomicCompareAndSwap32 and the like return whether they stored the value. */
#define OS_ATOMIC_SWAP(name, type)                                                       \
    OS_ATOMIC(bool, CompareAndSwap##name, (type expected, type value, type volatile *p), \
              __sync_bool_compare_and_swap(p, expected, value))
OS_ATOMIC_SWAP(32, int32_t)
OS_ATOMIC_SWAP(64, int64_t)
OS_ATOMIC_SWAP(Int, int)
OS_ATOMIC_SWAP(Long, long)
OS_ATOMIC_SWAP(Ptr, void *)

/* These return the bit's old value. Bit 0 is the highest bit of the first byte. */
#define OS_ATOMIC_BYTE ((volatile uint8_t *)bits + n / 8)
#define OS_ATOMIC_MASK (0x80 >> n % 8)
OS_ATOMIC(bool, TestAndSet, (uint32_t n, volatile void *bits),
          __sync_fetch_and_or(OS_ATOMIC_BYTE, OS_ATOMIC_MASK) & OS_ATOMIC_MASK)
OS_ATOMIC(bool, TestAndClear, (uint32_t n, volatile void *bits),
          __sync_fetch_and_and(OS_ATOMIC_BYTE, ~OS_ATOMIC_MASK) & OS_ATOMIC_MASK)

static __inline void OSMemoryBarrier(void) { __sync_synchronize(); }

#undef OS_ATOMIC
#undef OS_ATOMIC_ARITHMETIC
#undef OS_ATOMIC_LOGIC
#undef OS_ATOMIC_SWAP
#undef OS_ATOMIC_BYTE
#undef OS_ATOMIC_MASK

#endif

/* Conversions between byte orders. */

#ifndef OBJC_MAC_LIBKERN_OSBYTEORDER_H
#define OBJC_MAC_LIBKERN_OSBYTEORDER_H

#include <endian.h>
#include <stdint.h>

enum { OSUnknownByteOrder, OSLittleEndian, OSBigEndian };

#define OSHostByteOrder() (__BYTE_ORDER == __LITTLE_ENDIAN ? OSLittleEndian : OSBigEndian)

#define OSSwapInt16(x) __builtin_bswap16(x)
#define OSSwapConstInt16(x) __builtin_bswap16(x)
#define OSSwapInt32(x) __builtin_bswap32(x)
#define OSSwapConstInt32(x) __builtin_bswap32(x)
#define OSSwapInt64(x) __builtin_bswap64(x)
#define OSSwapConstInt64(x) __builtin_bswap64(x)

#define OS_BYTE_ORDER(Order, order, bits)                                                        \
    static __inline uint##bits##_t OSSwapHostTo##Order##Int##bits(uint##bits##_t value) {        \
        return hto##order##bits(value);                                                          \
    }                                                                                            \
    static __inline uint##bits##_t OSSwap##Order##ToHostInt##bits(uint##bits##_t value) {        \
        return order##bits##toh(value);                                                          \
    }                                                                                            \
    static __inline uint##bits##_t OSRead##Order##Int##bits(const void *base, uintptr_t at) {    \
        uint##bits##_t value;                                                                    \
        __builtin_memcpy(&value, (const char *)base + at, sizeof value);                         \
        return order##bits##toh(value);                                                          \
    }                                                                                            \
    static __inline void OSWrite##Order##Int##bits(void *base, uintptr_t at, uint##bits##_t n) { \
        n = hto##order##bits(n);                                                                 \
        __builtin_memcpy((char *)base + at, &n, sizeof n);                                       \
    }
OS_BYTE_ORDER(Big, be, 16)
OS_BYTE_ORDER(Big, be, 32)
OS_BYTE_ORDER(Big, be, 64)
OS_BYTE_ORDER(Little, le, 16)
OS_BYTE_ORDER(Little, le, 32)
OS_BYTE_ORDER(Little, le, 64)
#undef OS_BYTE_ORDER

#endif

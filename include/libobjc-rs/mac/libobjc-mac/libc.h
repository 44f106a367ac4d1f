/*
 * Functions of a Mac's C library that glibc lacks. libobjc-foundation's library defines them.
 * A program may have supplied one for itself, as a macro or as a function, and then keeps its own.
 */

#ifndef OBJC_MAC_LIBC_H
#define OBJC_MAC_LIBC_H

#include <stddef.h>
#include <sys/types.h>

/* In C, a function that is declared so may later be defined again, even as static. */
#if defined(__cplusplus) || !defined(__clang__) || defined(OBJC_MAC_DEFINES_LIBC)
#define OBJC_MAC_REPLACEABLE
#else
#define OBJC_MAC_REPLACEABLE extern __inline __attribute__((__gnu_inline__))
#endif

OBJC_BEGIN_DECLS

/* Like realloc, but frees the memory if it cannot be resized. */
#ifndef reallocf
OBJC_MAC_REPLACEABLE void *reallocf(void *memory, size_t size);
#endif

/* These always terminate `to`, which has `size` bytes, and return the length that they wanted. */
#if !__GLIBC_PREREQ(2, 38) && !defined(strlcpy)
OBJC_MAC_REPLACEABLE size_t strlcpy(char *to, const char *from, size_t size);
#endif
#if !__GLIBC_PREREQ(2, 38) && !defined(strlcat)
OBJC_MAC_REPLACEABLE size_t strlcat(char *to, const char *from, size_t size);
#endif

/* Returns 1 on the process's first thread, and 0 on any other. */
#ifndef pthread_main_np
OBJC_MAC_REPLACEABLE int pthread_main_np(void);
#endif
/* Gives the kernel's number for a thread, or for the caller if `thread` is 0. Returns an errno. */
#ifndef pthread_threadid_np
OBJC_MAC_REPLACEABLE int pthread_threadid_np(pthread_t thread, uint64_t *number);
#endif
/* The highest address of a thread's stack, and its size. */
OBJC_MAC_REPLACEABLE void *pthread_get_stackaddr_np(pthread_t thread);
OBJC_MAC_REPLACEABLE size_t pthread_get_stacksize_np(pthread_t thread);

#ifdef __BLOCKS__
typedef int (^objc_mac_comparator)(const void *, const void *);

/* Like qsort and bsearch, with a block as the comparator. */
OBJC_MAC_REPLACEABLE void qsort_b(void *items, size_t count, size_t size,
                                  objc_mac_comparator compare);
OBJC_MAC_REPLACEABLE void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                                     objc_mac_comparator compare);

/* These return 0, or -1 with errno set. mergesort_b keeps equal items in their order. */
OBJC_MAC_REPLACEABLE int heapsort_b(void *items, size_t count, size_t size,
                                    objc_mac_comparator compare);
OBJC_MAC_REPLACEABLE int mergesort_b(void *items, size_t count, size_t size,
                                     objc_mac_comparator compare);

/* Like atexit, with a block. */
OBJC_MAC_REPLACEABLE int atexit_b(void (^block)(void));
#endif

OBJC_END_DECLS

/* A Mac's pthread_t is a pointer, so its source passes NULL. */
#if defined(__clang__) && !defined(__cplusplus) && !defined(pthread_threadid_np) && \
    !defined(OBJC_MAC_DEFINES_LIBC)
static __inline __attribute__((__overloadable__)) int pthread_threadid_np(void *null, uint64_t *number)
    __attribute__((__enable_if__(!null, ""))) {
    return pthread_threadid_np((pthread_t)null, number);
}
#endif

/* A Mac's pthread_setname_np names the calling thread. glibc's, which takes a thread, remains. */
#if defined(__clang__) && !defined(pthread_setname_np)
OBJC_EXTERN int objc_mac_name_thread(const char *name);
static __inline __attribute__((__overloadable__)) int pthread_setname_np(const char *name) {
    return objc_mac_name_thread(name);
}
#endif

#endif

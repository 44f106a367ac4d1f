/* Functions of a Mac's C library that glibc lacks. libobjc-foundation's library defines them. */

#ifndef OBJC_MAC_LIBC_H
#define OBJC_MAC_LIBC_H

#include <stddef.h>
#include <sys/types.h>

OBJC_BEGIN_DECLS

/* Like realloc, but frees the memory if it cannot be resized. */
void *reallocf(void *memory, size_t size);

#if !__GLIBC_PREREQ(2, 38)
/* These always terminate `to`, which has `size` bytes, and return the length that they wanted. */
size_t strlcpy(char *to, const char *from, size_t size);
size_t strlcat(char *to, const char *from, size_t size);
#endif

/* Returns 1 on the process's first thread, and 0 on any other. */
int pthread_main_np(void);
/* The highest address of a thread's stack, and its size. */
void *pthread_get_stackaddr_np(pthread_t thread);
size_t pthread_get_stacksize_np(pthread_t thread);

#ifdef __BLOCKS__
typedef int (^objc_mac_comparator)(const void *, const void *);

/* Like qsort and bsearch, with a block as the comparator. */
void qsort_b(void *items, size_t count, size_t size, objc_mac_comparator compare);
void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                objc_mac_comparator compare);

/* These return 0, or -1 with errno set. mergesort_b keeps equal items in their order. */
int heapsort_b(void *items, size_t count, size_t size, objc_mac_comparator compare);
int mergesort_b(void *items, size_t count, size_t size, objc_mac_comparator compare);
#endif

OBJC_END_DECLS

#endif

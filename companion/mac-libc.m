/* Functions of a Mac's C library that glibc lacks. libobjc-mac/libc.h declares them. */

#define OBJC_MAC_DEFINES_LIBC

#include <errno.h>
#include <objc/blocks_runtime.h>
#include <objc/objc.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

void *reallocf(void *memory, size_t size) {
    /* Given a size of 0, glibc's realloc would free the memory, where a Mac's returns some. */
    void *resized = realloc(memory, size ? size : 1);
    if (!resized) free(memory);
    return resized;
}

#if !__GLIBC_PREREQ(2, 38)
size_t strlcpy(char *to, const char *from, size_t size) {
    size_t length = strlen(from);
    if (size > 0) *(char *)mempcpy(to, from, length < size ? length : size - 1) = 0;
    return length;
}

size_t strlcat(char *to, const char *from, size_t size) {
    size_t length = strnlen(to, size);
    return length + strlcpy(to + length, from, size - length);
}
#endif

int pthread_main_np(void) { return gettid() == getpid(); }

int pthread_threadid_np(pthread_t thread, uint64_t *number) {
    /* Linux makes the name of a thread's clock from the thread's number, above three other bits. */
    clockid_t clock;
    int error = number ? pthread_getcpuclockid(thread ?: pthread_self(), &clock) : EINVAL;
    if (!error) *number = (uint64_t)~(clock >> 3);
    return error;
}

/* Unlike glibc's pthread_setname_np, this cuts a long name short. */
int objc_mac_name_thread(const char *name) { return prctl(PR_SET_NAME, name) == 0 ? 0 : errno; }

static void call_at_exit(int status, void *block) { ((void (^)(void))block)(); }

int atexit_b(void (^block)(void)) { return on_exit(call_at_exit, Block_copy(block)); }

struct stack {
    void *lowest;
    size_t size;
};

/* The stack is empty if glibc cannot tell where it is. */
static struct stack stack_of(pthread_t thread) {
    /* glibc reads /proc to find the first thread's stack, so each thread keeps its own answer. */
    static _Thread_local struct stack own;
    struct stack other = {NULL, 0}, *stack = pthread_equal(thread, pthread_self()) ? &own : &other;
    pthread_attr_t attributes;
    if (!stack->lowest && pthread_getattr_np(thread, &attributes) == 0) {
        pthread_attr_getstack(&attributes, &stack->lowest, &stack->size);
        pthread_attr_destroy(&attributes);
    }
    return *stack;
}

void *pthread_get_stackaddr_np(pthread_t thread) {
    struct stack stack = stack_of(thread);
    return (char *)stack.lowest + stack.size;
}

size_t pthread_get_stacksize_np(pthread_t thread) { return stack_of(thread).size; }

static int call_comparator(const void *first, const void *second, void *block) {
    return ((objc_mac_comparator)block)(first, second);
}

void qsort_b(void *items, size_t count, size_t size, objc_mac_comparator compare) {
    qsort_r(items, count, size, call_comparator, (void *)compare);
}

int heapsort_b(void *items, size_t count, size_t size, objc_mac_comparator compare) {
    if (size == 0) return errno = EINVAL, -1;
    qsort_b(items, count, size, compare);
    return 0;
}

/* qsort need not be stable, so this sorts the addresses of a copy, and those break ties. */
int mergesort_b(void *items, size_t count, size_t size, objc_mac_comparator compare) {
    if (size == 0) return errno = EINVAL, -1;
    if (count < 2) return 0;
    char *copy = reallocarray(NULL, count, size);
    char **order = copy ? reallocarray(NULL, count, sizeof *order) : NULL;
    if (!order) return free(copy), -1;

    memcpy(copy, items, count * size);
    for (size_t i = 0; i < count; i++) order[i] = copy + i * size;
    qsort_b(order, count, sizeof *order, ^(const void *first, const void *second) {
        const char *a = *(char *const *)first, *b = *(char *const *)second;
        return compare(a, b) ?: (a > b) - (a < b);
    });
    for (size_t i = 0; i < count; i++) memcpy((char *)items + i * size, order[i], size);
    free(order);
    free(copy);
    return 0;
}

struct search {
    const void *key;
    objc_mac_comparator compare;
};

static int compare_with_key(const void *search, const void *item) {
    const struct search *wanted = search;
    return wanted->compare(wanted->key, item);
}

void *bsearch_b(const void *key, const void *items, size_t count, size_t size,
                objc_mac_comparator compare) {
    return bsearch(&(struct search){key, compare}, items, count, size, compare_with_key);
}

// Assertions and helpers for tests in C, C++ and Objective-C, with or without ARC.
// The first check that fails prints its place and ends the program with status 1.

#ifndef CHECK_H
#define CHECK_H

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <regex.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The ABI being compiled for. ABI_GNUSTEP is 19, 20 or 22. In a plain C test all are 0.
// ABI_FOUNDATION is 1 in a test that is built with libobjc-foundation's flags.
#ifndef ABI_FOUNDATION
#define ABI_FOUNDATION 0
#endif
#ifndef ABI_APPLE
#define ABI_APPLE 0
#endif
#ifndef ABI_GCC
#define ABI_GCC 0
#endif
#ifndef ABI_GNUSTEP
#define ABI_GNUSTEP 0
#endif

// CHECK_EQ compares selectors by address, which is what some tests are about.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wcast-of-sel-type"
#endif

// For what differs with the size of a word, such as the offsets in a method's type encoding.
#if __SIZEOF_POINTER__ == 8
#define IF_64_BITS(wide, narrow) wide
#else
#define IF_64_BITS(wide, narrow) narrow
#endif

#define UNUSED __attribute__((unused))
#define ROOT_CLASS __attribute__((objc_root_class))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// ---- Calling through other function types

typedef void (*any_function)(void);

// Hides the function's declared type, or gcc would warn at the call.
static inline any_function untyped_function(any_function function) {
    return function;
}

// CAST(int (*)(id, SEL, int), objc_msgSend)(object, selector, 1)
#define CAST(type, function) ((type)untyped_function((any_function)(function)))
#define AS_IMP(function) CAST(IMP, function)

// ---- Checks

__attribute__((noreturn, format(printf, 3, 4))) static inline void
check_failed(const char *file, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fprintf(stderr, "%s:%d: ", file, line);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    _exit(1);
}

static inline void check_words(const char *file, int line, const char *text, intptr_t actual,
                               intptr_t expected) {
    if (actual != expected) {
        check_failed(file, line, "%s is %jd (%#jx), expected %jd (%#jx)", text, (intmax_t)actual,
                     (uintmax_t)(uintptr_t)actual, (intmax_t)expected,
                     (uintmax_t)(uintptr_t)expected);
    }
}

static inline void check_strings(const char *file, int line, const char *text, const char *actual,
                                 const char *expected) {
    if (actual && expected ? strcmp(actual, expected) != 0 : actual != expected) {
        check_failed(file, line, "%s is \"%s\", expected \"%s\"", text, actual ? actual : "(null)",
                     expected ? expected : "(null)");
    }
}

static inline void check_matches(const char *file, int line, const char *text,
                                 const char *pattern) {
    regex_t regex;
    if (regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) != 0) {
        check_failed(file, line, "/%s/ is not a regular expression", pattern);
    }
    if (!text || regexec(&regex, text, 0, NULL, 0) != 0) {
        check_failed(file, line, "/%s/ does not match \"%s\"", pattern, text ? text : "(null)");
    }
    regfree(&regex);
}

#define FAIL(...) check_failed(__FILE__, __LINE__, __VA_ARGS__)

#define CHECK(...) ((__VA_ARGS__) ? (void)0 : FAIL("%s is false", #__VA_ARGS__))

// For pointers, and integers no wider than one. Compare other values with CHECK.
#define CHECK_EQ(actual, expected) \
    check_words(__FILE__, __LINE__, #actual, (intptr_t)(actual), (intptr_t)(expected))

// Either string may be null.
#define CHECK_STR(actual, expected) check_strings(__FILE__, __LINE__, #actual, actual, expected)

// The pattern is a POSIX extended regular expression, found anywhere in the text.
#define CHECK_MATCHES(text, pattern) check_matches(__FILE__, __LINE__, text, pattern)

__attribute__((noreturn)) static inline void skip_test(const char *reason) {
    puts(reason);
    exit(77);
}

// ---- Order of events

// Weak, so that a test and its companions and plug-ins share one list.
__attribute__((weak)) char noted_events[4096];

// Appends a word to the list of events. Not for use by two threads at once.
__attribute__((format(printf, 1, 2))) static inline void note(const char *format, ...) {
    size_t used = strlen(noted_events);
    CHECK(used + 2 < sizeof noted_events);
    if (used > 0) {
        noted_events[used++] = ' ';
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(noted_events + used, sizeof noted_events - used, format, arguments);
    va_end(arguments);
}

// Compares the words noted so far, joined by spaces, and forgets them.
#define CHECK_NOTES(expected) (CHECK_STR(noted_events, expected), (void)(noted_events[0] = '\0'))

// ---- Code that must abort

struct child {
    pid_t pid;
    int stderr_reader;
};

static inline struct child child_start(void) {
    int ends[2];
    CHECK(pipe(ends) == 0);
    fflush(NULL);
    struct child child = {fork(), ends[0]};
    CHECK(child.pid >= 0);
    if (child.pid == 0) {
        dup2(ends[1], STDERR_FILENO);
    }
    close(ends[1]);
    return child;
}

static inline void child_expect_abort(const char *file, int line, struct child child,
                                      const char *pattern) {
    char text[16384];
    FILE *stream = fdopen(child.stderr_reader, "r");
    CHECK(stream);
    text[fread(text, 1, sizeof text - 1, stream)] = '\0';
    while (fgetc(stream) != EOF) {
        // The child must not block on a full pipe.
    }
    fclose(stream);

    int status;
    CHECK(waitpid(child.pid, &status, 0) == child.pid);
    if (!WIFSIGNALED(status) || WTERMSIG(status) != SIGABRT) {
        check_failed(file, line, "expected an abort, got wait status %#x and \"%s\"", status, text);
    }
    check_matches(file, line, text, pattern);
}

// Runs the statements in a forked child, which must print a match of the pattern and abort.
#define CHECK_ABORTS(pattern, ...)                                 \
    do {                                                           \
        struct child aborting = child_start();                     \
        if (aborting.pid == 0) {                                   \
            __VA_ARGS__;                                           \
            _exit(0);                                              \
        }                                                          \
        child_expect_abort(__FILE__, __LINE__, aborting, pattern); \
    } while (0)

// The start of the runtime's fatal line: CHECK_ABORTS(FATAL "Widget", ...).
#define FATAL "objc\\[[0-9]+\\]: .*"

// ---- Threads

static inline pthread_t start_thread(void *(*body)(void *), void *argument) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, body, argument) == 0);
    return thread;
}

static inline void *join_thread(pthread_t thread) {
    void *result;
    CHECK(pthread_join(thread, &result) == 0);
    return result;
}

struct worker {
    pthread_t thread;
    pthread_barrier_t *start;
    void (*body)(int index);
    int index;
};

static inline void *worker_main(void *argument) {
    struct worker *worker = (struct worker *)argument;
    pthread_barrier_wait(worker->start);
    worker->body(worker->index);
    return NULL;
}

// Runs body(0) to body(count - 1) on threads that start together, and waits for them all.
static inline void run_threads(int count, void (*body)(int index)) {
    struct worker *workers = (struct worker *)calloc(count, sizeof *workers);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, count);
    for (int i = 0; i < count; i++) {
        workers[i].start = &start;
        workers[i].body = body;
        workers[i].index = i;
        workers[i].thread = start_thread(worker_main, &workers[i]);
    }
    for (int i = 0; i < count; i++) {
        join_thread(workers[i].thread);
    }
    pthread_barrier_destroy(&start);
    free(workers);
}

// A flag is an int that starts at 0. The runner's time limit ends a wait that never would.
static inline void set_flag(int *flag) {
    __atomic_store_n(flag, 1, __ATOMIC_RELEASE);
}

static inline int flag_is_set(int *flag) {
    return __atomic_load_n(flag, __ATOMIC_ACQUIRE);
}

static inline void await_flag(int *flag) {
    while (!flag_is_set(flag)) {
        usleep(100);
    }
}

// Adds one atomically and returns the new value.
static inline int increment(int *counter) {
    return __atomic_add_fetch(counter, 1, __ATOMIC_SEQ_CST);
}

// A number of rounds, cut down under valgrind, under emulation and on the debug library.
static inline int scaled(int rounds) {
    return getenv("TEST_SLOW") ? rounds / 20 + 1 : rounds;
}

// ---- Plug-ins

// Loads what the directive "plugin: NAME.m" built.
static inline void *open_plugin(const char *name) {
    const char *folder = getenv("TEST_PLUGINS");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.so", folder ? folder : ".", name);
    void *plugin = dlopen(path, RTLD_NOW);
    if (!plugin) {
        FAIL("%s", dlerror());
    }
    return plugin;
}

#endif

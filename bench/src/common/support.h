// Checks, clocks and names: what the benchmarks share that is not Objective-C.
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <time.h>

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition))

__attribute__((noreturn, cold)) void check_failed(const char *file, int line, const char *what);

double nanoseconds(clockid_t clock);

// glibc and some runtimes skip atomic instructions until a process has had a second thread.
void become_multithreaded(void);

// Parses a positive count from the command line.
long parse_count(const char *text);

typedef struct {
    char text[32];
} Name;

// Distinct names, made ahead so that formatting them is not timed. The caller frees the array.
Name *make_names(const char *prefix, long count);

#endif

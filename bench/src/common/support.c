#include "support.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

void check_failed(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: check failed: %s\n", file, line, what);
    exit(EXIT_FAILURE);
}

double nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void *do_nothing(void *argument) {
    return argument;
}

void become_multithreaded(void) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, do_nothing, NULL) == 0);
    CHECK(pthread_join(thread, NULL) == 0);
}

long parse_count(const char *text) {
    char *end;
    long count = strtol(text, &end, 10);
    if (*end != '\0' || count <= 0) {
        fprintf(stderr, "not a positive count: %s\n", text);
        exit(2);
    }
    return count;
}

Name *make_names(const char *prefix, long count) {
    Name *names = calloc((size_t)count, sizeof *names);
    CHECK(names != NULL);
    for (long i = 0; i < count; i++) {
        snprintf(names[i].text, sizeof names[i].text, "%s%07ld", prefix, i);
    }
    return names;
}

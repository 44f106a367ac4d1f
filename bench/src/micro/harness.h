// How a micro case presents itself to the harness.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <stdbool.h>

typedef struct Case {
    const char *name;
    // Runs `count` iterations and checks their result.
    void (*run)(long count);
    // Optional and untimed; runs once.
    void (*prepare)(void);
    // Operations in one iteration, if more than one.
    long operations;
    // For a case that cannot undo its work: the size of the only batch a process times.
    long single_batch;
    // Runs on two threads at once.
    bool paired;
    struct Case *next;
} Case;

void register_case(Case *entry);

// CASE(identifier, "name", .run = function, ...)
#define CASE(identifier, ...)                                                                      \
    __attribute__((constructor)) static void register_##identifier(void) {                         \
        static Case entry = {.name = __VA_ARGS__};                                                 \
        register_case(&entry);                                                                     \
    }

#endif

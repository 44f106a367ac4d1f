// Times one case, or runs several for a fixed count under a profiler.
#define _GNU_SOURCE
#include "harness.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support.h"

// A batch is far shorter than a time slice, so on a busy machine some still run undisturbed.
static const double BATCH_NS = 200e3;
static const double BUDGET_NS = 10e6;
// Two threads must both hold a CPU for a batch to be undisturbed, which is rarer.
static const double PAIRED_BUDGET_NS = 80e6;
enum { LEAST_BATCHES = 10, COUNTED_OPERATIONS = 1000 };

static Case *cases;
static Case **cases_end = &cases;

void register_case(Case *entry) {
    *cases_end = entry;
    cases_end = &entry->next;
}

static cpu_set_t allowed_cpus;

// Pins this thread to the n-th allowed CPU, counting round.
static void pin(long n) {
    n %= CPU_COUNT(&allowed_cpus);
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &allowed_cpus) && n-- == 0) {
            cpu_set_t one;
            CPU_ZERO(&one);
            CPU_SET(cpu, &one);
            CHECK(sched_setaffinity(0, sizeof one, &one) == 0);
            return;
        }
    }
}

// The second thread of a paired case. It spins between batches, as waking takes too long.
static struct {
    const Case *entry;
    long cpu;
    pthread_t thread;
    // The count of the batch in hand, 0 when there is none, or -1 to stop.
    atomic_long order;
} partner;

static void *partner_main(void *unused) {
    pin(partner.cpu);
    for (long count; (count = atomic_load(&partner.order)) >= 0;) {
        if (count > 0) {
            partner.entry->run(count);
            atomic_store(&partner.order, 0);
        }
    }
    return unused;
}

// Wall time until both threads are done, so running them one after the other gains nothing.
static double time_batch(const Case *entry, long count) {
    double start = nanoseconds(CLOCK_MONOTONIC);
    if (entry->paired) {
        atomic_store(&partner.order, count);
    }
    entry->run(count);
    while (entry->paired && atomic_load(&partner.order) != 0) {
    }
    return nanoseconds(CLOCK_MONOTONIC) - start;
}

// Sizes a batch on one thread, where a descheduled partner cannot make it look long.
static long calibrate(const Case *entry) {
    Case alone = *entry;
    alone.paired = false;
    for (long count = 1;; count *= 2) {
        double best = INFINITY;
        for (int attempt = 0; attempt < 3; attempt++) {
            best = fmin(best, time_batch(&alone, count));
        }
        if (best >= BATCH_NS / 2) {
            return (long)ceil((double)count * BATCH_NS / best);
        }
    }
}

static double best_iteration_time(const Case *entry) {
    if (entry->single_batch) {
        // Too long to escape preemption, so count only the time on the CPU.
        double start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        entry->run(entry->single_batch);
        return (nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start) / (double)entry->single_batch;
    }
    long count = calibrate(entry);
    double end = nanoseconds(CLOCK_MONOTONIC) + (entry->paired ? PAIRED_BUDGET_NS : BUDGET_NS);
    double best = INFINITY;
    for (int batch = 0; batch < LEAST_BATCHES || nanoseconds(CLOCK_MONOTONIC) < end; batch++) {
        best = fmin(best, time_batch(entry, count));
    }
    return best / (double)count;
}

// Prints nanoseconds an operation. Each round takes the next CPU.
static void time_case(const Case *entry, long round) {
    CHECK(sched_getaffinity(0, sizeof allowed_cpus, &allowed_cpus) == 0);
    pin(round);
    if (entry->paired) {
        CHECK(CPU_COUNT(&allowed_cpus) >= 2);
        partner.entry = entry;
        partner.cpu = round + 1;
        CHECK(pthread_create(&partner.thread, NULL, partner_main, NULL) == 0);
    }
    printf("%.4f\n", best_iteration_time(entry) / (double)entry->operations);
    if (entry->paired) {
        atomic_store(&partner.order, -1);
        CHECK(pthread_join(partner.thread, NULL) == 0);
    }
}

// A frame that encloses just the iterations, for callgrind's --toggle-collect=counted_run.
__attribute__((noinline)) void counted_run(const Case *entry, long count) {
    entry->run(count);
    __asm__ volatile("" ::: "memory");
}

// Prints the case's name, its process and how many operations it counted.
static void count_case(const Case *entry) {
    long count = entry->single_batch;
    if (!count) {
        count = (COUNTED_OPERATIONS + entry->operations - 1) / entry->operations;
        entry->run(count);
    }
    counted_run(entry, count);
    printf("%s %d %ld\n", entry->name, getpid(), count * entry->operations);
}

static const Case *prepared_case(const char *name, bool is_alone) {
    Case *entry = cases;
    while (entry && strcmp(entry->name, name) != 0) {
        entry = entry->next;
    }
    if (!entry) {
        fprintf(stderr, "no case named %s\n", name);
        exit(2);
    }
    if (!is_alone) {
        become_multithreaded();
    }
    if (entry->operations == 0) {
        entry->operations = 1;
    }
    if (entry->prepare) {
        entry->prepare();
    }
    return entry;
}

int main(int argc, char **argv) {
    bool is_alone = argc > 1 && strcmp(argv[1], "--alone") == 0;
    char **words = argv + 1 + is_alone;
    const char *mode = *words ? *words++ : "";

    if (strcmp(mode, "--list") == 0) {
        for (const Case *entry = cases; entry; entry = entry->next) {
            puts(entry->name);
        }
    } else if (strcmp(mode, "--time") == 0 && *words) {
        time_case(prepared_case(words[0], is_alone), words[1] ? parse_count(words[1]) : 1);
    } else if (strcmp(mode, "--count") == 0) {
        // A child for each case spares the profiler a start of its own for each.
        for (int status; *words; words++) {
            if (fork() == 0) {
                count_case(prepared_case(*words, is_alone));
                return 0;
            }
            CHECK(wait(&status) > 0 && status == 0);
        }
    } else {
        fprintf(stderr,
                "usage: %s [--alone] MODE        --alone: never start a second thread\n"
                "  --list                name the cases\n"
                "  --time CASE [ROUND]   print the nanoseconds of one operation\n"
                "  --count CASE...       run each for a fixed count, for a profiler\n",
                argv[0]);
        return 2;
    }
    return 0;
}

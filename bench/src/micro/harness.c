// Runs one micro case: timed, or for a fixed count under a profiler.
#define _GNU_SOURCE
#include "harness.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "support.h"

// A batch is far shorter than a time slice, so on a busy machine some still run undisturbed.
static const double BATCH_NS = 200e3;
static const double BUDGET_NS = 10e6;
// Two threads must both hold a CPU for a batch to be undisturbed, which is rarer.
static const double PAIRED_BUDGET_NS = 80e6;
enum { LEAST_BATCHES = 10 };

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

static long counted_iterations;

// A frame that encloses just the iterations, for callgrind's --toggle-collect=counted_run.
__attribute__((noinline)) void *counted_run(void *entry) {
    ((const Case *)entry)->run(counted_iterations);
    __asm__ volatile("" ::: "memory");
    return NULL;
}

static void count_case(Case *entry, long count) {
    counted_iterations = count;
    if (entry->paired) {
        CHECK(pthread_create(&partner.thread, NULL, counted_run, entry) == 0);
    }
    counted_run(entry);
    if (entry->paired) {
        CHECK(pthread_join(partner.thread, NULL) == 0);
    }
    Dl_info runtime;
    CHECK(dladdr(dlsym(RTLD_DEFAULT, "objc_getClass"), &runtime) != 0);
    printf("%s: %ld operations on %s\n", entry->name,
           count * entry->operations * (entry->paired ? 2 : 1), runtime.dli_fname);
}

static int usage(const char *program) {
    fprintf(stderr,
            "usage: %s --list              name the cases\n"
            "       %s CASE COUNT          run COUNT iterations, untimed\n"
            "       %s CASE --time [ROUND] print nanoseconds an operation\n",
            program, program, program);
    return 2;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        for (const Case *entry = cases; entry; entry = entry->next) {
            puts(entry->name);
        }
        return 0;
    }
    if (argc < 3) {
        return usage(argv[0]);
    }
    Case *entry = cases;
    while (entry && strcmp(entry->name, argv[1]) != 0) {
        entry = entry->next;
    }
    if (!entry) {
        fprintf(stderr, "no case named %s\n", argv[1]);
        return usage(argv[0]);
    }

    become_multithreaded();
    if (entry->operations == 0) {
        entry->operations = 1;
    }
    if (entry->prepare) {
        entry->prepare();
    }
    if (strcmp(argv[2], "--time") == 0) {
        time_case(entry, argc > 3 ? parse_count(argv[3]) : 1);
    } else {
        count_case(entry, parse_count(argv[2]));
    }
    return 0;
}

// Threads share Foundation's objects through strong and weak variables, at random, against a model.
// Every object is freed exactly once, a weak load gives a live object or nil, it never gives nil
// while its thread owns the object, and nil stays nil. An argument gives the seconds to run for.
//
// abi: foundation
// flags: -fno-objc-arc

#include <time.h>

#import "parts/own-counts.h"

enum { THREADS = 4, SHARED = 8, OWN = 4 };

// Any thread may take one of these references, and load or store one of these weak variables.
static id shared_strong[SHARED], shared_weak[SHARED];
static time_t deadline;
static long operations;

// One thread's variables, and what it knows of each weak one.
struct Model {
    id strong[OWN];
    id weak[OWN];
    id stored[OWN];
    BOOL hasBeenNil[OWN];
};

static id exchange(id *variable, id object) {
    return __atomic_exchange_n((void **)variable, (void *)object, __ATOMIC_ACQ_REL);
}

static void replace(id *variable, id object) {
    id old = *variable;
    *variable = object;
    [old release];
}

static void check_own_weak(struct Model *model, int index) {
    id loaded = objc_loadWeakRetained(&model->weak[index]);
    [loaded checkAlive];
    if (loaded) {
        CHECK(loaded == model->stored[index] && !model->hasBeenNil[index]);
    } else {
        model->hasBeenNil[index] = YES;
    }
    [loaded release];
}

static void step(struct Model *model, unsigned *seed) {
    int own = rand_r(seed) % OWN, shared = rand_r(seed) % SHARED;
    id *strong = &model->strong[own];
    switch (rand_r(seed) % 9) {
    case 0:
        replace(strong, [kind_of_count(rand_r(seed)) new]);
        break;
    case 1:
        replace(strong, nil);
        break;
    case 2:
        [exchange(&shared_strong[shared], [*strong retain]) release];
        break;
    case 3:
        objc_release(exchange(&shared_strong[shared], nil));
        break;
    case 4:
        objc_storeWeak(&shared_weak[shared], *strong);
        break;
    case 5:
        replace(strong, objc_loadWeakRetained(&shared_weak[shared]));
        [*strong checkAlive];
        break;
    case 6:
        objc_storeWeak(&model->weak[own], *strong);
        model->stored[own] = *strong;
        model->hasBeenNil[own] = NO;
        check_own_weak(model, own);
        CHECK(!*strong || !model->hasBeenNil[own]);
        break;
    case 7:
        @autoreleasepool {
            [objc_loadWeak(&shared_weak[shared]) checkAlive];
        }
        break;
    default:
        check_own_weak(model, own);
    }
}

static void run(int thread) {
    struct Model model = {0};
    unsigned seed = thread + 1;
    int batch = scaled(100000);
    do {
        for (int i = 0; i < batch; i++) {
            step(&model, &seed);
        }
        __atomic_fetch_add(&operations, batch, __ATOMIC_RELAXED);
    } while (time(NULL) < deadline);
    for (int i = 0; i < OWN; i++) {
        [model.strong[i] release];
        objc_destroyWeak(&model.weak[i]);
    }
}

int main(int argc, char **argv) {
    deadline = argc > 1 ? time(NULL) + atoi(argv[1]) : 0;
    @autoreleasepool {
        [NSThread currentThread];
    }
    run_threads(THREADS, run);
    for (int i = 0; i < SHARED; i++) {
        [shared_strong[i] release];
    }
    for (int i = 0; i < SHARED; i++) {
        CHECK_EQ(shared_weak[i], nil);
    }
    CHECK_EQ(births, deaths);
    printf("%ld operations, and %u objects each freed once\n", operations, births);
}

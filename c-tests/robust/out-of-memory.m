// When memory runs out, a call reports failure or the runtime prints its fatal line.
//
// flags: -fblocks
// valgrind: no (it needs address space of its own)

#include <Block.h>
#include <objc/objc-arc.h>
#include <objc/objc-sync.h>
#include <sys/resource.h>

#include "TestRoot.h"
#include "outcome.h"

// Far more than fits in whatever the runtime has set aside beforehand.
enum { ATTEMPTS = 1000000 };

static id objects[20000];
static id references[ATTEMPTS];

static void forbid_new_mappings(void) {
    struct rlimit limit = {0, 0};
    CHECK_EQ(setrlimit(RLIMIT_AS, &limit), 0);
}

static void exhaust_memory(void) {
    forbid_new_mappings();
    for (size_t size = 1 << 16; size > 0; size /= 2) {
        for (void *volatile block = malloc(size); block; block = malloc(size)) {
            // Each block is leaked on purpose.
        }
    }
}

// Under an emulator the limit is accepted and ignored.
static BOOL limit_takes_effect(void) {
    pid_t child = fork();
    if (child == 0) {
        forbid_new_mappings();
        void *volatile block = malloc(1 << 26);
        _exit(block != NULL);
    }
    int status;
    CHECK_EQ(waitpid(child, &status, 0), child);
    return status == 0;
}

static const char *name_for(int i) {
    static char name[32];
    snprintf(name, sizeof name, "name%d", i);
    return name;
}

// Each of these returns whether it was carried out.

static BOOL create_instance(UNUSED int i) {
    return [TestRoot new] != nil;
}

static BOOL register_selector(int i) {
    return sel_registerName(name_for(i)) != NULL;
}

static BOOL define_class(int i) {
    Class cls = objc_allocateClassPair([TestRoot class], name_for(i), 0);
    if (cls) {
        objc_registerClassPair(cls);
        CHECK_EQ([cls class], cls);
    }
    return cls != Nil;
}

static BOOL autorelease(int i) {
    return objc_retainAutorelease(objects[i % 2]) != nil;
}

static BOOL refer_weakly(int i) {
    return objc_initWeak(&references[i], objects[0]) != nil;
}

static BOOL associate(int i) {
    objc_setAssociatedObject(objects[0], &references[i], objects[1], OBJC_ASSOCIATION_ASSIGN);
    CHECK_EQ(objc_getAssociatedObject(objects[0], &references[i]), objects[1]);
    return YES;
}

static BOOL lock(int i) {
    CHECK((size_t)i < COUNT_OF(objects));
    return objc_sync_enter(objects[i]) == OBJC_SYNC_SUCCESS;
}

static BOOL copy_block(int i) {
    __block int shared = i;
    return NULL != Block_copy(^{
        return shared++;
    });
}

static BOOL make_block_imp(UNUSED int i) {
    return NULL != imp_implementationWithBlock(^(id self) {
        return self;
    });
}

static BOOL (*operation)(int);

static void repeat_until_it_fails(void) {
    exhaust_memory();
    for (int i = 0; operation(i); i++) {
        CHECK(i + 1 < ATTEMPTS);
    }
}

#define CHECK_FAILS_CLEANLY(function) \
    (operation = function, CHECK(finishes_or_refuses(#function, repeat_until_it_fails)))

static void impossible_instance(void) {
    CHECK_EQ(class_createInstance([TestRoot class], SIZE_MAX - 4096), nil);
}

static void instance_size_that_wraps(void) {
    CHECK_EQ(class_createInstance([TestRoot class], SIZE_MAX - 4), nil);
}

static void class_size_that_wraps(void) {
    CHECK_EQ(objc_allocateClassPair([TestRoot class], "Huge", SIZE_MAX - 4), Nil);
}

int main(void) {
    CHECK_FINISHES_OR_REFUSES(impossible_instance);
    CHECK_FINISHES_OR_REFUSES(instance_size_that_wraps);
    CHECK_FINISHES_OR_REFUSES(class_size_that_wraps);

    if (!limit_takes_effect()) {
        skip_test("RLIMIT_AS has no effect here");
    }
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        objects[i] = [TestRoot new];
    }
    objc_autoreleasePoolPush();
    CHECK_FAILS_CLEANLY(create_instance);
    CHECK_FAILS_CLEANLY(register_selector);
    CHECK_FAILS_CLEANLY(define_class);
    CHECK_FAILS_CLEANLY(autorelease);
    CHECK_FAILS_CLEANLY(refer_weakly);
    CHECK_FAILS_CLEANLY(associate);
    CHECK_FAILS_CLEANLY(lock);
    CHECK_FAILS_CLEANLY(copy_block);
    CHECK_FAILS_CLEANLY(make_block_imp);
}

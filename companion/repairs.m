// Repairs three faults of Foundation's that ordinary Mac source meets, and that give no message.

#import "companion.h"

// ---- gnustep-base 1.28 copies only the first word of a range, point, size or rectangle

static void get_value(NSValue *self, SEL _cmd, void *buffer) {
    if (!buffer) {
        [NSException raise:NSInvalidArgumentException format:@"-getValue: needs a buffer"];
    }
    NSUInteger size;
    NSGetSizeAndAlignment([self objCType], &size, NULL);
    Ivar data = class_getInstanceVariable(object_getClass(self), "data");
    memcpy(buffer, (char *)self + ivar_getOffset(data), size);
}

static void repair_get_value(const char *className) {
    Class cls = objc_lookUpClass(className);
    IMP unused;
    if (class_getInstanceVariable(cls, "data")) {
        wrap_method(cls, @selector(getValue:), get_value, &unused);
    }
}

// ---- An ordered set releases an object, and then asks it for its hash

static void (*original_remove)(id, SEL, NSUInteger);

static void remove_at_index(NSOrderedSet *self, SEL _cmd, NSUInteger index) {
    id object = [[self objectAtIndex:index] retain];
    original_remove(self, _cmd, index);
    [object release];
}

// ---- The main operation queue is an ordinary one, with a pool of threads

static void (*original_initialize)(Class, SEL), (*original_start)(id, SEL);

static void initialize_queues(Class self, SEL _cmd) {
    original_initialize(self, _cmd);
    [[self mainQueue] setMaxConcurrentOperationCount:1];
}

// The queue's one thread hands each operation to the main thread, and waits for it.
static void start_operation(NSOperation *self, SEL _cmd) {
    if ([NSThread isMainThread] || [NSOperationQueue currentQueue] != [NSOperationQueue mainQueue]) {
        return original_start(self, _cmd);
    }
    id work = [^{
        original_start(self, _cmd);
    } copy];
    [work performSelectorOnMainThread:@selector(invoke)
                           withObject:nil
                        waitUntilDone:YES
                                modes:common_run_loop_modes()];
    [work release];
}

AT_START(repair_foundation) {
    repair_get_value("GSRangeValue");
    repair_get_value("GSPointValue");
    repair_get_value("GSSizeValue");
    repair_get_value("GSRectValue");

    wrap_method(objc_getRequiredClass("GSMutableOrderedSet"), @selector(removeObjectAtIndex:),
                remove_at_index, &original_remove);

    wrap_method(objc_getMetaClass("NSOperationQueue"), @selector(initialize), initialize_queues,
                &original_initialize);
    wrap_method(objc_getRequiredClass("NSOperation"), @selector(start), start_operation,
                &original_start);
}

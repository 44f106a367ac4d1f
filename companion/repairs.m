// Repairs faults of Foundation's that ordinary Mac source meets, and that give no message.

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

static void (*original_initialize)(Class, SEL), (*original_add)(id, SEL, id);
static void (*original_add_many)(id, SEL, id, BOOL);

static void initialize_queues(Class self, SEL _cmd) {
    original_initialize(self, _cmd);
    [[self mainQueue] setMaxConcurrentOperationCount:1];
}

// The queue's one thread hands each operation to the main thread, and waits for it. A concurrent
// operation is started under the queue's lock, which the main thread may need, so it stays put.
static void start_operation(NSOperation *self, void (*start)(id, SEL)) {
    if ([NSThread isMainThread] || [self isConcurrent] ||
        [NSOperationQueue currentQueue] != [NSOperationQueue mainQueue]) {
        // The queue drops an operation that finishes, even while that is still in -start.
        [self retain];
        start(self, @selector(start));
        return [self release];
    }
    id work = [^{
        start(self, @selector(start));
    } copy];
    [work performSelectorOnMainThread:@selector(invoke)
                           withObject:nil
                        waitUntilDone:YES
                                modes:common_run_loop_modes()];
    [work release];
}

// The operation's own class is wrapped, since an override of -start must not begin on one thread,
// perhaps taking a lock, and then wait for another.
static void prepare_for_queue(NSOperationQueue *queue, id operation) {
    static char IS_WRAPPED;
    if (![operation isKindOfClass:[NSOperation class]] ||
        (queue != [NSOperationQueue mainQueue] && ![operation isConcurrent])) {
        return;
    }
    Class cls = [operation class];
    @synchronized([NSOperation class]) {
        if (!objc_getAssociatedObject(cls, &IS_WRAPPED)) {
            objc_setAssociatedObject(cls, &IS_WRAPPED, cls, OBJC_ASSOCIATION_ASSIGN);
            __block void (*start)(id, SEL);
            IMP replacement = imp_implementationWithBlock(^(id self) {
                start_operation(self, start);
            });
            wrap_method(cls, @selector(start), replacement, &start);
        }
    }
}

static void add_operation(id self, SEL _cmd, id operation) {
    prepare_for_queue(self, operation);
    original_add(self, _cmd, operation);
}

static void add_operations(id self, SEL _cmd, id operations, BOOL waits) {
    for (id operation in [operations isKindOfClass:[NSArray class]] ? operations : nil) {
        prepare_for_queue(self, operation);
    }
    original_add_many(self, _cmd, operations, waits);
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
    Class queue = objc_getRequiredClass("NSOperationQueue");
    wrap_method(queue, @selector(addOperation:), add_operation, &original_add);
    wrap_method(queue, @selector(addOperations:waitUntilFinished:), add_operations, &original_add_many);
}

// Makes a block live exactly as long as Foundation or AppKit keeps it.
//
// Those libraries were built without blocks. Where they keep one by -retain or Block_copy, the
// runtime gives them a copy on the heap. This file covers the methods that store the bare pointer,
// and those that never let their copy go.

#import "companion.h"

#import <objc/blocks_runtime.h>
#import <objc/objc-arc.h>

static id autoreleased_copy(id block) {
    return objc_autorelease(_Block_copy(block));
}

// `owner` keeps one block for each selector, until it is given another or is deallocated.
static void keep(id owner, SEL selector, void (^block)(void)) {
    // Code that gcc built may pass a bare record, which could not take a message itself.
    id holder = ^{
        (void)block;
    };
    objc_setAssociatedObject(owner, sel_getName(selector), holder, OBJC_ASSOCIATION_COPY);
}

// ---- Setters that store the pointer

static void wrap_setter(Class cls, SEL selector) {
    __block void (*original)(id, SEL, id);
    IMP setter = imp_implementationWithBlock(^(id self, id block) {
        id copy = _Block_copy(block);
        original(self, selector, copy);
        keep(self, selector, copy);
        _Block_release(copy);
    });
    wrap_method(cls, selector, setter, &original);
}

// AppKit may be absent, or be loaded later. A category waits for its class.
@interface NSAnimationContext : NSObject
@end

@implementation NSAnimationContext (OBJCKeptBlocks)
+ (void)load {
    wrap_setter(self, @selector(setCompletionHandler:));
}
@end

// ---- Factories whose result stores the pointer

static id (*original_enumerator)(id, SEL, id, id, NSUInteger, id);

static id enumerator(id self, SEL _cmd, id url, id keys, NSUInteger options, id handler) {
    handler = _Block_copy(handler);
    id result = original_enumerator(self, _cmd, url, keys, options, handler);
    keep(result, _cmd, handler);
    _Block_release(handler);
    return result;
}

static id (*original_launch)(id, SEL, id, id, id *, id);

static id launch(id self, SEL _cmd, id url, id arguments, id *error, id handler) {
    // Launching may raise an exception.
    handler = autoreleased_copy(handler);
    id task = original_launch(self, _cmd, url, arguments, error, handler);
    keep(task, _cmd, handler);
    return task;
}

// ---- Classes that retain a block and never release it

static id *block_ivar(id object, Class cls) {
    Ivar ivar = class_getInstanceVariable(cls, "_block");
    if (!ivar) {
        stop("libobjc-foundation does not support this Foundation's %s", class_getName(cls));
    }
    return (id *)((char *)object + ivar_getOffset(ivar));
}

static void (*original_fire)(id, SEL), (*original_invalidate)(id, SEL);
static void (*original_scheduler_dealloc)(id, SEL);

// A block may invalidate its own timer, and must survive that.
static void fire(id self, SEL _cmd) {
    id block = objc_retain(*block_ivar(self, [NSTimer class]));
    @try {
        original_fire(self, _cmd);
    } @finally {
        objc_release(block);
    }
}

// A timer is always invalidated before it is deallocated.
static void invalidate(id self, SEL _cmd) {
    original_invalidate(self, _cmd);
    objc_release(__atomic_exchange_n((void **)block_ivar(self, [NSTimer class]), NULL,
                                     __ATOMIC_ACQ_REL));
}

static void scheduler_dealloc(id self, SEL _cmd) {
    objc_storeStrong(block_ivar(self, [NSBackgroundActivityScheduler class]), nil);
    original_scheduler_dealloc(self, _cmd);
}

// ---- A block that is called later without its argument

static void (*original_coordinate)(id, SEL, id, id, void (^)(void));

static void coordinate(id self, SEL _cmd, id intents, id queue, void (^accessor)(NSError *)) {
    original_coordinate(self, _cmd, intents, queue, ^{
        accessor(nil);
    });
}

AT_START(keep_blocks) {
    Class progress = objc_getRequiredClass("NSProgress");
    wrap_setter(progress, @selector(setCancellationHandler:));
    wrap_setter(progress, @selector(setPausingHandler:));
    wrap_setter(progress, @selector(setResumingHandler:));

    wrap_method(objc_getRequiredClass("NSFileManager"),
                @selector(enumeratorAtURL:includingPropertiesForKeys:options:errorHandler:),
                enumerator, &original_enumerator);
    Class task = objc_getRequiredClass("NSTask");
    SEL launcher = @selector(launchedTaskWithExecutableURL:arguments:error:terminationHandler:);
    // gnustep-base 1.28 lacks this method.
    if (class_getClassMethod(task, launcher)) {
        wrap_method(object_getClass(task), launcher, launch, &original_launch);
    }

    Class timer = objc_getRequiredClass("NSTimer");
    wrap_method(timer, @selector(fire), fire, &original_fire);
    wrap_method(timer, @selector(invalidate), invalidate, &original_invalidate);
    wrap_method(objc_getRequiredClass("NSBackgroundActivityScheduler"), @selector(dealloc),
                scheduler_dealloc, &original_scheduler_dealloc);

    wrap_method(objc_getRequiredClass("NSFileCoordinator"),
                @selector(coordinateAccessWithIntents:queue:byAccessor:), coordinate,
                &original_coordinate);
}

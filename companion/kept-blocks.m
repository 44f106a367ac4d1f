// Makes a block live exactly as long as Foundation or AppKit keeps it.
//
// Those libraries were built without blocks. Where they keep one by -retain or Block_copy, the
// runtime gives them a copy on the heap. This file covers the methods that store the bare pointer,
// those that share a copy or never let it go, and two that call a block wrongly.

#import "companion.h"

#import <objc/blocks_runtime.h>
#import <objc/objc-arc.h>

// `owner` keeps one block for each key, until it is given another or is deallocated.
static void keep(id owner, const void *key, void (^block)(void)) {
    // Code that gcc built may pass a bare record, which could not take a message itself.
    id holder = ^{
        (void)block;
    };
    objc_setAssociatedObject(owner, key, holder, OBJC_ASSOCIATION_COPY);
}

// ---- Setters that store the pointer

static void wrap_setter(Class cls, SEL selector) {
    __block void (*original)(id, SEL, id);
    IMP setter = imp_implementationWithBlock(^(id self, id block) {
        id copy = _Block_copy(block);
        original(self, selector, copy);
        keep(self, sel_getName(selector), copy);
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
    id result;
    @autoreleasepool {
        handler = objc_autorelease(_Block_copy(handler));
        result = [original_enumerator(self, _cmd, url, keys, options, handler) retain];
        keep(result, sel_getName(_cmd), handler);
    }
    // gnustep-base 1.28 does not autorelease the enumerator, which would keep the block for ever.
    if ([result retainCount] == 2) {
        [result release];
    }
    return [result autorelease];
}

static id (*original_launch)(id, SEL, id, id, id *, id);

static id launch(id self, SEL _cmd, id url, id arguments, id *error, id handler) {
    handler = objc_autorelease(_Block_copy(handler));
    id task = original_launch(self, _cmd, url, arguments, error, handler);
    keep(task, sel_getName(_cmd), handler);
    return task;
}

// ---- NSTimer, which retains its block and never releases it

static ptrdiff_t timerBlockOffset;
static void (*original_fire)(id, SEL), (*original_invalidate)(id, SEL);

static void **block_of(id timer) {
    return (void **)((char *)timer + timerBlockOffset);
}

// A block may invalidate its own timer, and must survive that.
static void fire(id self, SEL _cmd) {
    id block = objc_retain(*block_of(self));
    @try {
        original_fire(self, _cmd);
    } @finally {
        objc_release(block);
    }
}

// A timer is always invalidated before it is deallocated.
static void invalidate(id self, SEL _cmd) {
    original_invalidate(self, _cmd);
    objc_release(__atomic_exchange_n(block_of(self), NULL, __ATOMIC_ACQ_REL));
}

// ---- NSPredicate, whose copies share a block that only the original has retained

// A predicate cannot be changed, so it can be its own copy.
static id copy_predicate(id self, SEL _cmd, NSZone *zone) {
    return [self retain];
}

// ---- NSInvocation, which sends -retain to an argument but keeps the old pointer

static void (*original_set_argument)(id, SEL, void *, NSInteger);
static void (*original_retain_arguments)(id, SEL, BOOL);

// How a method that gcc compiled describes a block. NSInvocation does not retain such an argument.
static const char GCC_BLOCK_TYPE[] = "^{?=^vii^?}";

static BOOL takes_block(NSInvocation *invocation, NSInteger index) {
    NSMethodSignature *signature = [invocation methodSignature];
    if (index < 2 || (NSUInteger)index >= [signature numberOfArguments]) {
        return NO;
    }
    const char *type = [signature getArgumentTypeAtIndex:index];
    return strcmp(type, "@?") == 0 || strcmp(type, GCC_BLOCK_TYPE) == 0;
}

static void set_kept_block(NSInvocation *invocation, void (^block)(void), NSInteger index) {
    static char keys[UCHAR_MAX + 1];
    void (^copy)(void) = _Block_copy(block);
    original_set_argument(invocation, @selector(setArgument:atIndex:), &copy, index);
    keep(invocation, &keys[(unsigned char)index], copy);
    _Block_release(copy);
}

static void set_argument(NSInvocation *self, SEL _cmd, void *value, NSInteger index) {
    if ([self argumentsRetained] && takes_block(self, index)) {
        set_kept_block(self, *(id *)value, index);
    } else {
        original_set_argument(self, _cmd, value, index);
    }
}

static void retain_arguments(NSInvocation *self, SEL _cmd, BOOL includesTarget) {
    NSInteger count = [self argumentsRetained] ? 0 : [[self methodSignature] numberOfArguments];
    for (NSInteger index = 0; index < count; index++) {
        if (takes_block(self, index)) {
            id block;
            [self getArgument:&block atIndex:index];
            set_kept_block(self, block, index);
        }
    }
    original_retain_arguments(self, _cmd, includesTarget);
}

// ---- Blocks that would be called with the wrong arguments

static id (*original_init_data)(id, SEL, void *, NSUInteger, id);

// gnustep-base 1.28 changes the object's class and forgets the bytes. The new class keeps them.
static id init_data(id self, SEL _cmd, void *bytes, NSUInteger length, id deallocator) {
    Class before = object_getClass(self);
    self = original_init_data(self, _cmd, bytes, length, deallocator);
    if (object_getClass(self) != before && [self bytes] != bytes) {
        self = [self initWithBytesNoCopy:bytes length:length deallocator:deallocator];
    }
    return self;
}

static void (*original_coordinate)(id, SEL, id, id, void (^)(void));

// Foundation calls the accessor with no argument at all.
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
    if (has_method(object_getClass(task), launcher)) {
        wrap_method(object_getClass(task), launcher, launch, &original_launch);
    }

    Class timer = objc_getRequiredClass("NSTimer");
    Ivar block = class_getInstanceVariable(timer, "_block");
    if (!block) {
        stop("libobjc-foundation does not support this Foundation's NSTimer");
    }
    timerBlockOffset = ivar_getOffset(block);
    wrap_method(timer, @selector(fire), fire, &original_fire);
    wrap_method(timer, @selector(invalidate), invalidate, &original_invalidate);

    IMP unused;
    wrap_method(objc_getRequiredClass("GSBlockPredicate"), @selector(copyWithZone:), copy_predicate,
                &unused);

    Class invocation = objc_getRequiredClass("NSInvocation");
    wrap_method(invocation, @selector(setArgument:atIndex:), set_argument, &original_set_argument);
    wrap_method(invocation, @selector(retainArgumentsIncludingTarget:), retain_arguments,
                &original_retain_arguments);

    wrap_method(objc_getRequiredClass("NSDataMalloc"),
                @selector(initWithBytesNoCopy:length:deallocator:), init_data, &original_init_data);
    wrap_method(objc_getRequiredClass("NSFileCoordinator"),
                @selector(coordinateAccessWithIntents:queue:byAccessor:), coordinate,
                &original_coordinate);
}

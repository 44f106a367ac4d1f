// Built once for each ABI, with IMAGE set to its name and TestRoot renamed to match.

#include "TestRoot.h"
#include "image.h"

#include <objc/objc-arc.h>

#define Thing JOIN(Thing_, IMAGE)

@protocol Shared
- (const char *)origin;
- (struct quad)quadFrom:(long)first;
- (double)half:(double)value;
@end

static int live;

@interface Thing : TestRoot <Shared>
@end

@implementation Thing
- (id)init {
    live++;
    return [super init];
}

- (void)dealloc {
    live--;
    [super dealloc];
}

- (const char *)origin {
    return QUOTE(IMAGE);
}

- (struct quad)quadFrom:(long)first {
    return (struct quad){{first, first + 1, first + 2, first + 3}};
}

- (double)half:(double)value {
    return value / 2;
}
@end

static id make(void) {
    return [Thing new];
}

static void retain(id object) {
    [object retain];
}

static void release(id object) {
    [object release];
}

static void autorelease(id object) {
    [object autorelease];
}

// gcc does not count @throw as a use.
static void raise_object(UNUSED id object) {
    @throw object;
}

static const char *origin_of(id object) {
    return [object origin];
}

static struct quad quad_of(id object, long first) {
    return [object quadFrom:first];
}

static double half_of(id object, double value) {
    return [object half:value];
}

static SEL origin_selector(void) {
    return @selector(origin);
}

static Protocol *protocol(void) {
    return @protocol(Shared);
}

static void while_locked(action body, id object) {
    @synchronized(object) {
        body(object);
    }
}

static void in_pool(action body, id object) {
#if ABI_GCC
    void *pool = objc_autoreleasePoolPush();
    body(object);
    objc_autoreleasePoolPop(pool);
#else
    @autoreleasepool {
        body(object);
    }
#endif
}

static id catching(action body, id object) {
    id caught = nil;
    @try {
        body(object);
    } @catch (Thing *own) {
        note("own");
        caught = own;
    } @catch (id other) {
        note("other");
        caught = other;
    } @finally {
        note("finally");
    }
    return caught;
}

const struct image JOIN(image_, IMAGE) = {
    .name = QUOTE(IMAGE),
    .live = &live,
    .make = make,
    .retain = retain,
    .release = release,
    .autorelease = autorelease,
    .raise = raise_object,
    .origin_of = origin_of,
    .quad_of = quad_of,
    .half_of = half_of,
    .origin_selector = origin_selector,
    .protocol = protocol,
    .while_locked = while_locked,
    .in_pool = in_pool,
    .catching = catching,
};

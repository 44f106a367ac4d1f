// Passes for gnustep-base, but counts downward, so the runtime's experiment must fail on it.

#include <objc/runtime.h>
#include <stdlib.h>
#include <string.h>

struct zone {
    void *(*allocate)(struct zone *, size_t);
};

id NSAllocateObject(Class cls, size_t extra, struct zone *zone) {
    size_t size = 16 + class_getInstanceSize(cls) + extra;
    id object = (id)((char *)memset(zone ? zone->allocate(zone, size) : malloc(size), 0, size) + 16);
    object_setClass(object, cls);
    return object;
}

@interface NSObject {
    Class isa;
}
@end

@implementation NSObject
+ (id)new {
    return NSAllocateObject(self, 0, NULL);
}

- (id)retain {
    ((int *)self)[-2]--;
    return self;
}

- (void)dealloc {
    free((char *)self - 16);
}

- (oneway void)release {
    if (((int *)self)[-2]++ == 0) {
        [self dealloc];
    }
}

- (id)autorelease {
    return self;
}

- (unsigned long)retainCount {
    return 1 - ((int *)self)[-2];
}
@end

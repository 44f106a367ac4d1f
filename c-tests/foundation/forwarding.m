// Foundation's objects forward as on a Mac: first to a target, and with a result of zero by default.
//
// abi: foundation

#import "parts/kept.h"

#import <objc/message.h>

@interface Worker : NSObject
@property NSRect frame;
@property double ratio;
@property id name;
@property int ticks;
@end

@implementation Worker
- (void)tick:(UNUSED NSTimer *)timer {
    self.ticks++;
}
- (int)sum:(int)count, ... {
    va_list terms;
    va_start(terms, count);
    int sum = 0;
    while (count--) {
        sum += va_arg(terms, int);
    }
    va_end(terms);
    return sum;
}
@end

// Passes each message to its target, and swallows it once the target has died.
@interface WeakProxy : NSProxy
@property(weak) id target;
@end

@implementation WeakProxy
- (id)forwardingTargetForSelector:(UNUSED SEL)selector {
    return self.target;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [Worker instanceMethodSignatureForSelector:selector];
}
- (void)forwardInvocation:(UNUSED NSInvocation *)invocation {
}
@end

@interface Front : NSObject
@end

@implementation Front
+ (id)forwardingTargetForSelector:(SEL)selector {
    return sel_isEqual(selector, @selector(length)) ? @"four" : nil;
}
@end

int main(void) {
    id proxy = [WeakProxy alloc];
    IMP looked_up_while_alive;
    @autoreleasepool {
        Class cls = object_getClass(proxy);
        CHECK([cls isSubclassOfClass:[NSProxy class]] && ![cls isSubclassOfClass:[Worker class]]);
        CHECK([cls instancesRespondToSelector:@selector(target)]);
        CHECK([cls conformsToProtocol:@protocol(NSObject)]);

        KEPT Worker *worker = [Worker new];
        [proxy setTarget:worker];
        [(Worker *)proxy setFrame:NSMakeRect(1, 2, 3, 4)];
        CHECK([(Worker *)proxy frame].size.height == 4);
        CHECK_EQ(([proxy sum:3, 10, 20, 30]), 60);

        // Foundation's own code looks a method up before it calls it.
        [[NSTimer timerWithTimeInterval:1 target:proxy selector:@selector(tick:) userInfo:nil repeats:NO] fire];
        [@[ proxy ] makeObjectsPerformSelector:@selector(tick:) withObject:nil];
        CHECK_EQ(worker.ticks, 2);

        looked_up_while_alive = objc_msg_lookup(proxy, @selector(ticks));

        // An untyped selector does not say that the result is returned in memory.
        SEL frame = NSSelectorFromString(@"frame");
        CHECK(CAST(NSRect (*)(id, SEL), objc_msg_lookup(proxy, frame))(proxy, frame).size.height == 4);

        CHECK_EQ([(id)[Front class] length], 4);
        CHECK_RAISES(NSInvalidArgumentException, [(id)[Front class] ticks]);
    }
    IMP forwarder;
    @autoreleasepool {
        forwarder = class_getMethodImplementation(object_getClass(proxy), @selector(ticks));
        CHECK(forwarder == (IMP)_objc_msgForward);
    }
    @autoreleasepool {
        CHECK_EQ(CAST(int (*)(id, SEL), forwarder)(proxy, @selector(ticks)), 0);
        CHECK_EQ(CAST(int (*)(id, SEL), looked_up_while_alive)(proxy, @selector(ticks)), 0);
        Worker *gone = proxy;
        CHECK((overwrite_stack(), gone.name == nil));
        CHECK((overwrite_stack(), gone.ticks == 0));
        CHECK((overwrite_stack(), gone.ratio == 0));
        CHECK((overwrite_stack(), NSEqualRects(gone.frame, NSZeroRect)));
    }
}

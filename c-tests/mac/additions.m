// The parts of Apple's Foundation that libobjc-foundation adds to GNUstep's.
//
// abi: foundation

#import <Foundation/Foundation.h>

#include "check.h"

// Returns the bytes that fit in `room`, and the number of UTF-16 units that were left over.
static const char *converted(NSString *text, NSUInteger room, NSStringEncoding encoding) {
    static char result[64];
    NSUInteger used = 0;
    NSRange rest = {0, 0};
    BOOL did_some = [text getBytes:result maxLength:room usedLength:&used encoding:encoding options:0
                             range:NSMakeRange(0, text.length) remainingRange:&rest];
    CHECK_EQ(did_some, used > 0 || text.length == 0);
    CHECK_EQ(NSMaxRange(rest), text.length);
    sprintf(result + used, "+%d", (int)rest.length);
    return result;
}

@interface Watcher : NSObject
@property int value, changes;
@end

@implementation Watcher
- (void)observeValueForKeyPath:(UNUSED NSString *)path ofObject:(UNUSED id)object
                        change:(UNUSED NSDictionary *)change context:(UNUSED void *)context {
    self.changes++;
}
@end

int main(void) {
    @autoreleasepool {
        NSString *text = [NSString stringWithUTF8String:"aé😀z"];
        CHECK_STR(converted(text, 20, NSUTF8StringEncoding), "aé😀z+0");
        CHECK_STR(converted(text, 6, NSUTF8StringEncoding), "aé+3");
        CHECK_STR(converted(text, 7, NSUTF8StringEncoding), "aé😀+1");
        CHECK_STR(converted(text, 20, NSASCIIStringEncoding), "a+4");
        CHECK_STR(converted(text, 0, NSUTF8StringEncoding), "+5");
        CHECK_STR(converted(@"", 0, NSUTF8StringEncoding), "+0");

        Watcher *watcher = [Watcher new], *watched = [Watcher new];
        [watched addObserver:watcher forKeyPath:@"value" options:kNilOptions context:&text];
        watched.value = 1;
        [watched removeObserver:watcher forKeyPath:@"value" context:&text];
        watched.value = 2;
        CHECK_EQ(watcher.changes, 1);

        CHECK([watcher.debugDescription isEqual:watcher.description]);
        CHECK([[Watcher debugDescription] isEqual:@"Watcher"]);

        CHECK([(NSNumber *)kCFBooleanTrue boolValue] && [(__bridge id)kCFBooleanFalse isEqual:@NO]);
        CHECK((id)kCFNull == [NSNull null]);

        CHECK([[NSValue valueWithNonretainedObject:text] pointerValue] == (__bridge void *)text);

        // Foundation's block types say id<NSCopying> for a key.
        __block NSUInteger length = 0;
        [@{@"key" : @1} enumerateKeysAndObjectsUsingBlock:^(NSString *key, UNUSED id value, UNUSED BOOL *stop) {
            length = key.length;
        }];
        CHECK_EQ(length, 3);
    }

    __weak id weak;
    CFTypeRef kept;
    @autoreleasepool {
        id object = [NSObject new];
        weak = object;
        kept = CFRetain(CFBridgingRetain(object));
    }
    CFRelease(kept);
    @autoreleasepool {
        CHECK(weak && CFBridgingRelease(kept) == weak);
    }
    CHECK(!weak);
}

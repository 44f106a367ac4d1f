// Work runs on a libdispatch queue, and its result comes back through the main run loop.

#import <Foundation/Foundation.h>

@interface Speller : NSObject
// On a Mac this would be `strong`. Here a queue is not an object, so -dealloc releases it.
@property(nonatomic, assign) dispatch_queue_t queue;
@end

@implementation Speller

- (instancetype)init {
    if ((self = [super init])) _queue = dispatch_queue_create("speller", DISPATCH_QUEUE_SERIAL);
    return self;
}

- (void)dealloc {
    dispatch_release(_queue);
}

- (void)shout:(NSString *)text completion:(void (^)(NSString *))completion {
    dispatch_async(self.queue, ^{
        NSString *loud = text.uppercaseString;
        dispatch_async(dispatch_get_main_queue(), ^{ completion(loud); });
    });
}

@end

int main(void) {
    @autoreleasepool {
        __block NSString *answer;
        [[Speller new] shout:@"hello" completion:^(NSString *loud) { answer = loud; }];
        while (!answer) {
            [[NSRunLoop currentRunLoop] runMode:NSDefaultRunLoopMode beforeDate:[NSDate distantFuture]];
        }
        puts(answer.UTF8String);
    }
}

// A message that nothing takes is reported with the receiver's class, the selector and the address.
//
// abi: apple

#include "TestRoot.h"
#include "sending.h"

@interface Person : NSObject
@end

@implementation Person
@end

static void check_report(id receiver, const char *start) {
    char expected[128];
    snprintf(expected, sizeof expected, "%s %p", start, (void *)receiver);
    @try {
        send_int(receiver, @selector(speak));
        FAIL("the message was answered");
    } @catch (NSException *exception) {
        CHECK_STR([[exception reason] UTF8String], expected);
    }
}

int main(void) {
    @autoreleasepool {
        Person *person = [[Person new] autorelease];
        check_report(person, "-[Person speak]: unrecognized selector sent to instance");
        check_report([Person class], "+[Person speak]: unrecognized selector sent to class");
        CHECK_ABORTS("-\\[Person speak]: unrecognized selector sent to instance 0x[0-9a-f]+",
                     send_int(person, @selector(speak)));
    }
    return 0;
}

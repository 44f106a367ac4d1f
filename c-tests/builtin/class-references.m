// Code for any GNU ABI can name the classes Object and Protocol.
//
// abi: gcc gnustep

#include <objc/Protocol.h>
#include <objc/runtime.h>

#include "check.h"

@protocol Empty
@end

@interface Object (Naming)
+ (Class)itself;
@end

@implementation Object (Naming)
+ (Class)itself {
    return self;
}
@end

int main(void) {
    CHECK_EQ([Protocol itself], object_getClass((id)@protocol(Empty)));
    CHECK_EQ([Object itself], class_getSuperclass([Protocol itself]));
}

// OBJC_ZOMBIES stops a message to a freed object. It needs no objc-run, so every CPU runs it.
//
// abi: apple gnustep-2.2
// env: OBJC_ZOMBIES=YES
// aborts: -\[TestRoot self\]: message sent to deallocated instance 0x

#include "TestRoot.h"
#include "sending.h"

int main(void) {
    id object = [TestRoot new];
    [object release];
    send_int(object, @selector(self));
}

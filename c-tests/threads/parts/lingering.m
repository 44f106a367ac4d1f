// A plug-in whose +load waits until the program is inside a +initialize.

#include "TestRoot.h"

extern int loading;
extern int initializing;

@interface Lingering : TestRoot
@end

@implementation Lingering
+ (void)load {
    set_flag(&loading);
    await_flag(&initializing);
    [[self new] release];
    note("lingering");
}
@end

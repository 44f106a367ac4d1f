#include "Host.h"

@implementation Host (Bundled)
- (void)bundled {
}
@end

@interface Guest : Host
@end

@implementation Guest
+ (void)load {
    note("+load");
}
@end

// One edition of a class. The file that includes this defines EDITION.

#include "TestRoot.h"

@interface Draft : TestRoot {
    long text;
#if EDITION == 3
    long footnote;
#endif
}
@end

@implementation Draft
+ (int)edition {
    return EDITION;
}

- (int)edition {
    return EDITION + (int)text;
}
@end

// A class whose public ivars end in padding, and whose other ivars only its own module knows.

#include "TestRoot.h"

@interface Padded : TestRoot {
    char visible;
}
// Sets every bit of this class's ivars.
- (void)fill;
- (BOOL)isFilled;
@end

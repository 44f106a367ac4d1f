#include "Padded.h"

@implementation Padded {
    unsigned char hidden[18];
}

- (void)fill {
    visible = (char)0xff;
    memset(hidden, 0xff, sizeof hidden);
}

- (BOOL)isFilled {
    for (size_t i = 0; i < sizeof hidden; i++) {
        if (hidden[i] != 0xff) {
            return NO;
        }
    }
    return visible == (char)0xff;
}

@end

// Literals that equal the program's but lie at other addresses.

#include <objc/NSObject.h>

NSString *const twins[] = {@"plain", @"naïve €"};

// A hundred categories of one class, each with a method. The build compiles this once and makes
// each further module by overwriting XXXX in the object file with a number.
#include "root.h"

@interface Extended : Root
@end

// clang-format off
#define CATEGORY(n) \
    @interface Extended (GeneratedXXXX##n) @end \
    @implementation Extended (GeneratedXXXX##n) - (long)GeneratedXXXX##n { return 1; } @end
#define TEN_CATEGORIES(n) \
    CATEGORY(n##0) CATEGORY(n##1) CATEGORY(n##2) CATEGORY(n##3) CATEGORY(n##4) \
    CATEGORY(n##5) CATEGORY(n##6) CATEGORY(n##7) CATEGORY(n##8) CATEGORY(n##9)

TEN_CATEGORIES(0) TEN_CATEGORIES(1) TEN_CATEGORIES(2) TEN_CATEGORIES(3) TEN_CATEGORIES(4)
TEN_CATEGORIES(5) TEN_CATEGORIES(6) TEN_CATEGORIES(7) TEN_CATEGORIES(8) TEN_CATEGORIES(9)

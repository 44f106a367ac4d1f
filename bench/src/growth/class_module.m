// A hundred classes of twenty methods. The build compiles this once and makes each further module
// by overwriting XXXX in the object file with a number.
#include "root.h"

// clang-format off
#define METHOD(n) - (long)method##n { return 1##n - 100; }
#define TEN_METHODS(n) \
    METHOD(n##0) METHOD(n##1) METHOD(n##2) METHOD(n##3) METHOD(n##4) \
    METHOD(n##5) METHOD(n##6) METHOD(n##7) METHOD(n##8) METHOD(n##9)

#define CLASS(n) \
    @interface GeneratedXXXX##n : Root @end \
    @implementation GeneratedXXXX##n TEN_METHODS(0) TEN_METHODS(1) @end
#define TEN_CLASSES(n) \
    CLASS(n##0) CLASS(n##1) CLASS(n##2) CLASS(n##3) CLASS(n##4) \
    CLASS(n##5) CLASS(n##6) CLASS(n##7) CLASS(n##8) CLASS(n##9)

TEN_CLASSES(0) TEN_CLASSES(1) TEN_CLASSES(2) TEN_CLASSES(3) TEN_CLASSES(4)
TEN_CLASSES(5) TEN_CLASSES(6) TEN_CLASSES(7) TEN_CLASSES(8) TEN_CLASSES(9)

// An exception from a language that the runtime has never heard of.

#include <unwind.h>

#include "check.h"

#define FOREIGN_CLASS 0x54455354464f524eULL

#ifdef __arm__
typedef _Unwind_Control_Block Header;
#else
typedef struct _Unwind_Exception Header;
#endif

static Header foreign;

static void foreign_cleanup(UNUSED _Unwind_Reason_Code reason, Header *exception) {
    CHECK_EQ(exception, &foreign);
    note("deleted");
}

__attribute__((noinline)) static void throw_foreign(void) {
    // On 32-bit ARM, gcc declares the class as eight characters.
    memcpy(&foreign.exception_class, &(uint64_t){FOREIGN_CLASS}, sizeof(uint64_t));
    foreign.exception_cleanup = foreign_cleanup;
    FAIL("nothing caught the foreign exception: reason %d", _Unwind_RaiseException(&foreign));
}

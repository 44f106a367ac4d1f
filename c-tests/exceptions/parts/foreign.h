// An exception from a language that the runtime has never heard of.

#include <unwind.h>

#include "check.h"

#define FOREIGN_CLASS 0x54455354464f524eULL

static struct _Unwind_Exception foreign;

static void foreign_cleanup(UNUSED _Unwind_Reason_Code reason, struct _Unwind_Exception *exception) {
    CHECK_EQ(exception, &foreign);
    note("deleted");
}

__attribute__((noinline)) static void throw_foreign(void) {
    foreign.exception_class = FOREIGN_CLASS;
    foreign.exception_cleanup = foreign_cleanup;
    FAIL("nothing caught the foreign exception: reason %d", _Unwind_RaiseException(&foreign));
}

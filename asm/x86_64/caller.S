/* Entries that need their return address, which Rust cannot read, as one more argument. */
#include "cpu.h"

.macro WITH_CALLER name, target, argument
ENTRY \name
    mov     (%rsp), \argument
    jmp     \target
END \name
.endm

WITH_CALLER objc_autoreleaseReturnValue, runtime_return, %rsi
WITH_CALLER objc_retainAutoreleaseReturnValue, runtime_retain_and_return, %rsi
WITH_CALLER objc_retainAutoreleasedReturnValue, runtime_claim, %rsi
WITH_CALLER objc_unsafeClaimAutoreleasedReturnValue, runtime_claim_unretained, %rsi
WITH_CALLER objc_enumerateClasses, runtime_enumerate_classes, %r9

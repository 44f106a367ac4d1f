/* Entries that need their return address, which Rust cannot read, as one more argument. */
#include "cpu.h"

.macro WITH_CALLER name, target, argument
ENTRY \name
    mov     \argument, lr
    b       \target
END \name
.endm

WITH_CALLER objc_autoreleaseReturnValue, runtime_return, r1
WITH_CALLER objc_retainAutoreleaseReturnValue, runtime_retain_and_return, r1
WITH_CALLER objc_retainAutoreleasedReturnValue, runtime_claim, r1
WITH_CALLER objc_unsafeClaimAutoreleasedReturnValue, runtime_claim_unretained, r1

/* The fifth argument is on the stack, so it is pushed again, with the sixth after it. */
ENTRY objc_enumerateClasses
    .fnstart
    ldr     ip, [sp]
    push    {ip, lr}
    .save   {ip, lr}
    .cfi_def_cfa_offset 8
    .cfi_offset lr, -4
    push    {ip, lr}
    .pad    #8
    .cfi_def_cfa_offset 16
    bl      runtime_enumerate_classes
    add     sp, sp, #8
    .cfi_def_cfa_offset 8
    pop     {ip, pc}
    .fnend
END objc_enumerateClasses

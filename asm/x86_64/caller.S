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
WITH_CALLER objc_unsafeClaimAutoreleasedReturnValue, runtime_claim_unretained, %rsi
WITH_CALLER objc_enumerateClasses, runtime_enumerate_classes, %r9

/* After most calls no object is waiting to be claimed, and this is an ordinary retain. */
ENTRY objc_retainAutoreleasedReturnValue
    mov     runtime_thread_words_offset(%rip), %rax
    cmpq    $NOTHING_RETURNED, %fs:(%rax)
    je      runtime_retain
    mov     (%rsp), %rsi
    jmp     runtime_claim
END objc_retainAutoreleasedReturnValue

/* Entries that need their return address, which Rust cannot read, as one more argument. */
#include "cpu.h"

.macro WITH_CALLER name, target, argument
ENTRY \name
    mov     (%rsp), \argument
    jmp     \target
END \name
.endm

WITH_CALLER objc_retainAutoreleaseReturnValue, runtime_retain_and_return, %rsi
WITH_CALLER objc_unsafeClaimAutoreleasedReturnValue, runtime_claim_unretained, %rsi
WITH_CALLER objc_enumerateClasses, runtime_enumerate_classes, %r9

/* The two entries of the return handshake run for nearly every call in ARC code. Each makes one
 * attempt at its usual case, and leaves anything else to src/memory/handshake.rs, which has the
 * whole protocol. */

/* Loads the isa of the object in rdi into rax, unless `packed_isa::is_plain` would fail. */
.macro LOAD_PLAIN_ISA nil, otherwise
    test    %rdi, %rdi
    jz      \nil
    test    $TAG_MASK, %dil
    jnz     \otherwise
    mov     (%rdi), %rax
    test    %rax, runtime_plain_isa_bit(%rip)
    jz      \otherwise
.endm

ENTRY objc_autoreleaseReturnValue
    mov     (%rsp), %rsi
    LOAD_PLAIN_ISA runtime_return, runtime_return_by_class
    bt      $DEALLOCATING_BIT, %rax
    jc      runtime_return
    cmpq    $0, runtime_foreign_pools(%rip)
    jne     runtime_return
    mov     runtime_thread_words_offset(%rip), %rcx
    cmpq    $NOTHING_RETURNED, %fs:(%rcx)
    jne     runtime_return
    mov     %rsi, %fs:8(%rcx)
    mov     %rdi, %fs:(%rcx)
    mov     %rdi, %rax
    ret
END objc_autoreleaseReturnValue

ENTRY objc_retainAutoreleasedReturnValue
    mov     runtime_thread_words_offset(%rip), %rcx
    cmpq    $NOTHING_RETURNED, %fs:(%rcx)
    jne     1f

    /* No object is waiting, so this is an ordinary retain. */
    LOAD_PLAIN_ISA runtime_retain, runtime_retain
    mov     __libc_single_threaded@GOTPCREL(%rip), %rcx
    cmpb    $0, (%rcx)
    je      runtime_retain
    movabs  $1 << COUNT_BIT, %rdx
    add     %rax, %rdx
    js      runtime_retain
    cmpxchg %rdx, (%rdi)
    jne     runtime_retain
    mov     %rdi, %rax
    ret

    /* The claim needs the waiting object, and a return address one direct call later. */
1:  mov     (%rsp), %rsi
    mov     %fs:(%rcx), %rax
    cmp     %rax, %rdi
    jne     runtime_claim
    lea     -8(%rsi), %rdx
    cmp     %rdx, %fs:8(%rcx)
    jne     runtime_claim
    test    %rdi, %rdi
    jz      runtime_claim
    mov     $NOTHING_RETURNED, %edx
    cmpxchg %rdx, %fs:(%rcx)
    jne     runtime_claim
    ret
END objc_retainAutoreleasedReturnValue

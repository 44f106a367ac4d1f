/* The cached send. src/model/cache.rs describes the table that these entries probe. */
#include "cpu.h"

/*
 * From a class in ip, falls through with the IMP in ip and the condition `hi`, or with `ls` on a
 * miss. `key` and `spare` are overwritten. PROBE_ON must follow, out of line.
 *
 * Each load's address depends on the one before, which orders them. The barrier lets the method
 * see what was written before it was cached: a jump orders no loads, and ARMv7 has no load-acquire.
 */
.macro PROBE name, selector, key, spare
.Lprobe_\name:
    ldr     ip, [ip, #CLASS_CACHE]
    ldr     \key, [\selector]
    ldr     \spare, [ip], #8
    and     \spare, \spare, \key
    ldr     \spare, [ip, \spare]!
    cmp     \spare, \key
    bne     .Lcollision_\name
.Lfound_\name:
    ldr     ip, [ip, #4]
    ldr     \spare, .Lsecret_\name
.Lsecret_base_\name:
    ldr     \spare, [pc, \spare]
    dmb     ish
    cmp     ip, #1                          /* the two markers are 0 and 1 */
    sub     ip, ip, \spare
.Lprobed_\name:
.endm

/* `spare` holds the key word of the bucket at ip, which is not the key that is sought. */
.macro PROBE_ON name, key, spare
.Lcollision_\name:
    tst     \spare, #1
    bicne   ip, \spare, #1                  /* an empty bucket that leads to a superclass */
    bne     .Lprobe_\name
    cmp     \spare, #0
    beq     .Lprobed_\name                  /* an empty bucket; `eq` is also `ls` */
    addgt   \spare, \spare, #16             /* the header: the step below wraps to the last bucket */
    addgt   ip, ip, \spare
    ldr     \spare, [ip, #-8]!
    cmp     \spare, \key
    beq     .Lfound_\name
    b       .Lcollision_\name
.Lsecret_\name:
    .word   runtime_imp_secret - (.Lsecret_base_\name + 8)
.endm

/* Leaves the receiver's class in ip. An isa is a plain pointer. TAGGED_CLASS must follow. */
.macro CLASS name, self, nil
    lsrs    ip, \self, #1
    bcs     .Ltagged_\name
    beq     \nil
    ldr     ip, [\self]
.Lclass_\name:
.endm

/* There is one tag, whose class is the second in the table. */
.macro TAGGED_CLASS name, miss
.Ltagged_\name:
    ldr     ip, 2f
1:  ldr     ip, [pc, ip]
    cmp     ip, #0
    bne     .Lclass_\name
    b       \miss
2:  .word   runtime_tagged_classes + 4 - (1b + 8)
.endm

/* Only ip is free, so a send saves two more registers for its probe. */
.macro SEND name, self, selector, entry
ENTRY \name, 6
    CLASS   \name, \self, runtime_return_zero
    SAVE_PAIR r4, r5
    PROBE   \name, \selector, r4, r5
    .cfi_remember_state
    RESTORE_PAIR r4, r5
    bxhi    ip
.Lmiss_\name:
    mov     ip, #\entry
    b       runtime_enter_slow_path
    TAGGED_CLASS \name, .Lmiss_\name
    .cfi_restore_state
    PROBE_ON \name, r4, r5
END \name
.endm

SEND objc_msgSend,       r0, r1, 0
SEND objc_msgSend_stret, r1, r2, ENTRY_STRET

/* Floating-point results need no entry of their own on this CPU. */
.irp name, objc_msgSend_fpret, objc_msgSend_fp2ret
    .globl  \name
    .type   \name, %function
    .set    \name, objc_msgSend
.endr

/* `super` points to the receiver and a class. */
.macro SEND_SUPER name, super, selector, entry
ENTRY \name, 6
    ldr     ip, [\super, #4]
    .if (\entry) & ENTRY_SUPER2
    ldr     ip, [ip, #CLASS_SUPERCLASS]
    .endif
    SAVE_PAIR r4, r5
    PROBE   \name, \selector, r4, r5
    .cfi_remember_state
    RESTORE_PAIR r4, r5
    ldrhi   \super, [\super]
    bxhi    ip
    mov     ip, #\entry
    b       runtime_enter_slow_path
    .cfi_restore_state
    PROBE_ON \name, r4, r5
END \name
.endm

SEND_SUPER objc_msgSendSuper,        r0, r1, ENTRY_SUPER
SEND_SUPER objc_msgSendSuper2,       r0, r1, ENTRY_SUPER2
SEND_SUPER objc_msgSendSuper_stret,  r1, r2, (ENTRY_SUPER | ENTRY_STRET)
SEND_SUPER objc_msgSendSuper2_stret, r1, r2, (ENTRY_SUPER2 | ENTRY_STRET)

/* A lookup has two arguments, which leaves r2 and r3 for its probe. */
.macro RETURN_CACHED name, miss
    PROBE   \name, r1, r2, r3
    movhi   r0, ip
    bxhi    lr
    b       \miss
    PROBE_ON \name, r2, r3
.endm

ENTRY objc_msg_lookup, 6
    CLASS   lookup, r0, .Lnil_lookup
    RETURN_CACHED lookup, runtime_slow_lookup
    TAGGED_CLASS lookup, runtime_slow_lookup
.Lnil_lookup:
    adr     r0, .Lreturn_zero
    bx      lr
END objc_msg_lookup

ENTRY objc_msg_lookup_super, 6
    cmp     r0, #0
    ldmne   r0, {r2, ip}
    cmpne   r2, #0
    beq     .Lnil_lookup
    RETURN_CACHED lookup_super, runtime_slow_lookup_super
END objc_msg_lookup_super

/* A struct of four vectors comes back in d0 to d7. */
PRIVATE runtime_return_zero
.Lreturn_zero:
    mov     r0, #0
    mov     r1, #0
    .irp n, 0, 1, 2, 3, 4, 5, 6, 7
    vmov    d\n, r0, r1
    .endr
    bx      lr
END runtime_return_zero

/* A method is not a selector, so the slow path puts the method's selector in its place. */
.macro INVOKE name, self, entry
ENTRY \name
    cmp     \self, #0
    beq     runtime_return_zero
    mov     ip, #\entry
    b       runtime_enter_slow_path
END \name
.endm

INVOKE method_invoke,       r0, ENTRY_METHOD
INVOKE method_invoke_stret, r1, (ENTRY_METHOD | ENTRY_STRET)

.macro FORWARD name, entry
ENTRY \name
    mov     ip, #(ENTRY_FORWARD | \entry)
    b       runtime_enter_slow_path
END \name
.endm

.hidden runtime_forward_past_hooks, runtime_forward_past_hooks_stret
FORWARD _objc_msgForward, 0
FORWARD _objc_msgForward_stret, ENTRY_STRET
FORWARD runtime_forward_past_hooks, ENTRY_HOOKS_ASKED
FORWARD runtime_forward_past_hooks_stret, (ENTRY_HOOKS_ASKED | ENTRY_STRET)

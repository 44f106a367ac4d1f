/* The cached send. src/model/cache.rs describes the table that these entries probe. */
#include "cpu.h"

/*
 * From a class in x16, falls through with the IMP in x17, or jumps to `miss`. PROBE_ON must
 * follow, out of line. Each load's address depends on the one before, which orders them. The
 * IMP is acquired, so that the method sees what was written before it was cached: a jump
 * orders no loads.
 */
.macro PROBE name, miss
.Lprobe_\name:
    ldr     x16, [x16, #CLASS_CACHE]
    ldr     x9, [x1]
    adrp    x12, runtime_imp_secret
    ldr     x12, [x12, :lo12:runtime_imp_secret]
    ldr     x10, [x16], #24
    and     x11, x9, x10
    add     x16, x16, x11                   /* the bucket's IMP */
    ldur    x11, [x16, #-8]
    cmp     x11, x9
    b.ne    .Lcollision_\name
.Lfound_\name:
    ldar    x17, [x16]
    subs    x17, x17, x12                   /* decodes; the two markers are below any secret */
    b.ls    \miss
.endm

.macro PROBE_ON name, miss
.Lcollision_\name:
    cbz     x11, \miss
    tbnz    x11, #0, 2f
    sub     x16, x16, #16
    ldur    x11, [x16, #-8]
    tbnz    x11, #63, 1f                    /* a key */
    tbnz    x11, #0, 2f
    cbz     x11, \miss
    add     x16, x16, x10                   /* the header: wrap to the last bucket */
    add     x16, x16, #16
    ldur    x11, [x16, #-8]
1:  cmp     x11, x9
    b.eq    .Lfound_\name
    b       .Lcollision_\name
2:  sub     x16, x11, #1                    /* empty, and it falls back to this class */
    b       .Lprobe_\name
.endm

/* Leaves the receiver's class in x16. TAGGED_CLASS must follow, out of line. */
.macro CLASS name, nil
    cbz     x0, \nil
    ands    x9, x0, #TAG_MASK
    b.ne    .Ltagged_\name
    ldr     x16, [x0]
    and     x16, x16, #ISA_MASK
.Lclass_\name:
.endm

.macro TAGGED_CLASS name, miss
.Ltagged_\name:
    adrp    x16, runtime_tagged_classes
    add     x16, x16, :lo12:runtime_tagged_classes
    ldr     x16, [x16, x9, lsl #3]
    cbnz    x16, .Lclass_\name
    b       \miss
.endm

/* A result buffer travels in x8, so one entry serves every result type. */
.macro ALIAS name, target
    .globl  \name
    .type   \name, %function
    .set    \name, \target
.endm

ENTRY objc_msgSend, 6
    CLASS   send, runtime_return_zero
    PROBE   send, .Lmiss_send
    br      x17
.Lmiss_send:
    mov     x9, #0
    b       runtime_enter_slow_path
    PROBE_ON send, .Lmiss_send
    TAGGED_CLASS send, .Lmiss_send
END objc_msgSend
ALIAS objc_msgSend_stret, objc_msgSend
ALIAS objc_msgSend_fpret, objc_msgSend
ALIAS objc_msgSend_fp2ret, objc_msgSend

/* x0 points to the receiver and a class. */
.macro SEND_SUPER name, entry
ENTRY \name, 6
    ldr     x16, [x0, #8]
    .if \entry == ENTRY_SUPER2
    ldr     x16, [x16, #CLASS_SUPERCLASS]
    .endif
    PROBE   \name, .Lmiss_\name
    ldr     x0, [x0]
    br      x17
.Lmiss_\name:
    mov     x9, #\entry
    b       runtime_enter_slow_path
    PROBE_ON \name, .Lmiss_\name
END \name
ALIAS \name\()_stret, \name
.endm

SEND_SUPER objc_msgSendSuper, ENTRY_SUPER
SEND_SUPER objc_msgSendSuper2, ENTRY_SUPER2

ENTRY objc_msg_lookup, 6
    CLASS   lookup, .Lnil_lookup
    PROBE   lookup, .Lmiss_lookup
    mov     x0, x17
    ret
.Lnil_lookup:
    adr     x0, runtime_return_zero
    ret
.Lmiss_lookup:
    b       runtime_slow_lookup
    PROBE_ON lookup, .Lmiss_lookup
    TAGGED_CLASS lookup, .Lmiss_lookup
END objc_msg_lookup

ENTRY objc_msg_lookup_super, 6
    cbz     x0, .Lnil_lookup
    ldp     x9, x16, [x0]
    cbz     x9, .Lnil_lookup
    PROBE   lookup_super, .Lmiss_lookup_super
    mov     x0, x17
    ret
.Lmiss_lookup_super:
    b       runtime_slow_lookup_super
    PROBE_ON lookup_super, .Lmiss_lookup_super
END objc_msg_lookup_super

PRIVATE runtime_return_zero
    mov     x0, #0
    mov     x1, #0
    .irp n, 0, 1, 2, 3
    movi    v\n\().2d, #0
    .endr
    ret
END runtime_return_zero

/* The method's selector is not stored in it, so the slow path supplies it. */
ENTRY method_invoke
    cbz     x0, runtime_return_zero
    mov     x9, #ENTRY_METHOD
    b       runtime_enter_slow_path
END method_invoke
ALIAS method_invoke_stret, method_invoke

.macro FORWARD name, entry
ENTRY \name
    mov     x9, #(ENTRY_FORWARD | \entry)
    b       runtime_enter_slow_path
END \name
ALIAS \name\()_stret, \name
.endm

.hidden runtime_forward_past_hooks, runtime_forward_past_hooks_stret
FORWARD _objc_msgForward, 0
FORWARD runtime_forward_past_hooks, ENTRY_HOOKS_ASKED

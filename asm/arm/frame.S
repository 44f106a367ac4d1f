/* Moves a call's registers into a frame (src/sys/frame.rs) and back. */
#include "cpu.h"

/* `core` and `vfp` are stm and vstm, or ldm and vldm. r5 is overwritten. */
.macro MOVE_REGISTERS core, vfp, frame
    add     r5, \frame, #FRAME_VECTORS
    \vfp    r5, {d0-d7}
    add     r5, \frame, #FRAME_INTEGERS
    \core   r5, {r0-r3}
.endm

/* Four registers keep the stack aligned to 8 bytes. */
.macro OPEN_FRAME
    .fnstart
    push    {r4, r5, fp, lr}
    .save   {r4, r5, fp, lr}
    .cfi_def_cfa_offset 16
    .cfi_offset r4, -16
    .cfi_offset r5, -12
    .cfi_offset fp, -8
    .cfi_offset lr, -4
    add     fp, sp, #8
    .setfp  fp, sp, #8
    .cfi_def_cfa fp, 8
.endm

.macro CLOSE_FRAME
    sub     sp, fp, #8
    pop     {r4, r5, fp, lr}
    .cfi_def_cfa sp, 0
    .irp register, r4, r5, fp, lr
    .cfi_restore \register
    .endr
.endm

/*
 * Entered by a jump, with the ENTRY_ bits in ip. Rust returns an IMP to jump to with the frame's
 * arguments, or null to return the frame's results.
 */
PRIVATE runtime_enter_slow_path
    OPEN_FRAME
    sub     r4, sp, #FRAME_SIZE
    bic     r4, r4, #15
    mov     sp, r4
    MOVE_REGISTERS stm, vstm, r4
    add     r5, fp, #8
    str     r5, [r4, #FRAME_STACK]
    /* Rust's result is a struct of two words, which this CPU returns in memory. */
    sub     sp, sp, #8
    mov     r0, sp
    mov     r1, r4
    mov     r2, ip
    bl      runtime_slow_send
    ldr     ip, [sp]
    MOVE_REGISTERS ldm, vldm, r4
    CLOSE_FRAME
    cmp     ip, #0
    bxne    ip
    bx      lr
    .fnend
END runtime_enter_slow_path

/* (frame, imp, bytes of stack arguments): calls, and leaves the results in the frame. */
PRIVATE runtime_call_with_frame
    OPEN_FRAME
    mov     r4, r0
    mov     ip, r1
    sub     r3, sp, r2
    bic     r3, r3, #7
    mov     sp, r3
    ldr     r0, [r4, #FRAME_STACK]
1:  subs    r2, r2, #4
    ldrhs   r1, [r0, r2]
    strhs   r1, [r3, r2]
    bhi     1b
    MOVE_REGISTERS ldm, vldm, r4
    blx     ip
    MOVE_REGISTERS stm, vstm, r4
    CLOSE_FRAME
    bx      lr
    .fnend
END runtime_call_with_frame

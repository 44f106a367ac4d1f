/* Moves a call's registers into a frame (src/sys/frame.rs) and back. */
#include "cpu.h"

/* `pair` and `single` are stp and str, or ldp and ldr. */
.macro MOVE_REGISTERS pair, single, frame
    \pair   q0, q1, [\frame, #FRAME_VECTORS + 0]
    \pair   q2, q3, [\frame, #FRAME_VECTORS + 32]
    \pair   q4, q5, [\frame, #FRAME_VECTORS + 64]
    \pair   q6, q7, [\frame, #FRAME_VECTORS + 96]
    \pair   x0, x1, [\frame, #FRAME_INTEGERS + 0]
    \pair   x2, x3, [\frame, #FRAME_INTEGERS + 16]
    \pair   x4, x5, [\frame, #FRAME_INTEGERS + 32]
    \pair   x6, x7, [\frame, #FRAME_INTEGERS + 48]
    \single x8, [\frame, #FRAME_INTEGERS + 64]
.endm

.macro OPEN_FRAME
    stp     x29, x30, [sp, #-16]!
    .cfi_def_cfa_offset 16
    .cfi_offset x29, -16
    .cfi_offset x30, -8
    mov     x29, sp
    .cfi_def_cfa_register x29
.endm

.macro CLOSE_FRAME
    mov     sp, x29
    ldp     x29, x30, [sp], #16
    .cfi_def_cfa sp, 0
    .cfi_restore x29
    .cfi_restore x30
.endm

/*
 * Entered by a jump, with the ENTRY_ bits in x9. Rust returns an IMP to jump to with the
 * frame's arguments, or null to return the frame's results.
 */
PRIVATE runtime_enter_slow_path
    OPEN_FRAME
    sub     sp, sp, #FRAME_SIZE
    MOVE_REGISTERS stp, str, sp
    add     x10, x29, #16
    str     x10, [sp, #FRAME_STACK]
    mov     x0, sp
    mov     x1, x9
    bl      runtime_slow_send
    mov     x17, x0
    MOVE_REGISTERS ldp, ldr, sp
    CLOSE_FRAME
    cbz     x17, 1f
    br      x17
1:  ret
END runtime_enter_slow_path

/* (frame, imp, bytes of stack arguments): calls, and leaves the results in the frame. */
PRIVATE runtime_call_with_frame
    OPEN_FRAME
    str     x0, [sp, #-16]!
    mov     x9, x0
    mov     x17, x1
    sub     x10, sp, x2
    and     sp, x10, #-16
    ldr     x10, [x9, #FRAME_STACK]
    b       2f
1:  ldr     x11, [x10, x2]
    str     x11, [sp, x2]
2:  subs    x2, x2, #8
    b.hs    1b
    MOVE_REGISTERS ldp, ldr, x9
    blr     x17
    ldur    x9, [x29, #-16]
    MOVE_REGISTERS stp, str, x9
    CLOSE_FRAME
    ret
END runtime_call_with_frame

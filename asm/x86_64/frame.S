/* Moves a call's registers into a frame (src/sys/frame.rs) and back. */
#include "cpu.h"

.hidden runtime_vector_width, runtime_can_ask_about_zmm

/* The whole ymm or zmm registers lie after the frame, where Rust does not look. */
#define WIDE 256
#define SAVED_WIDTH (WIDE + 8 * 64)
#define XINUSE_ZMM_UPPER_HALVES (1 << 6)
#define VECTORS 0, 1, 2, 3, 4, 5, 6, 7

.macro LOAD_ARGUMENTS frame
    mov     FRAME_INTEGERS + 0(\frame), %rdi
    mov     FRAME_INTEGERS + 8(\frame), %rsi
    mov     FRAME_INTEGERS + 16(\frame), %rdx
    mov     FRAME_INTEGERS + 24(\frame), %rcx
    mov     FRAME_INTEGERS + 32(\frame), %r8
    mov     FRAME_INTEGERS + 40(\frame), %r9
    mov     FRAME_INTEGERS + 48(\frame), %rax
    .irp n, VECTORS
    movaps  FRAME_VECTORS + 16 * \n(\frame), %xmm\n
    .endr
.endm

.macro OPEN_FRAME
    push    %rbp
    .cfi_def_cfa_offset 16
    .cfi_offset %rbp, -16
    mov     %rsp, %rbp
    .cfi_def_cfa_register %rbp
.endm

.macro LEAVE_BY exit:vararg
    .cfi_remember_state
    leave
    .cfi_def_cfa %rsp, 8
    \exit
    .cfi_restore_state
.endm

/* Sets the zero flag if the saved registers are clear in the given 16-byte lanes. */
.macro TEST_LANES lanes:vararg
    pxor    %xmm8, %xmm8
    .irp lane, \lanes
    .irp n, VECTORS
    por     WIDE + 64 * \n + 16 * \lane(%rsp), %xmm8
    .endr
    .endr
    ptest   %xmm8, %xmm8
.endm

/*
 * Starts code that must not run even on a wrong guess: a speculated zmm instruction can leave a
 * Xeon a quarter slower for the rest of the process. A branch that was never taken is not guessed.
 */
.macro UNGUESSED label
    int3
    .p2align 6, 0xcc
\label:
    lfence
.endm

/*
 * Entered by a jump, with the ENTRY_ bits in r11. Rust returns an IMP to jump to with the
 * frame's arguments, or null to return the frame's results, with their x87 count in rdx.
 */
PRIVATE runtime_enter_slow_path
    .if FRAME_SIZE > WIDE
    .error "the frame overlaps the wide registers"
    .endif
    OPEN_FRAME
    sub     $(SAVED_WIDTH + 8), %rsp
    and     $-64, %rsp
    mov     %rdi, FRAME_INTEGERS + 0(%rsp)
    mov     %rsi, FRAME_INTEGERS + 8(%rsp)
    mov     %rdx, FRAME_INTEGERS + 16(%rsp)
    mov     %rcx, FRAME_INTEGERS + 24(%rsp)
    mov     %r8, FRAME_INTEGERS + 32(%rsp)
    mov     %r9, FRAME_INTEGERS + 40(%rsp)
    mov     %rax, FRAME_INTEGERS + 48(%rsp)
    lea     16(%rbp), %rax
    mov     %rax, FRAME_STACK(%rsp)

    /* A zmm instruction can lower the core's clock, so ask whether any is needed. */
    mov     runtime_vector_width(%rip), %esi
    cmpb    $0, runtime_can_ask_about_zmm(%rip)
    je      1f
    mov     $1, %ecx
    xgetbv
    test    $XINUSE_ZMM_UPPER_HALVES, %al
    jnz     1f
    mov     $32, %esi
1:  mov     %esi, SAVED_WIDTH(%rsp)

    cmp     $32, %esi
    jb      3f
    ja      .Lsave_zmm
    .irp n, VECTORS
    vmovaps %ymm\n, WIDE + 64 * \n(%rsp)
    .endr
.Lsaved_wide:
    vzeroupper
3:  .irp n, VECTORS
    movaps  %xmm\n, FRAME_VECTORS + 16 * \n(%rsp)
    .endr

    mov     %rsp, %rdi
    mov     %r11d, %esi
    call    runtime_slow_send
    test    %rax, %rax
    jz      .Lreturn
    mov     %rax, %r11
    LOAD_ARGUMENTS %rsp

    /* Upper lanes are reloaded only when in use: dirty ones slow all later SSE code. */
    cmpl    $32, SAVED_WIDTH(%rsp)
    jb      .Ljump
    ja      .Lcheck_zmm
.Lcheck_ymm:
    TEST_LANES 1
    jnz     .Lload_ymm
.Ljump:
    LEAVE_BY jmp *%r11

.Lreturn:
    cmp     $1, %rdx
    jb      2f
    je      1f
    fldt    FRAME_VECTORS + 16(%rsp)
1:  fldt    FRAME_VECTORS(%rsp)
2:  mov     FRAME_INTEGERS(%rsp), %rax
    mov     FRAME_INTEGERS + 8(%rsp), %rdx
    movaps  FRAME_VECTORS(%rsp), %xmm0
    movaps  FRAME_VECTORS + 16(%rsp), %xmm1
    LEAVE_BY ret

.Lcheck_zmm:
    TEST_LANES 2, 3
    jnz     .Lload_zmm
    jmp     .Lcheck_ymm

UNGUESSED .Lsave_zmm
    .irp n, VECTORS
    vmovaps %zmm\n, WIDE + 64 * \n(%rsp)
    .endr
    jmp     .Lsaved_wide

UNGUESSED .Lload_zmm
    .irp n, VECTORS
    vmovaps WIDE + 64 * \n(%rsp), %zmm\n
    .endr
    jmp     .Ljump

UNGUESSED .Lload_ymm
    .irp n, VECTORS
    vmovaps WIDE + 64 * \n(%rsp), %ymm\n
    .endr
    jmp     .Ljump
END runtime_enter_slow_path

/* (frame, imp, bytes of stack arguments, x87 results): calls, and leaves the results in the frame. */
PRIVATE runtime_call_with_frame
    OPEN_FRAME
    push    %rdi
    push    %rcx
    mov     %rdi, %r10
    mov     %rsi, %r11
    sub     %rdx, %rsp
    and     $-16, %rsp
    mov     FRAME_STACK(%r10), %rsi
    jmp     2f
1:  mov     (%rsi, %rdx), %rax
    mov     %rax, (%rsp, %rdx)
2:  sub     $8, %rdx
    jae     1b
    LOAD_ARGUMENTS %r10
    mov     $8, %eax                        /* in case the method is variadic */
    call    *%r11

    mov     -8(%rbp), %r10
    mov     %rax, FRAME_INTEGERS(%r10)
    mov     %rdx, FRAME_INTEGERS + 8(%r10)
    movaps  %xmm0, FRAME_VECTORS(%r10)
    movaps  %xmm1, FRAME_VECTORS + 16(%r10)
    cmpq    $1, -16(%rbp)
    jb      3f
    fstpt   FRAME_VECTORS(%r10)
    je      3f
    fstpt   FRAME_VECTORS + 16(%r10)
3:  LEAVE_BY ret
END runtime_call_with_frame

/* The cached send. src/model/cache.rs describes the table that these entries probe. */
#include "cpu.h"

/*
 * From a class in r10, falls through with the IMP in r11, or jumps to `miss`. Only r10 and r11
 * are free: rax counts a variadic call's vector arguments. PROBE_ON must follow, out of line.
 */
.macro PROBE name, sel, miss
    mov     CLASS_CACHE(%r10), %r10
    mov     (\sel), %r11d
    and     (%r10), %r11d
    add     %r11, %r10                      /* 16 bytes before the bucket */
    mov     (\sel), %r11
    cmp     16(%r10), %r11
    jne     .Lcollision_\name
.Lfound_\name:
    mov     24(%r10), %r11
    sub     runtime_imp_secret(%rip), %r11  /* decodes; the two markers are below any secret */
    jbe     \miss
.endm

.macro PROBE_ON name, miss
.Lcollision_\name:
    cmpq    $0, 16(%r10)
    je      \miss
    sub     $16, %r10
    cmpq    $0, 16(%r10)
    jle     1f
    add     16(%r10), %r10                  /* the header: wrap to the last bucket */
    add     $16, %r10
1:  cmp     16(%r10), %r11
    je      .Lfound_\name
    jmp     .Lcollision_\name
.endm

/* Leaves the receiver's class in r10. TAGGED_CLASS must follow, out of line. */
.macro CLASS name, self, low
    test    \self, \self
    jz      .Lnil_\name
    test    $TAG_MASK, \low
    jnz     .Ltagged_\name
    mov     .Lisa_mask(%rip), %r10
    and     (\self), %r10
.Lclass_\name:
.endm

.macro TAGGED_CLASS name, self, miss
.Ltagged_\name:
    mov     \self, %r11
    and     $TAG_MASK, %r11d
    lea     runtime_tagged_classes(%rip), %r10
    mov     (%r10, %r11, 8), %r10
    test    %r10, %r10
    jnz     .Lclass_\name
    jmp     \miss
.endm

/* The receiver is nil, so rdi is either zero or the result buffer, which is to be returned. */
.macro RETURN_ZERO x87
    .rept \x87
    fldz
    .endr
    mov     %rdi, %rax
    xor     %edx, %edx
    xorps   %xmm0, %xmm0
    xorps   %xmm1, %xmm1
    ret
.endm

/* The hit path fills one 64-byte line; crossing it costs a third more. */
.macro SEND name, self, low, sel, entry, x87
ENTRY \name, 6
    CLASS   \name, \self, \low
    PROBE   \name, \sel, .Lmiss_\name
    jmp     *%r11
    .p2align 6, 0xcc
.Lnil_\name:
    RETURN_ZERO \x87
.Lmiss_\name:
    mov     $(\entry | \x87 << ENTRY_X87_SHIFT), %r11d
    jmp     runtime_enter_slow_path
    PROBE_ON \name, .Lmiss_\name
    TAGGED_CLASS \name, \self, .Lmiss_\name
END \name
.endm

SEND objc_msgSend,        %rdi, %dil, %rsi, 0, 0
SEND objc_msgSend_fpret,  %rdi, %dil, %rsi, 0, 1
SEND objc_msgSend_fp2ret, %rdi, %dil, %rsi, 0, 2
SEND objc_msgSend_stret,  %rsi, %sil, %rdx, ENTRY_STRET, 0

/* `super` points to the receiver and a class. */
.macro SEND_SUPER name, super, sel, entry
ENTRY \name, 6
    mov     8(\super), %r10
    .if (\entry) & ENTRY_SUPER2
    mov     CLASS_SUPERCLASS(%r10), %r10
    .endif
    PROBE   \name, \sel, .Lmiss_\name
    mov     (\super), \super
    jmp     *%r11
.Lmiss_\name:
    mov     $(\entry), %r11d
    jmp     runtime_enter_slow_path
    PROBE_ON \name, .Lmiss_\name
END \name
.endm

SEND_SUPER objc_msgSendSuper,        %rdi, %rsi, ENTRY_SUPER
SEND_SUPER objc_msgSendSuper2,       %rdi, %rsi, ENTRY_SUPER2
SEND_SUPER objc_msgSendSuper_stret,  %rsi, %rdx, (ENTRY_SUPER | ENTRY_STRET)
SEND_SUPER objc_msgSendSuper2_stret, %rsi, %rdx, (ENTRY_SUPER2 | ENTRY_STRET)

/* A lookup has registers to spare, which saves two instructions of PROBE. */
.macro RETURN_CACHED name, miss
    mov     CLASS_CACHE(%r10), %r10
    mov     (%rsi), %r11
    mov     (%r10), %rcx
    and     %r11, %rcx
    cmp     16(%r10, %rcx), %r11
    jne     .Lelsewhere_\name
    mov     24(%r10, %rcx), %rax
1:  sub     runtime_imp_secret(%rip), %rax
    jbe     \miss
    ret
.Lfound_\name:
    mov     24(%r10), %rax
    jmp     1b
.Lelsewhere_\name:
    add     %rcx, %r10
    PROBE_ON \name, \miss
.endm

/* A caller that expects a long double pops the x87 stack; the selector's types tell. */
    .p2align 6, 0xcc
PRIVATE runtime_lookup_for_nil
.Lnil_lookup:
    lea     runtime_return_zero(%rip), %rax
    test    %rsi, %rsi
    jz      1f
    mov     SELECTOR_TYPES(%rsi), %rcx
    test    %rcx, %rcx
    jz      1f
    cmpb    $'D', (%rcx)
    je      2f
1:  ret
2:  lea     runtime_return_zero_x87(%rip), %rax
    ret
END runtime_lookup_for_nil

/* With nil's path just above, every branch is short, and the hit path fits one line. */
ENTRY objc_msg_lookup, 6
    CLASS   lookup, %rdi, %dil
    RETURN_CACHED lookup, .Lmiss_lookup
    TAGGED_CLASS lookup, %rdi, .Lmiss_lookup
.Lmiss_lookup:
    jmp     runtime_slow_lookup
END objc_msg_lookup

ENTRY objc_msg_lookup_super, 6
    test    %rdi, %rdi
    jz      .Lnil_lookup
    cmpq    $0, (%rdi)
    je      .Lnil_lookup
    mov     8(%rdi), %r10
    RETURN_CACHED lookup_super, .Lmiss_lookup_super
.Lmiss_lookup_super:
    jmp     runtime_slow_lookup_super
END objc_msg_lookup_super

PRIVATE runtime_return_zero
    RETURN_ZERO 0
END runtime_return_zero

PRIVATE runtime_return_zero_x87
    RETURN_ZERO 1
END runtime_return_zero_x87

/* The method's selector is not stored in it, so the slow path supplies it. */
.macro INVOKE name, self, entry
ENTRY \name
    test    \self, \self
    jz      runtime_return_zero
    mov     $(\entry), %r11d
    jmp     runtime_enter_slow_path
END \name
.endm

INVOKE method_invoke,       %rdi, ENTRY_METHOD
INVOKE method_invoke_stret, %rsi, (ENTRY_METHOD | ENTRY_STRET)

.macro FORWARD name, entry
ENTRY \name
    mov     $(ENTRY_FORWARD | \entry), %r11d
    jmp     runtime_enter_slow_path
END \name
.endm

.hidden runtime_forward_past_hooks, runtime_forward_past_hooks_stret
FORWARD _objc_msgForward, 0
FORWARD _objc_msgForward_stret, ENTRY_STRET
FORWARD runtime_forward_past_hooks, ENTRY_HOOKS_ASKED
FORWARD runtime_forward_past_hooks_stret, (ENTRY_HOOKS_ASKED | ENTRY_STRET)

    .section .rodata
    .p2align 3
.Lisa_mask:
    .quad   ISA_MASK

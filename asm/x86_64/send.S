/* The cached send. src/model/cache.rs describes the table that these entries probe. */
#include "cpu.h"

/*
 * From a class in r10, falls through with the IMP in r11, or jumps to `miss`. Only r10 and r11
 * are free, because rax counts a variadic call's vector arguments. PROBE_ON must follow, out of
 * line.
 */
.macro PROBE name, sel, miss
.Lprobe_\name:
    mov     CLASS_CACHE(%r10), %r10
.Ltable_\name:
    mov     (\sel), %r11d
    and     (%r10), %r11d
    add     %r11, %r10                      /* 16 bytes before the bucket */
    mov     (\sel), %r11
    cmp     16(%r10), %r11
    jne     .Lcollision_\name
.Lfound_\name:
    mov     24(%r10), %r11
.Ldecode_\name:
    sub     runtime_imp_secret(%rip), %r11  /* the two markers are below any secret */
    jbe     \miss
.endm

/* The rest of a probe, whose key is in r11. Nearly every key is in its first bucket or the next. */
.macro PROBE_ON name, sel, miss
.Lcollision_\name:
    cmp     (%r10), %r11
    je      1f
    mov     16(%r10), %r11
    test    $1, %r11b
    jz      2f
    mov     CLASS_CACHE - 1(%r11), %r10     /* empty, and it falls back to this class */
    jmp     .Ltable_\name
1:  mov     8(%r10), %r11
    jmp     .Ldecode_\name
2:  mov     (\sel), %r11
    jmp     .Lsearch_\name
    SEARCH  \name, \sel, \miss
.endm

/* Goes on from the bucket 16 bytes after r10, which does not have the key in r11. */
.macro SEARCH name, sel, miss
.Lstep_\name:
    sub     $16, %r10
    cmp     16(%r10), %r11
    je      .Lfound_\name
.Lsearch_\name:
    cmpq    $0, 16(%r10)
    js      .Lstep_\name                    /* another key */
    mov     16(%r10), %r11
    btr     $0, %r11
    jnc     1f
    mov     %r11, %r10                      /* empty, and it falls back to this class */
    jmp     .Lprobe_\name
1:  test    %r11, %r11
    jle     \miss                           /* empty, or filled just now */
    lea     32(%r10, %r11), %r10            /* the header: wrap round to the last bucket */
    mov     (\sel), %r11
    jmp     .Lstep_\name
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

/* The hit path fits one 64-byte line. Crossing into a second costs a third more time. */
.macro SEND name, self, low, sel, entry, x87
ENTRY \name, 6
    CLASS   \name, \self, \low
    PROBE   \name, \sel, .Lmiss_\name
    jmp     *%r11
    .org    \name + 64, 0xcc                /* does not assemble if the path is longer */
.Lnil_\name:
    RETURN_ZERO \x87
.Lmiss_\name:
    mov     $(\entry | \x87 << ENTRY_X87_SHIFT), %r11d
    jmp     runtime_enter_slow_path
    TAGGED_CLASS \name, \self, .Lmiss_\name
    PROBE_ON \name, \sel, .Lmiss_\name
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
    PROBE_ON \name, \sel, .Lmiss_\name
END \name
.endm

SEND_SUPER objc_msgSendSuper,        %rdi, %rsi, ENTRY_SUPER
SEND_SUPER objc_msgSendSuper2,       %rdi, %rsi, ENTRY_SUPER2
SEND_SUPER objc_msgSendSuper_stret,  %rsi, %rdx, (ENTRY_SUPER | ENTRY_STRET)
SEND_SUPER objc_msgSendSuper2_stret, %rsi, %rdx, (ENTRY_SUPER2 | ENTRY_STRET)

/* A lookup has registers to spare, which saves two instructions of PROBE. */
.macro RETURN_CACHED function, name, miss
.Lprobe_\name:
    mov     CLASS_CACHE(%r10), %r10
    mov     (%rsi), %r11
.Ltable_\name:
    mov     (%r10), %rcx
    and     %r11, %rcx
    cmp     16(%r10, %rcx), %r11
    jne     .Lcollision_\name
    mov     24(%r10, %rcx), %rax
.Ldecode_\name:
    sub     runtime_imp_secret(%rip), %rax
    jbe     \miss
    ret
    .org    \function + 64, 0xcc            /* does not assemble if the path is longer */
.Lcollision_\name:
    cmp     (%r10, %rcx), %r11
    je      1f
    mov     16(%r10, %rcx), %rax
    test    $1, %al
    jz      .Lfurther_\name
    mov     CLASS_CACHE - 1(%rax), %r10     /* empty, and it falls back to this class */
    jmp     .Ltable_\name
1:  mov     8(%r10, %rcx), %rax
    sub     runtime_imp_secret(%rip), %rax
    jbe     \miss
    ret
.endm

/* The rest of RETURN_CACHED. */
.macro LOOK_FURTHER name, miss
.Lfurther_\name:
    add     %rcx, %r10
    jmp     .Lsearch_\name
.Lfound_\name:
    mov     24(%r10), %rax
    jmp     .Ldecode_\name
    SEARCH  \name, %rsi, \miss
.endm

/* A caller pops the x87 stack for some result types, which a typed selector gives. */
    .p2align 6, 0xcc
PRIVATE runtime_lookup_for_nil
.Lnil_lookup:
    lea     runtime_return_zero(%rip), %rax
    test    %rsi, %rsi
    jz      1f
    mov     SELECTOR_TYPES(%rsi), %rcx
    jrcxz   1f
    movzbl  (%rcx), %ecx
    cmpb    $0, (.Lmay_start_x87_type - .Lreturn_zero)(%rax, %rcx)
    jne     runtime_lookup_for_nil_by_type
1:  ret
END runtime_lookup_for_nil

/* With nil's path just above, every branch is short, and the hit path fits one line. */
ENTRY objc_msg_lookup, 6
    CLASS   lookup, %rdi, %dil
    RETURN_CACHED objc_msg_lookup, lookup, .Lmiss_lookup
    TAGGED_CLASS lookup, %rdi, .Lmiss_lookup
.Lmiss_lookup:
    jmp     runtime_slow_lookup
    LOOK_FURTHER lookup, .Lmiss_lookup
END objc_msg_lookup

ENTRY objc_msg_lookup_super, 6
    test    %rdi, %rdi
    jz      .Lnil_lookup_super
    cmpq    $0, (%rdi)
    je      .Lnil_lookup_super
    mov     8(%rdi), %r10
    RETURN_CACHED objc_msg_lookup_super, lookup_super, .Lmiss_lookup_super
.Lnil_lookup_super:
    jmp     .Lnil_lookup
.Lmiss_lookup_super:
    jmp     runtime_slow_lookup_super
    LOOK_FURTHER lookup_super, .Lmiss_lookup_super
END objc_msg_lookup_super

PRIVATE runtime_lookup_for_nil_by_type
    push    %rax
    .cfi_adjust_cfa_offset 8
    mov     %rsi, %rdi
    call    runtime_x87_results
    cmp     $1, %rax
    pop     %rax
    .cfi_adjust_cfa_offset -8
    lea     runtime_return_zero_x87(%rip), %rcx
    cmove   %rcx, %rax
    lea     runtime_return_zero_x87_pair(%rip), %rcx
    cmova   %rcx, %rax
    ret
END runtime_lookup_for_nil_by_type

    .p2align 4
.Lreturn_zero:
PRIVATE runtime_return_zero
    RETURN_ZERO 0
END runtime_return_zero

/*
 * gcc encodes __float128 as it does long double, but does not pop it. The x87 stack is empty at
 * any correct call, so emptying it here keeps such results from piling up.
 */
PRIVATE runtime_return_zero_x87
    emms
    RETURN_ZERO 1
END runtime_return_zero_x87

PRIVATE runtime_return_zero_x87_pair
    emms
    RETURN_ZERO 2
END runtime_return_zero_x87_pair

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

/* For each byte, whether an encoding that starts with it may be of a type that is returned on the
 * x87 stack: long double, a complex number, an aggregate, or any of those with a qualifier. */
.Lmay_start_x87_type:
    .irp byte, 0x28, 0x41, 0x44, 0x4e, 0x4f, 0x52, 0x6a, 0x6e, 0x6f, 0x72, 0x7b
    .org    .Lmay_start_x87_type + \byte    /* ( A D N O R j n o r { */
    .byte   1
    .endr
    .org    .Lmay_start_x87_type + 256

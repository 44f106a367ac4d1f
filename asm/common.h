/* Assembler macros for every CPU. The includer defines LANDING_PAD. */

/* Opens an exported function. */
.macro ENTRY name, align=4
    .text
    .p2align \align
    .globl \name
    .type \name, %function
\name:
    .cfi_startproc
    LANDING_PAD
.endm

/* Opens a function that only the library sees. */
.macro PRIVATE name
    .hidden \name
    ENTRY \name
.endm

.macro END name
    .cfi_endproc
    .size \name, . - \name
.endm

/* Defined in Rust. Hiding them here keeps them out of the exports. */
.hidden runtime_slow_send, runtime_slow_lookup, runtime_slow_lookup_super
.hidden runtime_x87_results, runtime_imp_secret, runtime_tagged_classes
.hidden runtime_return, runtime_retain_and_return, runtime_claim, runtime_claim_unretained
.hidden runtime_retain, runtime_thread_words_offset, runtime_plain_isa_bit, runtime_foreign_pools
.hidden runtime_return_by_class, runtime_enumerate_classes

.section .note.GNU-stack, "", %progbits

/* Block IMPs. src/sys/trampoline.rs maps copies of the table, each before a table of data. */
#include "cpu.h"

/* r10 points to the block. The block takes self's place, and self takes _cmd's. */
PRIVATE runtime_call_block
    mov     %rdi, %rsi
    mov     (%r10), %rdi
    jmp     *BLOCK_INVOKE(%rdi)
END runtime_call_block

PRIVATE runtime_call_block_stret
    mov     %rsi, %rdx
    mov     (%r10), %rsi
    jmp     *BLOCK_INVOKE(%rsi)
END runtime_call_block_stret

    .section runtime_trampolines, "ax", %progbits
    .balign TRAMPOLINE_TABLE_SIZE
    .globl  runtime_trampoline_table
    .hidden runtime_trampoline_table
runtime_trampoline_table:
    .rept TRAMPOLINE_TABLE_SIZE / TRAMPOLINE_SIZE
1:  LANDING_PAD
    lea     1b + TRAMPOLINE_TABLE_SIZE(%rip), %r10
    jmp     *8(%r10)
    .balign TRAMPOLINE_SIZE, 0xcc
    .endr

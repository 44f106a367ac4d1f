/* Block IMPs. src/sys/trampoline.rs maps copies of the table, each before a table of data. */
#include "cpu.h"

/* x17 points to the block. The block takes self's place, and self takes _cmd's. */
    .globl  runtime_call_block_stret
    .hidden runtime_call_block_stret
    .set    runtime_call_block_stret, runtime_call_block
PRIVATE runtime_call_block
    mov     x1, x0
    ldr     x0, [x17]
    ldr     x16, [x0, #BLOCK_INVOKE]
    br      x16
END runtime_call_block

    .section runtime_trampolines, "ax", %progbits
    .balign TRAMPOLINE_TABLE_SIZE
    .globl  runtime_trampoline_table
    .hidden runtime_trampoline_table
runtime_trampoline_table:
    .rept TRAMPOLINE_TABLE_SIZE / TRAMPOLINE_SIZE
1:  LANDING_PAD
    adr     x17, 1b + TRAMPOLINE_TABLE_SIZE
    ldr     x16, [x17, #8]
    br      x16
    .endr

/* Block IMPs. src/sys/trampoline.rs maps copies of the table, each before a table of data. */
#include "cpu.h"

/* ip points past the block and the handler. The block replaces self, and self replaces _cmd. */
.macro CALL_BLOCK name, self, selector
PRIVATE \name
    mov     \selector, \self
    ldr     \self, [ip, #-8]
    ldr     pc, [\self, #BLOCK_INVOKE]
END \name
.endm

CALL_BLOCK runtime_call_block,       r0, r1
CALL_BLOCK runtime_call_block_stret, r1, r2

    .section runtime_trampolines, "ax", %progbits
    .balign TRAMPOLINE_TABLE_SIZE
    .globl  runtime_trampoline_table
    .hidden runtime_trampoline_table
runtime_trampoline_table:
    /* pc reads 8 bytes ahead, so ip points past the two words of data. */
    .rept TRAMPOLINE_TABLE_SIZE / TRAMPOLINE_SIZE
    add     ip, pc, #TRAMPOLINE_TABLE_SIZE
    ldr     pc, [ip, #-4]
    .endr

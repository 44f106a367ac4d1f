// User code on the slow path may overwrite any argument register. This overwrites them all.

#ifndef SCRAMBLE_H
#define SCRAMBLE_H

static inline void scramble_argument_registers(void) {
#ifdef __x86_64__
    __asm__ volatile(".irp r, rax, rdi, rsi, rdx, rcx, r8, r9\n"
                     "movq $-1, %%\\r\n"
                     ".endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "pcmpeqd %%xmm\\n, %%xmm\\n\n"
                     ".endr\n"
                     :
                     :
                     : "rax", "rdi", "rsi", "rdx", "rcx", "r8", "r9", "xmm0", "xmm1", "xmm2",
                       "xmm3", "xmm4", "xmm5", "xmm6", "xmm7");
#elif defined(__arm__)
    __asm__ volatile(".irp n, 0, 1, 2, 3\n"
                     "mvn r\\n, #0\n"
                     ".endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "vmov d\\n, r0, r1\n"
                     ".endr\n"
                     :
                     :
                     : "r0", "r1", "r2", "r3", "d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7");
#else
    __asm__ volatile(".irp n, 0, 1, 2, 3, 4, 5, 6, 7, 8\n"
                     "mov x\\n, #-1\n"
                     ".endr\n"
                     ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\n"
                     "movi v\\n\\().16b, #255\n"
                     ".endr\n"
                     :
                     :
                     : "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "v0", "v1", "v2",
                       "v3", "v4", "v5", "v6", "v7");
#endif
}

#endif

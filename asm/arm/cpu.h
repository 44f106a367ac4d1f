/*
 * The entries are ARM code, which every ARMv7-A can run. They leave by bx or blx, so callers and
 * methods may be ARM or Thumb. This CPU has no landing pads.
 */
#define LANDING_PAD

.syntax unified
.arm
/* Exceptions use the EHABI's tables, so the .cfi directives serve only debuggers. */
.cfi_sections .debug_frame

#include "../common.h"

.macro SAVE_PAIR first, second
    push    {\first, \second}
    .cfi_def_cfa_offset 8
    .cfi_offset \first, -8
    .cfi_offset \second, -4
.endm

.macro RESTORE_PAIR first, second
    pop     {\first, \second}
    .cfi_def_cfa_offset 0
    .cfi_restore \first
    .cfi_restore \second
.endm

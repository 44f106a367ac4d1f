// The assembly entries and block trampolines begin with the landing pad for an indirect branch.
//
// abi: apple
// arch: x86_64 aarch64
// flags: -fblocks

#include <objc/runtime.h>

#include "check.h"

static const char *const ENTRIES[] = {
    "objc_msgSend",
    "objc_msgSend_stret",
    "objc_msgSendSuper",
    "objc_msgSendSuper2",
    "objc_msg_lookup",
    "objc_msg_lookup_super",
    "_objc_msgForward",
    "method_invoke",
#ifdef __x86_64__
    "objc_msgSend_fpret",
    "objc_msgSend_fp2ret",
    "objc_msgSendSuper_stret",
    "objc_msgSendSuper2_stret",
    "_objc_msgForward_stret",
    "method_invoke_stret",
#endif
};

#ifdef __x86_64__
// endbr64
static const uint32_t PADS[] = {0xfa1e0ff3};
#else
// bti c, bti jc, paciasp
static const uint32_t PADS[] = {0xd503245f, 0xd50324df, 0xd503233f};
#endif

struct big {
    long words[5];
};

static void check_pad(const char *name, const void *code) {
    CHECK(code);
    for (size_t i = 0; i < COUNT_OF(PADS); i++) {
        if (memcmp(code, &PADS[i], sizeof PADS[i]) == 0) {
            return;
        }
    }
    FAIL("%s has no landing pad", name);
}

int main(void) {
    for (size_t i = 0; i < COUNT_OF(ENTRIES); i++) {
        check_pad(ENTRIES[i], dlsym(RTLD_DEFAULT, ENTRIES[i]));
    }
    for (int i = 0; i < 3; i++) {
        check_pad("a block IMP", imp_implementationWithBlock(^(UNUSED id self) {
            return i;
        }));
        check_pad("a block IMP for a structure", imp_implementationWithBlock(^(UNUSED id self) {
            return (struct big){{i}};
        }));
    }
}

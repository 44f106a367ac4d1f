// AVX and AVX-512 arguments survive a cache miss at their full width.
//
// arch: x86_64

#include "sending.h"

// Defines check_NAME, which sends eight vectors of so many bytes to add_NAME.
#define DEFINE_WIDTH(name, bytes)                                                               \
    typedef long name __attribute__((vector_size(bytes)));                                      \
                                                                                                \
    __attribute__((target(#name))) static name add_##name(                                      \
        UNUSED id self, UNUSED SEL selector, name a, name b, name c, name d, name e, name f,    \
        name g, name h) {                                                                       \
        return a + b + c + d + e + f + g + h;                                                   \
    }                                                                                           \
                                                                                                \
    __attribute__((target(#name))) static void check_##name(id receiver) {                      \
        name v = {0};                                                                           \
        for (size_t lane = 0; lane < bytes / sizeof(long); lane++) {                            \
            v[lane] = lane + 1;                                                                 \
        }                                                                                       \
        SEL selector = sel_registerName(#name);                                                 \
        __typeof__(&add_##name) send = CAST(__typeof__(&add_##name), objc_msgSend);             \
        name sum = send(receiver, selector, v, v * 2, v * 4, v * 8, v * 16, v * 32, v * 64,     \
                        v * 128);                                                               \
        for (size_t lane = 0; lane < bytes / sizeof(long); lane++) {                            \
            CHECK_EQ(sum[lane], (lane + 1) * 255);                                              \
        }                                                                                       \
    }

DEFINE_WIDTH(avx, 32)
DEFINE_WIDTH(avx512f, 64)

__attribute__((target("avx"))) static BOOL resolve(Class self, UNUSED SEL selector, SEL missing) {
    BOOL narrow = strcmp(sel_getName(missing), "avx") == 0;
    class_addMethod(self, missing, narrow ? AS_IMP(add_avx) : AS_IMP(add_avx512f), NULL);
    __builtin_ia32_vzeroall();
    return YES;
}

int main(void) {
    if (!__builtin_cpu_supports("avx")) {
        skip_test("this CPU has no AVX");
    }
    Class cls = new_subclass(objc_getClass("NSObject"), "Adder");
    class_addMethod(metaclass_of(cls), sel_registerName("resolveInstanceMethod:"), AS_IMP(resolve),
                    "c@::");
    id adder = class_createInstance(cls, 0);

    for (int round = 0; round < 2; round++) {
        check_avx(adder);
        if (__builtin_cpu_supports("avx512f")) {
            check_avx512f(adder);
        }
    }
    object_dispose(adder);
    return 0;
}

// The objc_skip_ functions step through a method's encoding, a part at a time.

#include <objc/runtime.h>

#include "check.h"

static void check_types(void) {
    CHECK_STR(objc_skip_typespec("i8"), "8");
    CHECK_STR(objc_skip_typespec("r^^vi"), "i");
    CHECK_STR(objc_skip_typespec("[4[2f]]i"), "i");
    CHECK_STR(objc_skip_typespec("{node=^{node}(?=ic)}i"), "i");
    CHECK_STR(objc_skip_typespec("@\"Widget\"i"), "i");
    CHECK_STR(objc_skip_typespec("b32I3i"), "i");
    CHECK_STR(objc_skip_typespec("jdi"), "i");
    CHECK_STR(objc_skip_typespec("![16,16f]i"), "i");
}

static void check_signature(void) {
    const char *rest = "Vv28@0:8o^{pair=ii}16f24";
    CHECK_STR(objc_skip_type_qualifiers(rest), "v28@0:8o^{pair=ii}16f24");
    CHECK_STR(objc_skip_offset("28@0"), "@0");
    CHECK_STR(objc_skip_offset("+8@0"), "@0");
    CHECK_STR(objc_skip_offset("@0"), "@0");

    for (; *rest; rest = objc_skip_argspec(rest)) {
        note("%.*s", (int)(objc_skip_typespec(rest) - rest), rest);
    }
    CHECK_NOTES("Vv @ : o^{pair=ii} f");
}

static void check_qualifiers(void) {
    CHECK_EQ(objc_get_type_qualifiers("i"), 0);
    CHECK_EQ(objc_get_type_qualifiers("r*"), _F_CONST);
    CHECK_EQ(objc_get_type_qualifiers("n^i"), _F_IN);
    CHECK_EQ(objc_get_type_qualifiers("N^i"), _F_INOUT);
    CHECK_EQ(objc_get_type_qualifiers("oO^@"), _F_OUT | _F_BYCOPY);
    CHECK_EQ(objc_get_type_qualifiers("R@"), _F_BYREF);
    CHECK_EQ(objc_get_type_qualifiers("Vv"), _F_ONEWAY);
    // This one qualifies what is pointed to.
    CHECK_EQ(objc_get_type_qualifiers("^ri"), 0);
}

int main(void) {
    check_types();
    check_signature();
    check_qualifiers();

    // GCC's runtime takes a block for two types.
    CHECK_STR(objc_skip_typespec("@?i"), "i");
    return 0;
}

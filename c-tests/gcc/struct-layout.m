// A walk over a struct's encoding gives each member's offset, and then the size of the whole.
//
// abi: gcc gnustep

#include <objc/runtime.h>

#include "check.h"

struct record {
    char tag;
    double weight;
    short sizes[3];
    struct {
        char letter;
        int number;
    } inner;
    char last;
};

// Notes the members as FIRST-LETTER@OFFSET, and then the whole as SIZE/ALIGNMENT.
static void walk(const char *types) {
    struct objc_struct_layout layout;
    unsigned offset, size, alignment;
    objc_layout_structure(types, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        const char *member;
        objc_layout_structure_get_info(&layout, &offset, &alignment, &member);
        objc_layout_structure_get_info(&layout, NULL, NULL, NULL);
        note("%c@%u", *member, offset);
    }
    objc_layout_finish_structure(&layout, &size, &alignment);
    note("%u/%u", size, alignment);
}

int main(void) {
    CHECK_EQ(sizeof(struct record), 40);
    walk(@encode(struct record));
    CHECK_MATCHES(noted_events, "^[cC]@0 d@8 \\[@16 \\{@24 [cC]@32 40/8$");
    noted_events[0] = '\0';

    walk("{bytes=ccc}");
    CHECK_NOTES("c@0 c@1 c@2 3/1");
    walk("{empty=}");
    CHECK_NOTES("0/1");
    return 0;
}

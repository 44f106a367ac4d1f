// An encoding that is malformed, too large or nested past 512 levels is refused with a message.

#include <objc/runtime.h>

#include "check.h"

enum { DEPTH_LIMIT = 512 };

// An int inside `depth` pairs of `open` and `close`. The next call reuses the buffer.
static const char *nested(int depth, const char *open, const char *close) {
    static char text[1 << 20];
    char *end = text;
    for (int level = 0; level < depth; level++) {
        end = stpcpy(end, open);
    }
    end = stpcpy(end, "i");
    for (int level = 0; level < depth; level++) {
        end = stpcpy(end, close);
    }
    return text;
}

static void walk(const char *types) {
    struct objc_struct_layout layout;
    objc_layout_structure(types, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        // Only the end of the walk matters.
    }
}

static void check_depth(const char *open, const char *close, int size) {
    CHECK_EQ(objc_sizeof_type(nested(DEPTH_LIMIT, open, close)), size);
    CHECK_STR(objc_skip_typespec(nested(DEPTH_LIMIT, open, close)), "");
    CHECK_ABORTS(FATAL "512", objc_sizeof_type(nested(DEPTH_LIMIT + 1, open, close)));
    CHECK_ABORTS(FATAL "512", objc_skip_typespec(nested(200000, open, close)));
}

int main(void) {
    const char *malformed[] = {"", "~", "[", "[3", "[3i", "[i]", "{open", "{open=i", "(open=i}",
                               "b", "j", "@\"Open", "![16", "![16,3f]"};
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        CHECK_ABORTS(FATAL "malformed", objc_sizeof_type(malformed[i]));
        CHECK_ABORTS(FATAL "malformed", objc_alignof_type(malformed[i]));
    }
    CHECK_ABORTS(FATAL "malformed", objc_skip_typespec("{open=i"));
    CHECK_ABORTS(FATAL "malformed", objc_skip_argspec("[3i"));
    CHECK_ABORTS(FATAL, walk("{open=i"));
    CHECK_ABORTS(FATAL, walk("i"));

    CHECK_ABORTS(FATAL "too large", objc_sizeof_type("[99999999999999999999i]"));
    CHECK_ABORTS(FATAL "too large", objc_sizeof_type("[65536[65536[65536[65536i]]]]"));

    check_depth("^", "", sizeof(void *));
    check_depth("[1", "]", sizeof(int));
    check_depth("{s=", "}", sizeof(int));
    check_depth("(u=", ")", sizeof(int));
    return 0;
}

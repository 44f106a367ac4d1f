// objc_addLoadImageFunc reports each image once: at once if it is loaded, else before its +load.
//
// plugin: announcing.m

#include "TestRoot.h"

static void observe(const struct mach_header *header) {
    Dl_info image;
    CHECK(dladdr(header, &image) && image.dli_fbase == header);
    note("%s", strrchr(image.dli_fname, '/') + 1);
    if (objc_getClass("Announcer")) note(getenv("ANNOUNCED") ? "late" : "early");
}

int main(void) {
    objc_addLoadImageFunc(observe);
    CHECK_NOTES("program");
    open_plugin("announcing");
    CHECK_NOTES("announcing.so early");
    CHECK(getenv("ANNOUNCED"));
}

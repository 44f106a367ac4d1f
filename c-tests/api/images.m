// The runtime knows which file each class came from.
//
// plugin: garden.m

#include "TestRoot.h"
#include "parts/lists.h"
#include "sending.h"

@interface Weed : TestRoot
@end

@implementation Weed
@end

static int times_listed(const char *image) {
    unsigned count = 0;
    const char **names = objc_copyImageNames(&count);
    int times = 0;
    for (unsigned i = 0; i < count; i++) {
        times += strcmp(names[i], image) == 0;
    }
    free(names);
    return times;
}

static objc_hook_getImageName previous_hook;

static BOOL name_made_classes(Class cls, const char **result) {
    if (!previous_hook(cls, result)) *result = "nowhere";
    return YES;
}

int main(void) {
    const char *program = class_getImageName([Weed class]);
    CHECK_MATCHES(program, "/program$");

    open_plugin("garden");
    const char *plugin = class_getImageName(objc_getClass("Rose"));
    CHECK_MATCHES(plugin, "/garden\\.so$");
    CHECK_EQ(times_listed(program), 1);
    CHECK_EQ(times_listed(plugin), 1);

    CHECK_STR(class_getImageName(new_subclass([Weed class], "Made")), NULL);
    CHECK_LIST(objc_copyClassNamesForImage(program, &count), , "TestRoot Weed");
    CHECK_LIST(objc_copyClassNamesForImage(plugin, &count), , "Rose Tulip");
    CHECK_LIST(objc_copyClassNamesForImage("/no/such/image", &count), , "");

    Dl_info image;
    CHECK(dladdr((void *)times_listed, &image));
    CHECK_LIST(objc_copyClassNamesForImage(image.dli_fname, &count), , "TestRoot Weed");
    CHECK_EQ(symlink(plugin, "link.so"), 0);
    CHECK_LIST(objc_copyClassNamesForImage("link.so", &count), , "Rose Tulip");

    objc_setHook_getImageName(name_made_classes, &previous_hook);
    CHECK_STR(class_getImageName(objc_getClass("Made")), "nowhere");
    CHECK_STR(class_getImageName([Weed class]), program);
    return 0;
}

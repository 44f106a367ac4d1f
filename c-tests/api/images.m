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
    return 0;
}

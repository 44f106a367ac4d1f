// The message log never writes through a link that was left under its name, and sends go on.

#include <fcntl.h>
#include <sys/stat.h>

#include "sending.h"

static void log_a_send_past(int (*make_link)(const char *target, const char *name)) {
    char log[PATH_MAX];
    snprintf(log, sizeof log, "%s/msgSends-%d", getenv("TMPDIR"), getpid());
    CHECK_EQ(make_link("bystander", log), 0);

    Class cls = new_subclass(objc_getClass("NSObject"), "Logged");
    SEL selector = sel_registerName("value");
    class_addMethod(metaclass_of(cls), selector, AS_IMP(returns_1), INT_METHOD);
    instrumentObjcMessageSends(YES);
    CHECK_EQ(send_int((id)cls, selector), 1);
    instrumentObjcMessageSends(NO);
}

// A process opens its log once, so each case takes a process of its own.
static void in_child(int (*make_link)(const char *target, const char *name)) {
    pid_t child = fork();
    if (child == 0) {
        log_a_send_past(make_link);
        exit(0);
    }
    int status;
    CHECK_EQ(waitpid(child, &status, 0), child);
    CHECK_EQ(status, 0);
}

int main(void) {
    struct stat status;
    in_child(symlink);
    CHECK_EQ(stat("bystander", &status), -1);

    CHECK_EQ(close(creat("bystander", 0600)), 0);
    in_child(symlink);
    in_child(link);
    CHECK_EQ(stat("bystander", &status), 0);
    CHECK_EQ(status.st_size, 0);
    return 0;
}

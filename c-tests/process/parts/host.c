// A program with no Objective-C runtime, which loads and unloads a plug-in that brings one.

#include "check.h"

static int (*plugin_main)(void);
static int thread_ran;
static int plugin_closed;

// This thread is older than the runtime, and ends after the plug-in has been closed.
static void *early_thread(void *plugin_opened) {
    await_flag(plugin_opened);
    CHECK_EQ(plugin_main(), 42);
    set_flag(&thread_ran);
    await_flag(&plugin_closed);
    return NULL;
}

int main(void) {
    CHECK(!dlsym(RTLD_DEFAULT, "objc_getClass"));
    int plugin_opened = 0;
    pthread_t thread = start_thread(early_thread, &plugin_opened);

    void *plugin = open_plugin("plugin");
    plugin_main = dlsym(plugin, "plugin_main");
    CHECK_EQ(plugin_main(), 42);
    set_flag(&plugin_opened);
    await_flag(&thread_ran);
    CHECK_EQ(dlclose(plugin), 0);
    set_flag(&plugin_closed);
    join_thread(thread);

    plugin_main = dlsym(open_plugin("plugin"), "plugin_main");
    CHECK_EQ(plugin_main(), 42);
}

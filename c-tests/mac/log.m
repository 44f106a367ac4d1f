// The os_log family prints through NSLog, without its annotations.
//
// abi: foundation

#import <Foundation/Foundation.h>
#import <os/log.h>

#include "check.h"

int main(void) {
    int saved = dup(STDERR_FILENO), evaluations = 0;
    FILE *file = tmpfile();
    dup2(fileno(file), STDERR_FILENO);

    os_log_t log = os_log_create("shop", "till");
    os_log(log, "%{public}@ costs %{private, mask.hash}.2f, 100%%{sure}", @"tea", 1.5);
    os_log_error(OS_LOG_DEFAULT, "no %s", "change");
    os_log_fault(log, "closed");
    os_log_debug(log, "dropped %d", ++evaluations);
    os_log(OS_LOG_DISABLED, "dropped");

    dup2(saved, STDERR_FILENO);
    char text[1024] = "";
    CHECK(pread(fileno(file), text, sizeof text - 1, 0) > 0);
    CHECK(strstr(text, "] [shop:till] tea costs 1.50, 100%{sure}\n"));
    CHECK(strstr(text, "] no change\n") && strstr(text, "[shop:till] closed\n"));
    CHECK(!strstr(text, "dropped") && evaluations == 0);
    CHECK(os_log_create("shop", "till") == log);
}

// Block IMPs and NSInvocation work in a process that may not make memory executable.
//
// flags: -fblocks
// valgrind: no (it writes code itself)

#include <sys/mman.h>
#include <sys/prctl.h>

#include "parts/generated-code.h"

// From Linux 6.3, and missing from older headers.
enum { SET_MDWE = 65, REFUSE_EXEC_GAIN = 1 };

int main(void) {
    if (prctl(SET_MDWE, (long)REFUSE_EXEC_GAIN, 0L, 0L, 0L) != 0) {
        skip_test("this kernel or emulator has no PR_SET_MDWE");
    }
    void *page = mmap(NULL, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(page != MAP_FAILED);
    CHECK(mprotect(page, 1, PROT_READ | PROT_EXEC) != 0);
    use_block_imps_and_invocations();
}

// gnustep-base makes objects of uninitialized memory with object_setClass, and marks freed ones
// with a word that is no class. Code for this ABI then reads the isa as it stands.
//
// abi: gcc

#include "TestRoot.h"

int main(void) {
    Class cls = [TestRoot class];
    Class dead = (Class)0xdeadface;
    Class memory[4];
    memset(memory, 0xff, sizeof memory);

    object_setClass((id)memory, cls);
    CHECK_EQ(memory[0], cls);
    CHECK_EQ(object_setClass((id)memory, dead), cls);
    CHECK_EQ(memory[0], dead);
    return 0;
}

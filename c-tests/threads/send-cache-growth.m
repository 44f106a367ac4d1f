// Threads that fill and outgrow one cache together each reach the method that they named.

#include "TestRoot.h"
#include "sending.h"

enum { SELECTORS = 600, CLASSES = 40 };

static SEL selectors[SELECTORS];
static id objects[CLASSES];

static void send_everything(int index) {
    static const int strides[] = {1, 7, 11, 13};
    for (int object = 0; object < scaled(CLASSES); object++) {
        for (int step = 0; step < 2 * SELECTORS; step++) {
            int i = step * strides[index] % SELECTORS;
            CHECK_EQ(send_int(objects[object], selectors[i]), 1 + i % 3);
        }
    }
}

int main(void) {
    IMP imps[] = {AS_IMP(returns_1), AS_IMP(returns_2), AS_IMP(returns_3)};
    Class base = new_subclass([TestRoot class], "Base");
    for (int i = 0; i < SELECTORS; i++) {
        char name[32];
        snprintf(name, sizeof name, "method%d", i);
        selectors[i] = sel_registerName(name);
        CHECK(class_addMethod(base, selectors[i], imps[i % 3], INT_METHOD));
    }
    for (int i = 0; i < CLASSES; i++) {
        char name[32];
        snprintf(name, sizeof name, "Cold%d", i);
        objects[i] = [new_subclass(base, name) new];
    }
    run_threads(4, send_everything);
    for (int i = 0; i < CLASSES; i++) {
        [objects[i] release];
    }
}

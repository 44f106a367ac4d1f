/*
 * The start object, which libobjc.so adds to everything linked with -lobjc. Code compiled for
 * Apple's ABI has no constructor, so this one hands the image's sections to the runtime.
 *
 * The table is compiled into users' programs: src/abi/apple.rs must read every released version.
 */
#include <stdint.h>

#define HIDDEN __attribute__((visibility("hidden")))

/* Weak and hidden, so that a missing section is empty and never binds to another image's. */
#define SECTION(name) extern char __start_##name[] __attribute__((weak)) HIDDEN, \
                                  __stop_##name[] __attribute__((weak)) HIDDEN
#define RANGE(name) {__start_##name, __stop_##name}

SECTION(objc_imageinfo);
SECTION(objc_selrefs);
SECTION(objc_classlist);
SECTION(objc_catlist);
SECTION(objc_protolist);
SECTION(objc_protorefs);
SECTION(objc_classrefs);

struct table {
    uint32_t version;
    uint32_t registered; /* written by the runtime */
    struct table *self;  /* tells a relocated table from one whose image is still being mapped */
    struct {
        char *start, *stop;
    } sections[7];
};

HIDDEN struct table __objc_image_table = {
    1,
    0,
    &__objc_image_table,
    {RANGE(objc_imageinfo), RANGE(objc_selrefs), RANGE(objc_classlist), RANGE(objc_catlist),
     RANGE(objc_protolist), RANGE(objc_protorefs), RANGE(objc_classrefs)},
};

/* Weak, so that a program for a GNU ABI still starts on the runtime that we replace. */
extern void __objc_load_image(struct table *) __attribute__((weak));

static void load(void)
{
    if (__objc_load_image)
        __objc_load_image(&__objc_image_table);
}

__attribute__((used, section(".init_array.00001"))) static void (*const constructor)(void) = load;

/* The note lets the first constructor find every image, since libraries call into programs. */
__asm__(".pushsection .note.objc, \"a\", %note\n"
        ".balign 4\n"
        ".long 8, 4, 1\n"
        ".asciz \"libobjc\"\n"
        ".long __objc_image_table - .\n"
        ".popsection\n");

/* Only lld reads this; without the script, its --gc-sections drops the class lists. */
__asm__(".pushsection .deplibs, \"MS\", %0x6fff4c04, 1\n"
        ".asciz \"" KEEP_SCRIPT "\"\n"
        ".popsection\n");

/*
 * The start object, which libobjc.so adds to everything linked with -lobjc. Code compiled for
 * Apple's ABI has no constructor, so this one hands the image's sections to the runtime.
 *
 * The table is compiled into users' programs: src/abi/apple.rs must read every released version.
 */
#include <stdint.h>

#define HIDDEN __attribute__((visibility("hidden")))

#define QUOTE(text) #text
#define EXPAND_AND_QUOTE(macro) QUOTE(macro)

/*
 * Gives the image a section of this name, even if no object has one, so that the linker defines
 * its bounds. The section is empty, and its flag R exempts it from --gc-sections.
 */
#define EMPTY_SECTION(name, flags) \
    __asm__(".pushsection " #name ", \"" flags "R\", %progbits\n" \
            ".balign " EXPAND_AND_QUOTE(__SIZEOF_POINTER__) "\n" \
            ".popsection")

/* The bounds never bind to another image's, and are null if a linker script omits the section. */
#define SECTION(name, flags) \
    EMPTY_SECTION(name, flags); \
    extern char __start_##name[] __attribute__((weak)) HIDDEN, \
                __stop_##name[] __attribute__((weak)) HIDDEN
#define RANGE(name) {__start_##name, __stop_##name}

SECTION(objc_imageinfo, "a");
SECTION(objc_selrefs, "aw");
SECTION(objc_classlist, "aw");
SECTION(objc_catlist, "aw");
SECTION(objc_protolist, "aw");
SECTION(objc_protorefs, "aw");
SECTION(objc_classrefs, "aw");

/* GNUstep's second ABI needs the bounds of these, even if the linker discards all their entries. */
EMPTY_SECTION(__objc_selectors, "aw");
EMPTY_SECTION(__objc_classes, "aw");
EMPTY_SECTION(__objc_class_refs, "aw");
EMPTY_SECTION(__objc_cats, "aw");
EMPTY_SECTION(__objc_protocols, "aw");
EMPTY_SECTION(__objc_protocol_refs, "aw");
EMPTY_SECTION(__objc_class_aliases, "aw");
EMPTY_SECTION(__objc_constant_string, "aw");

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

/*
 * Only lld reads this. The script keeps the class lists of source files that do not include
 * objc/keep-sections.h, which its --gc-sections would otherwise drop.
 */
__asm__(".pushsection .deplibs, \"MS\", %0x6fff4c04, 1\n"
        ".asciz \"" KEEP_SCRIPT "\"\n"
        ".popsection\n");

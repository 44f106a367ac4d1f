/*
 * Protects a source file's classes and categories from the linker's --gc-sections.
 *
 * Under Apple's ABI nothing refers to these lists but their section bounds, which lld, and GNU ld
 * with -z start-stop-gc, do not count as a use. So a retained section refers to each of them.
 */

#ifndef OBJC_KEEP_SECTIONS_H
#define OBJC_KEEP_SECTIONS_H

#if defined(__OBJC__) && defined(__NEXT_RUNTIME__) && defined(__clang__) && __clang_major__ >= 13
#define OBJC_KEEP_SECTION(name, flags)                                                            \
    __asm__(".pushsection " name ", \"" flags "\", %progbits\n"                                   \
            "1: .popsection\n"                                                                    \
            ".pushsection .rodata.objc_keep, \"aR\", %progbits\n"                                 \
            ".reloc ., BFD_RELOC_NONE, 1b\n"                                                      \
            ".byte 0\n"                                                                           \
            ".popsection")
OBJC_KEEP_SECTION("objc_imageinfo", "a");
OBJC_KEEP_SECTION("objc_classlist", "aw");
OBJC_KEEP_SECTION("objc_catlist", "aw");
#undef OBJC_KEEP_SECTION
#endif

#endif

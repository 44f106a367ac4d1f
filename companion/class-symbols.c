/*
 * The symbols `._OBJC_CLASS_NSString` and the like, by which Rust's objc2 refers to classes.
 *
 * A Foundation that was built for libobjc2 exports them, and one that gcc built does not. Each must
 * have the address of the class itself, which lies in Foundation's data under no symbol. So each
 * is an indirect symbol: the dynamic loader calls a function here for its address, and only if an
 * image refers to it. That is usually before any constructor has run, when the runtime cannot be
 * asked yet, and Foundation's data is searched instead.
 */

#include <link.h>
#include <objc/runtime.h>

/* Any function of Foundation's serves to find its image. */
void NSStringFromClass(void);

/* The start of a class as gcc emits it. Registering the class overwrites the name. */
struct compiled_class {
    const struct compiled_class *metaclass;
    const char *superclass_name;
    const char *name;
    long version;
    unsigned long kind;
};

enum { KIND_CLASS = 1, KIND_METACLASS = 2 };

struct search {
    const char *name;
    const struct compiled_class *found;
};

static bool maps(const struct dl_phdr_info *image, const void *address) {
    for (int i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        uintptr_t offset = (uintptr_t)address - (image->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz) return true;
    }
    return false;
}

static bool is_class_named(const struct dl_phdr_info *image, const struct compiled_class *candidate,
                           const char *name) {
    return candidate->kind == KIND_CLASS && maps(image, candidate->name) &&
           maps(image, candidate->metaclass) && maps(image, &candidate->metaclass->kind) &&
           candidate->metaclass->kind == KIND_METACLASS &&
           __builtin_strcmp(candidate->name, name) == 0;
}

static int search_image(struct dl_phdr_info *image, size_t size, void *context) {
    (void)size;
    struct search *search = context;
    if (!maps(image, (const void *)NSStringFromClass)) return 0;
    for (int i = 0; i < image->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &image->dlpi_phdr[i];
        if (segment->p_type != PT_LOAD || !(segment->p_flags & PF_W)) continue;
        uintptr_t start = image->dlpi_addr + segment->p_vaddr, end = start + segment->p_filesz;
        for (uintptr_t at = __builtin_align_up(start, sizeof(void *));
             !search->found && at + sizeof *search->found <= end; at += sizeof(void *)) {
            if (is_class_named(image, (const void *)at, search->name)) search->found = (void *)at;
        }
    }
    return 1;
}

static void *address_of_class(const char *name) {
    struct search search = {name, NULL};
    dl_iterate_phdr(search_image, &search);
    return search.found ? (void *)search.found : objc_getRequiredClass(name);
}

#define CLASS(name)                                                                                \
    __attribute__((used)) static void *find_##name(void) { return address_of_class(#name); }       \
    void symbol_of_##name(void) __asm__("._OBJC_CLASS_" #name)                                     \
        __attribute__((ifunc("find_" #name)));

#include "foundation-classes.h"

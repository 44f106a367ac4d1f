/*
 * An undefined reference, which makes the linker take the start object from its archive: once,
 * however often -lobjc is given. A linker script's EXTERN would do the same, but mold lacks it.
 */
__asm__(".globl __objc_image_table\n"
        ".hidden __objc_image_table");

/*
 * The start object that -lobjc-foundation adds to a program or library. Its constructor runs after
 * those of the image's dependencies and before the image's own. Its references keep the companion
 * library and Foundation linked under --as-needed.
 *
 * It is compiled into users' binaries, so the function that it calls must keep its meaning.
 */

extern const char __objc_class_name_NSAutoreleasePool[];
void __objc_foundation_start(const void *image, const void *foundation);

/* From these symbols the runtime learns whether the image exports its ivar offsets, and its classes. */
__attribute__((weak)) char __objc_ivar_offset_marker = 1;
__attribute__((weak)) char __objc_export_marker = 1;

static void start(void);

__attribute__((used, section(".init_array.00002"))) static void (*const constructor)(void) = start;

static void start(void)
{
    __objc_foundation_start(&constructor, __objc_class_name_NSAutoreleasePool);
}

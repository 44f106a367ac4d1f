// A small family of classes to throw. It defines them: include it after Tracked.h, in one file.

@interface Error : Tracked
@end

@implementation Error
@end

@interface DiskError : Error
@end

@implementation DiskError
@end

@interface Unrelated : Tracked
@end

@implementation Unrelated
@end

// Throws from a frame of its own, so that there is something to unwind.
// gcc does not count @throw as a use.
__attribute__((noinline)) static void throw_object(UNUSED id object) {
    @throw object;
}

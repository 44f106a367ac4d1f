// Compiled protocols tell what they adopt and declare, and classes which protocols they adopt.

#include "TestRoot.h"
#include "parts/lists.h"

@protocol Named
- (const char *)name;
@end

@protocol Pet <Named>
+ (int)legs;
- (void)feed:(double)grams;
- (void)walk;
@optional
+ (void)breed;
- (void)purr;
@end

@protocol Wild
@end

@interface Animal : TestRoot
@end

@implementation Animal
@end

@interface Named : Animal <Named>
@end

@implementation Named
- (const char *)name {
    return "Tom";
}
@end

@interface Kitten : Named
@end

@implementation Kitten
@end

static void note_methods(Protocol *protocol, BOOL required, BOOL instance) {
    const char *names[8];
    unsigned count = UINT_MAX;
    struct objc_method_description *list =
        protocol_copyMethodDescriptionList(protocol, required, instance, &count);
    CHECK(count < COUNT_OF(names));
    for (unsigned i = 0; i < count; i++) {
        names[i] = sel_getName(list[i].name);
    }
    note_sorted(names, count);
    free(list);
}

static const char *types_in(Protocol *protocol, SEL selector, BOOL required, BOOL instance) {
    struct objc_method_description found =
        protocol_getMethodDescription(protocol, selector, required, instance);
    CHECK_EQ(found.name != NULL, found.types != NULL);
    return found.types;
}

static void check_identity(Protocol *pet) {
    CHECK_STR(protocol_getName(pet), "Pet");
    CHECK(protocol_isEqual(objc_getProtocol("Pet"), pet));
    CHECK(!protocol_isEqual(@protocol(Named), pet));
    CHECK_EQ(objc_getProtocol("Absent"), NULL);
    CHECK_STR(object_getClassName((id)pet), "Protocol");

    unsigned count = 0;
    int times = 0;
    Protocol **all = objc_copyProtocolList(&count);
    for (unsigned i = 0; i < count; i++) {
        times += protocol_isEqual(all[i], pet);
    }
    CHECK_EQ(times, 1);
    CHECK_EQ(all[count], NULL);
    free(all);
}

static void check_contents(Protocol *pet) {
    CHECK(protocol_conformsToProtocol(pet, pet));
    CHECK(protocol_conformsToProtocol(pet, @protocol(Named)));
    CHECK(!protocol_conformsToProtocol(@protocol(Named), pet));
    CHECK_LIST(protocol_copyProtocolList(pet, &count), protocol_getName, "Named");

    note_methods(pet, YES, YES);
    CHECK_NOTES("feed: walk");
    note_methods(pet, YES, NO);
    CHECK_NOTES("legs");
    CHECK_STR(types_in(pet, @selector(feed:), YES, YES), IF_64_BITS("v24@0:8d16", "v16@0:4d8"));
    CHECK_STR(types_in(pet, @selector(legs), YES, NO), IF_64_BITS("i16@0:8", "i8@0:4"));
    CHECK_STR(types_in(pet, @selector(feed:), YES, NO), NULL);
    CHECK_STR(types_in(pet, @selector(feed:), NO, YES), NULL);
#if ABI_APPLE
    CHECK_STR(types_in(pet, @selector(name), YES, YES), IF_64_BITS("r*16@0:8", "r*8@0:4"));
#endif

    // GCC's ABI does not record optional methods.
#if !ABI_GCC
    note_methods(pet, NO, YES);
    note_methods(pet, NO, NO);
    CHECK_NOTES("purr breed");
    CHECK_STR(types_in(pet, @selector(purr), NO, YES), IF_64_BITS("v16@0:8", "v8@0:4"));
#endif
}

static void check_adoption(Protocol *pet) {
    CHECK(class_conformsToProtocol([Named class], @protocol(Named)));
    CHECK(!class_conformsToProtocol([Named class], pet));
    CHECK_LIST(class_copyProtocolList([Named class], &count), protocol_getName, "Named");
    CHECK_LIST(class_copyProtocolList([Kitten class], &count), protocol_getName, "");

    // Only GNUstep's dialect looks at superclasses.
    CHECK_EQ(class_conformsToProtocol([Kitten class], @protocol(Named)), ABI_GNUSTEP != 0);

    Class animal = [Animal class];
    CHECK(class_addProtocol(animal, pet));
    CHECK(class_addProtocol(animal, @protocol(Wild)));
    CHECK(!class_addProtocol(animal, pet));
    CHECK(class_conformsToProtocol(animal, @protocol(Named)));
    CHECK(!class_addProtocol(animal, @protocol(Named)));
    CHECK_LIST(class_copyProtocolList(animal, &count), protocol_getName, "Pet Wild");
}

int main(void) {
    check_identity(@protocol(Pet));
    check_contents(@protocol(Pet));
    check_adoption(@protocol(Pet));
    return 0;
}

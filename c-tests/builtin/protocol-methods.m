// A protocol object answers the old messages that Apple's does.

#include <objc/runtime.h>

#include "check.h"

@protocol Adopted
- (int)inherited;
@end

@protocol Adopting <Adopted>
+ (void)own;
@end

@protocol OldMessages
- (BOOL)conformsTo:(Protocol *)other;
- (const char *)name;
- (struct objc_method_description *)descriptionForInstanceMethod:(SEL)selector;
- (struct objc_method_description *)descriptionForClassMethod:(SEL)selector;
@end

int main(void) {
    id<OldMessages> adopted = (id)@protocol(Adopted), adopting = (id)@protocol(Adopting);
    CHECK([adopting conformsTo:@protocol(Adopted)] && ![adopted conformsTo:@protocol(Adopting)]);
    CHECK_STR([adopting name], "Adopting");
    CHECK_MATCHES([adopting descriptionForInstanceMethod:@selector(inherited)]->types, "^i");
    CHECK_STR(sel_getName([adopting descriptionForClassMethod:@selector(own)]->name), "own");
    CHECK(![adopting descriptionForInstanceMethod:@selector(own)]);
}

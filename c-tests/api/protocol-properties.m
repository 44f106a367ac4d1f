// A protocol's properties and extended method types can be read.
//
// abi: apple gnustep-2

#include "TestRoot.h"
#include "parts/lists.h"

@protocol Sized
@property(readonly) int size;
@end

@protocol Document <Sized>
@property(copy) id title;
@property(class, readonly) int limit;
- (void)showIn:(TestRoot *)window;
@optional
@property int zoom;
- (TestRoot *)owner;
@end

int main(void) {
    Protocol *document = @protocol(Document);

    CHECK_STR(property_getAttributes(protocol_getProperty(document, "title", YES, YES)), "T@,C");
    CHECK_STR(property_getName(protocol_getProperty(document, "size", YES, YES)), "size");
    CHECK_STR(property_getName(protocol_getProperty(document, "limit", YES, NO)), "limit");
    CHECK_EQ(protocol_getProperty(document, "limit", YES, YES), NULL);
    CHECK_EQ(protocol_getProperty(document, "title", NO, YES), NULL);
    CHECK_LIST(protocol_copyPropertyList2(document, &count, YES, NO), property_getName, "limit");

    // Apple's ABI files optional properties with the required ones.
    CHECK_LIST(protocol_copyPropertyList(document, &count), property_getName,
               ABI_APPLE ? "title zoom" : "title");
    CHECK_LIST(protocol_copyPropertyList2(document, &count, NO, YES), property_getName,
               ABI_APPLE ? "" : "zoom");

    CHECK_STR(_protocol_getMethodTypeEncoding(document, @selector(showIn:), YES, YES),
              IF_64_BITS("v24@0:8@\"TestRoot\"16", "v12@0:4@\"TestRoot\"8"));
    CHECK_STR(_protocol_getMethodTypeEncoding(document, @selector(owner), NO, YES),
              IF_64_BITS("@\"TestRoot\"16@0:8", "@\"TestRoot\"8@0:4"));
    CHECK_STR(_protocol_getMethodTypeEncoding(document, @selector(owner), YES, YES), NULL);
    CHECK_STR(protocol_getMethodDescription(document, @selector(showIn:), YES, YES).types,
              IF_64_BITS("v24@0:8@16", "v12@0:4@8"));
    return 0;
}

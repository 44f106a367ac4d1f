// Reflection shows a category's properties, which the runtime infers from their accessors.
//
// abi: foundation

#import <Foundation/Foundation.h>
#import <objc/runtime.h>

#include "check.h"

@interface Model : NSObject
@property(copy, nonatomic) NSString *declared;
@end

@implementation Model
@dynamic declared;
@end

@interface Model (Extras)
@property(copy) NSString *title;
@property(getter=isHidden) int hidden;
@end

@implementation Model (Extras)
- (NSString *)title { return @"title"; }
- (void)setTitle:(NSString *)UNUSED title {}
- (int)isHidden { return 1; }
- (void)setHidden:(int)UNUSED hidden {}
- (NSString *)declared { return nil; }
- (void)setDeclared:(NSString *)UNUSED declared {}
- (id)notAProperty { return nil; }
@end

@implementation NSDate (Extras)
- (double)weight { return 1; }
- (void)setWeight:(double)UNUSED weight {}
@end

static const char *attributes(Class cls, const char *name) {
    objc_property_t property = class_getProperty(cls, name);
    return property ? property_getAttributes(property) : NULL;
}

int main(void) {
    // The first use says what could not be inferred.
    CHECK_ABORTS("no properties for categories such as Model\\(Extras\\)",
                 attributes([Model class], "title"); abort());

    CHECK_STR(attributes([Model class], "title"), "T@");
    CHECK_STR(attributes([Model class], "hidden"), "Ti,GisHidden");
    CHECK_MATCHES(attributes([Model class], "declared"), "^T@\"NSString\",C");
    CHECK_STR(attributes([NSCalendarDate class], "weight"), "Td");
    unsigned count;
    free(class_copyPropertyList([Model class], &count));
    CHECK_EQ(count, 3);
}

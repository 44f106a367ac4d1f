__attribute__((objc_root_class))
@interface BuiltForGcc
@end

@implementation BuiltForGcc
@end

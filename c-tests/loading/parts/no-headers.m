__attribute__((objc_root_class))
@interface Thing
@end

@implementation Thing
@end

@implementation Thing (Extra)
+ (int)status {
    return 0;
}
@end

int main(void) {
    return [Thing status];
}

#import "shape.h"

@implementation Shape
- (NSString *)summary {
    return [NSString stringWithFormat:@"%c %g %d/%d/%d %d %@", _tag, _width, _low, _straddling,
                                      _high, (int)_range.length, _name];
}
@end

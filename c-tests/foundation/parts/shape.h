// A class that gcc builds, with ivars of many sizes for clang's code to inherit.

#import <Foundation/Foundation.h>

@interface Shape : NSObject {
  @public
    char _tag;
    double _width;
    unsigned _low : 3, _straddling : 11, _high : 7;
    NSRange _range;
    NSString *_name;
}
// Reports the ivars as gcc's code sees them.
- (NSString *)summary;
@end

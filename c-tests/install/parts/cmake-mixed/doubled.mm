#import <Foundation/NSString.h>
#include <string>

std::string twice(const std::string &text);

extern "C" NSString *doubled(NSString *text) {
    return @(twice(text.UTF8String).c_str());
}

// As on a Mac, an exception outlives the pool in which it was raised, and is freed afterwards.
//
// abi: foundation

#import <Foundation/Foundation.h>

#include <exception>

#include "check.h"

static __weak NSException *watched;

static void raise_one(void) {
    __autoreleasing NSException *exception = [NSException exceptionWithName:@"Kept"
                                                                     reason:@""
                                                                   userInfo:nil];
    watched = exception;
    __unsafe_unretained NSException *unowned = exception;
    @throw unowned;
}

int main() {
    std::exception_ptr kept;
    @autoreleasepool {
        try {
            raise_one();
        } catch (...) {
            kept = std::current_exception();
        }
    }
    CHECK(watched != nil);
    @autoreleasepool {
        @try {
            std::rethrow_exception(kept);
        } @catch (NSException *exception) {
            note("%s", exception.name.UTF8String);
        }
        kept = nullptr;
    }
    CHECK_NOTES("Kept");
    CHECK(watched == nil);
}

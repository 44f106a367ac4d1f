// A tour of message dispatch: how a send finds its method, and what happens when there is none.
#include <objc/NSObject.h>
#include <stdio.h>

#define SAY(format, ...) printf("   " format "\n", ##__VA_ARGS__)

@interface Animal : NSObject
@end

@implementation Animal
+ (void)initialize {
    SAY("+initialize for %s", class_getName(self));
}
- (int)legs {
    return 4;
}
- (void)speak {
    SAY("Animal's -speak, with _cmd = %s", sel_getName(_cmd));
}
@end

@interface Bird : NSObject
@end

@implementation Bird
- (void)fly {
    SAY("Bird's -fly");
}
@end

@interface Dog : Animal
@end

// Dog implements none of these.
@interface Dog (Tricks)
- (void)sit;
- (void)fetch;
- (void)fly;
- (int)countTo:(int)limit;
- (void)doTaxes;
@end

static void trick(id self, SEL _cmd) {
    SAY("a C function, as -[%s %s]", object_getClassName(self), sel_getName(_cmd));
}

@implementation Dog
- (void)speak {
    SAY("Dog's -speak, with _cmd = %s", sel_getName(_cmd));
}
- (void)whisper {
    SAY("Dog's -whisper, with _cmd = %s", sel_getName(_cmd));
}
- (void)speakLikeAnAnimal {
    [super speak];
}

+ (BOOL)resolveInstanceMethod:(SEL)selector {
    SAY("+resolveInstanceMethod: %s", sel_getName(selector));
    return selector == @selector(fetch) && class_addMethod(self, selector, (IMP)(void *)trick, "v@:");
}
- (id)forwardingTargetForSelector:(SEL)selector {
    SAY("-forwardingTargetForSelector: %s", sel_getName(selector));
    return selector == @selector(fly) ? [[Bird new] autorelease] : nil;
}
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    SAY("-methodSignatureForSelector: %s", sel_getName(selector));
    return selector == @selector(countTo:) ? [NSMethodSignature signatureWithObjCTypes:"i@:i"] : nil;
}
- (void)forwardInvocation:(NSInvocation *)invocation {
    int limit;
    [invocation getArgument:&limit atIndex:2];
    SAY("-forwardInvocation: %s%d", sel_getName([invocation selector]), limit);
    [invocation setReturnValue:&limit];
}
@end

static void step(const char *title) {
    static int number;
    printf("%s%d. %s\n", number ? "\n" : "", number + 1, title);
    number++;
}

static void finding_methods(Dog *dog) {
    step("A send searches the receiver's class, then its superclasses.");
    [dog speak];
    [dog speakLikeAnAnimal];
    SAY("[dog legs] is %d", [dog legs]);

    step("It is a call to objc_msgSend, which C can make too.");
    ((void (*)(id, SEL))(void *)objc_msgSend)(dog, sel_registerName("speak"));

    step("A send to nil does nothing and returns zero.");
    Dog *nobody = nil;
    SAY("[nobody legs] is %d", [nobody legs]);
}

static void changing_methods(Dog *dog) {
    step("A method can be added while the program runs.");
    class_addMethod([Dog class], @selector(sit), (IMP)(void *)trick, "v@:");
    [dog sit];

    step("Two methods can exchange bodies. The next send sees it, cached or not.");
    method_exchangeImplementations(class_getInstanceMethod([Dog class], @selector(speak)),
                                   class_getInstanceMethod([Dog class], @selector(whisper)));
    [dog speak];
}

static void missing_methods(Dog *dog) {
    step("If there is no method, the class may add one. It is asked once.");
    [dog fetch];
    [dog fetch];

    step("Failing that, the receiver may name another object.");
    [dog fly];

    step("Failing that, it may take the message as an NSInvocation.");
    SAY("[dog countTo:3] is %d", [dog countTo:3]);

    step("Failing that, the send throws.");
    @try {
        [dog doTaxes];
    } @catch (NSException *exception) {
        SAY("%s", [[exception reason] UTF8String]);
    }
}

int main(void) {
    @autoreleasepool {
        step("The first message to a class initializes it, superclass first.");
        Dog *dog = [[Dog new] autorelease];
        finding_methods(dog);
        changing_methods(dog);
        missing_methods(dog);
    }
}

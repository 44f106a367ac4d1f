/*
 * Lets a block be the target of an NSInvocation, as it can on a Mac.
 *
 * GNUstep's NSMethodSignature cannot read the class names that clang writes into a block's types,
 * and its NSInvocation takes argument 1 for a selector. So the names are removed, and a signature
 * whose first argument is a block gets an invocation that uses the runtime's own NSInvocation.
 */

#import "companion.h"

/* Foundation's classes have taken over these names, so the runtime's are reached by symbol. */
extern struct objc_class built_in_invocation __asm__("OBJC_CLASS_$_NSInvocation");
extern struct objc_class built_in_signature __asm__("OBJC_CLASS_$_NSMethodSignature");

@interface ObjCBlockInvocation : NSInvocation {
    NSMethodSignature *signature;
    /* The runtime's invocation, which answers the same messages as Foundation's. */
    NSInvocation *call;
}
@end

static NSMethodSignature *(*make_signature)(Class, SEL, const char *);
static NSInvocation *(*make_invocation)(Class, SEL, NSMethodSignature *);

/* Copies `types` without the "Name" that may follow @, or the <types> that may follow @?. */
static void copy_plain_types(char *plain, const char *types) {
    int depth = 0;
    BOOL is_quoted = NO;
    for (const char *next = types; *next; next++) {
        if (*next == '"')
            is_quoted = !is_quoted;
        else if (is_quoted)
            continue;
        else if (*next == '<' && (depth > 0 || (next > types && next[-1] == '?')))
            depth++;
        else if (depth > 0)
            depth -= *next == '>';
        else
            *plain++ = *next;
    }
    *plain = 0;
}

static NSMethodSignature *signature_with_types(Class self, SEL selector, const char *types) {
    if (!types || !strpbrk(types, "\"<")) return make_signature(self, selector, types);
    char plain[strlen(types) + 1];
    copy_plain_types(plain, types);
    return make_signature(self, selector, plain);
}

static NSInvocation *invocation_with_signature(Class self, SEL selector, NSMethodSignature *types) {
    if ([types numberOfArguments] == 0 || strcmp([types getArgumentTypeAtIndex:0], "@?") != 0)
        return make_invocation(self, selector, types);
    return [[[ObjCBlockInvocation alloc] initWithMethodSignature:types] autorelease];
}

AT_START(let_invocations_call_blocks) {
    wrap_method(objc_getMetaClass("NSMethodSignature"), @selector(signatureWithObjCTypes:),
                signature_with_types, &make_signature);
    wrap_method(objc_getMetaClass("NSInvocation"), @selector(invocationWithMethodSignature:),
                invocation_with_signature, &make_invocation);
}

@implementation ObjCBlockInvocation

- (id)initWithMethodSignature:(NSMethodSignature *)types {
    signature = [types retain];
    NSMutableString *text = [NSMutableString stringWithUTF8String:[types methodReturnType]];
    for (NSUInteger i = 0; i < [types numberOfArguments]; i++)
        [text appendString:@([types getArgumentTypeAtIndex:i])];
    id own_types = [(Class)&built_in_signature signatureWithObjCTypes:[text UTF8String]];
    call = [[(Class)&built_in_invocation invocationWithMethodSignature:own_types] retain];
    return self;
}

- (void)dealloc {
    [call release];
    [signature release];
    [super dealloc];
}

/* The runtime's invocation would throw an exception that is not one of Foundation's. */
- (void)checkIndex:(NSInteger)index {
    if ((NSUInteger)index >= [signature numberOfArguments])
        [NSException raise:NSInvalidArgumentException
                    format:@"index %ld is out of bounds for the block's arguments", (long)index];
}

- (void)getArgument:(void *)value atIndex:(NSInteger)index {
    [self checkIndex:index];
    [call getArgument:value atIndex:index];
}

- (void)setArgument:(void *)value atIndex:(NSInteger)index {
    [self checkIndex:index];
    [call setArgument:value atIndex:index];
}

- (NSMethodSignature *)methodSignature { return signature; }
- (id)target { return [call target]; }
- (void)setTarget:(id)target { [call setTarget:target]; }
- (void)getReturnValue:(void *)value { [call getReturnValue:value]; }
- (void)setReturnValue:(void *)value { [call setReturnValue:value]; }
- (void)retainArguments { [call retainArguments]; }
- (BOOL)argumentsRetained { return [call argumentsRetained]; }
- (void)invoke { [call invoke]; }
- (void)invokeWithTarget:(id)target { [call invokeWithTarget:target]; }

@end

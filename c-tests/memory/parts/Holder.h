// A class with one synthesized property of each kind that calls the runtime.

struct wide {
    long words[8];
};

@interface Holder : TestRoot {
    id atomicRetained;
    id atomicCopied;
    id retained;
    id copied;
    struct wide wide;
}
@property(retain) id atomicRetained;
@property(copy) id atomicCopied;
@property(nonatomic, retain) id retained;
@property(nonatomic, copy) id copied;
@property struct wide wide;
@end

@implementation Holder
@synthesize atomicRetained, atomicCopied, retained, copied, wide;

- (void)dealloc {
    [atomicRetained release];
    [atomicCopied release];
    [retained release];
    [copied release];
    [super dealloc];
}
@end

// A Foundation program whose output must not depend on the runtime under it.
// Its argument is the path of the bundle built from tour-bundle.m.
#import <Foundation/Foundation.h>

static void say(NSString *topic, id value) {
    printf("%s: %s\n", [topic UTF8String], [[value description] UTF8String]);
}

static NSNumber *number(int value) {
    return [NSNumber numberWithInt:value];
}

@interface Account : NSObject <NSCoding> {
    NSString *owner;
    int balance;
    double rate;
    NSRange span;
}
@property(copy) NSString *owner;
@property int balance;
@property double rate;
@property NSRange span;
@end

@implementation Account
@synthesize owner, balance, rate, span;

+ (id)accountOf:(NSString *)name balance:(int)amount {
    Account *account = [[self new] autorelease];
    [account setOwner:name];
    [account setBalance:amount];
    return account;
}

- (id)initWithCoder:(NSCoder *)coder {
    self = [super init];
    owner = [[coder decodeObjectForKey:@"owner"] copy];
    balance = [coder decodeIntForKey:@"balance"];
    return self;
}

- (void)encodeWithCoder:(NSCoder *)coder {
    [coder encodeObject:owner forKey:@"owner"];
    [coder encodeInt:balance forKey:@"balance"];
}

- (NSString *)description {
    return [NSString stringWithFormat:@"%@ has %d", owner, balance];
}

- (void)dealloc {
    [owner release];
    [super dealloc];
}
@end

@interface Observer : NSObject
@end

@implementation Observer
- (void)observeValueForKeyPath:(NSString *)path
                      ofObject:(id)object
                        change:(NSDictionary *)change
                       context:(void *)context {
    say(@"observed", [NSString stringWithFormat:@"%@ %@ -> %@", path,
                                                [change objectForKey:NSKeyValueChangeOldKey],
                                                [change objectForKey:NSKeyValueChangeNewKey]]);
}
@end

@interface Relay : NSProxy {
  @public
    id target;
}
@end

@implementation Relay
- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector {
    return [target methodSignatureForSelector:selector];
}

- (void)forwardInvocation:(NSInvocation *)invocation {
    say(@"relayed", NSStringFromSelector([invocation selector]));
    [invocation invokeWithTarget:target];
}
@end

enum { WORKERS = 4, DEPOSITS = 500 };

@interface Bank : NSObject {
  @public
    NSConditionLock *finished;
    Account *account;
}
@end

@implementation Bank
- (void)deposit:(id)unused {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    for (int i = 0; i < DEPOSITS; i++) {
        @synchronized(account) {
            int balance = [[account valueForKey:@"balance"] intValue];
            [account setValue:number(balance + 1) forKey:@"balance"];
        }
    }
    [pool release];
    [finished lock];
    [finished unlockWithCondition:[finished condition] + 1];
}
@end

@interface NSString (FromTheBundle)
- (NSString *)shouted;
@end

static void collections(void) {
    NSArray *words = [@"pear fig apple fig" componentsSeparatedByString:@" "];
    NSCountedSet *counts = [NSCountedSet setWithArray:words];
    NSMutableDictionary *table = [NSMutableDictionary dictionary];
    for (NSString *word in counts) {
        [table setObject:number([counts countForObject:word]) forKey:word];
    }
    say(@"sorted", [words sortedArrayUsingSelector:@selector(compare:)]);
    say(@"counted", table);
}

static void keyValueCoding(void) {
    Account *ada = [Account accountOf:@"Ada" balance:10];
    NSArray *all = [NSArray arrayWithObjects:ada, [Account accountOf:@"Bo" balance:32], nil];
    [ada setValue:[NSNumber numberWithDouble:1.5] forKey:@"rate"];
    [ada setValue:[NSValue valueWithRange:NSMakeRange(3, 4)] forKey:@"span"];
    say(@"rate", [ada valueForKey:@"rate"]);
    say(@"span", NSStringFromRange([[ada valueForKey:@"span"] rangeValue]));
    say(@"owners", [all valueForKey:@"owner"]);
    say(@"sum", [all valueForKeyPath:@"@sum.balance"]);
}

static void keyValueObserving(void) {
    Account *account = [Account accountOf:@"Ada" balance:1];
    Observer *observer = [[Observer new] autorelease];
    NSUInteger options = NSKeyValueObservingOptionOld | NSKeyValueObservingOptionNew;
    [account addObserver:observer forKeyPath:@"balance" options:options context:NULL];
    [account addObserver:observer forKeyPath:@"owner" options:options context:NULL];
    [account setBalance:2];
    [account setOwner:@"Cy"];
    say(@"class while observed", NSStringFromClass([account class]));
    [account removeObserver:observer forKeyPath:@"balance"];
    [account removeObserver:observer forKeyPath:@"owner"];
    [account setBalance:3];
}

static void archiving(void) {
    NSArray *all = [NSArray arrayWithObjects:[Account accountOf:@"Ada" balance:7], @"text", nil];
    NSData *data = [NSKeyedArchiver archivedDataWithRootObject:all];
    say(@"unarchived", [NSKeyedUnarchiver unarchiveObjectWithData:data]);
}

static void proxies(void) {
    Relay *relay = [[Relay alloc] autorelease];
    relay->target = [Account accountOf:@"Ada" balance:5];
    Account *account = (Account *)relay;
    [account setRate:2.25];
    [account setSpan:NSMakeRange(8, 9)];
    say(@"rate by proxy", [NSNumber numberWithDouble:[account rate]]);
    say(@"span by proxy", NSStringFromRange([account span]));
}

static void undoing(void) {
    Account *account = [Account accountOf:@"Ada" balance:1];
    NSUndoManager *manager = [[NSUndoManager new] autorelease];
    [manager setGroupsByEvent:NO];
    [manager beginUndoGrouping];
    [(Account *)[manager prepareWithInvocationTarget:account] setBalance:1];
    [account setBalance:99];
    [manager endUndoGrouping];
    [manager undo];
    say(@"undone", account);
}

static void bundles(NSString *path) {
    NSBundle *bundle = [NSBundle bundleWithPath:path];
    Class principal = [bundle principalClass];
    say(@"principal", [[principal new] autorelease]);
    say(@"bundle of its class", [[[NSBundle bundleForClass:principal] bundlePath] lastPathComponent]);
    say(@"category", [@"hello" shouted]);
}

static void threads(void) {
    Bank *bank = [[Bank new] autorelease];
    bank->finished = [[NSConditionLock alloc] initWithCondition:0];
    bank->account = [Account accountOf:@"Ada" balance:0];
    for (int i = 0; i < WORKERS; i++) {
        [NSThread detachNewThreadSelector:@selector(deposit:) toTarget:bank withObject:nil];
    }
    [bank->finished lockWhenCondition:WORKERS];
    [bank->finished unlock];
    say(@"deposited", bank->account);
}

static void exceptions(void) {
    @try {
        [[NSArray array] objectAtIndex:1];
    } @catch (NSString *unrelated) {
        say(@"wrong handler", unrelated);
    } @catch (NSException *exception) {
        say(@"caught", [exception name]);
    } @finally {
        say(@"finally", @"ran");
    }
    @try {
        [(id)number(1) setBalance:1];
    } @catch (NSException *exception) {
        say(@"unknown message", [exception name]);
    }
}

int main(int argc, char **argv) {
    NSAutoreleasePool *pool = [NSAutoreleasePool new];
    collections();
    keyValueCoding();
    keyValueObserving();
    archiving();
    proxies();
    undoing();
    bundles([NSString stringWithUTF8String:argv[argc - 1]]);
    threads();
    exceptions();
    [pool release];
    return 0;
}

//! Makes strings and arrays, defines a subclass and passes a block, through objc2-foundation.

use std::cell::RefCell;
use std::ptr::NonNull;

use block2::RcBlock;
use objc2::rc::{Retained, autoreleasepool};
use objc2::runtime::{AnyClass, Bool, NSObject, NSObjectProtocol};
use objc2::{AnyThread, ClassType, DefinedClass, define_class, msg_send};
use objc2_foundation::{NSArray, NSMutableArray, NSString, ns_string};

define_class!(
    // SAFETY: NSObject may be subclassed, and `-description` has the inherited signature.
    #[unsafe(super(NSObject))]
    #[ivars = u32]
    struct Ticket;

    impl Ticket {
        #[unsafe(method_id(description))]
        fn description(&self) -> Retained<NSString> {
            NSString::from_str(&format!("ticket {}", self.ivars()))
        }
    }
);

impl Ticket {
    fn new(number: u32) -> Retained<Self> {
        // SAFETY: this is NSObject's designated initializer.
        unsafe { msg_send![super(Self::alloc().set_ivars(number)), init] }
    }
}

fn main() {
    autoreleasepool(|_| {
        // The class's symbol is the class itself, and no stand-in.
        assert_eq!(Some(NSString::class()), AnyClass::get(c"NSString"));
        let word = NSString::from_str("grüße");
        assert!(word.isKindOfClass(NSString::class()));

        let words = NSMutableArray::from_slice(&[ns_string!("many")]);
        words.addObject(&word.stringByAppendingString(ns_string!("!")));
        let seen = RefCell::new(Vec::new());
        words.enumerateObjectsUsingBlock(&RcBlock::new(
            |word: NonNull<NSString>, _: usize, _: NonNull<Bool>| {
                // SAFETY: the array keeps its element alive.
                seen.borrow_mut().push(unsafe { word.as_ref() }.to_string());
            },
        ));
        println!("{}", seen.borrow().join(" "));

        let tickets = NSArray::from_retained_slice(&[Ticket::new(1), Ticket::new(2)]);
        println!("{}", tickets.componentsJoinedByString(ns_string!(", ")));
    });
}

//! The environment switches.

use super::text::Text;
use std::ffi::CStr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

macro_rules! switches {
    ($($switch:ident $name:literal $help:literal)*) => {
        #[derive(Clone, Copy)]
        pub enum Switch { $($switch),* }
        const SWITCHES: &[(Switch, &CStr, &str)] = &[$((Switch::$switch, $name, $help)),*];
    };
}

switches! {
    Help c"OBJC_HELP" "list these switches"
    Trace c"OBJC_TRACE" "log each send, or those matching the value as a glob"
    Profile c"OBJC_PROFILE" "at exit, list the most-sent methods; as JSON if the value is json"
    Zombies c"OBJC_ZOMBIES" "keep freed objects, and stop when one is sent a message"
    Leaks c"OBJC_LEAKS" "at exit, count the live objects of each class"
    Inspect c"OBJC_INSPECT" "at exit, declare each class, or those matching the value as a glob"
    Output c"OBJC_OUTPUT" "append traces and reports to the named file, not to stderr"
    PrintImages c"OBJC_PRINT_IMAGES" "log each image that brings Objective-C"
    PrintLoadMethods c"OBJC_PRINT_LOAD_METHODS" "log calls of +load"
    PrintInitializeMethods c"OBJC_PRINT_INITIALIZE_METHODS" "log calls of +initialize"
    PrintResolvedMethods c"OBJC_PRINT_RESOLVED_METHODS" "log the methods that resolvers add"
    PrintClassSetup c"OBJC_PRINT_CLASS_SETUP" "log classes as they are realized, and categories"
    PrintProtocolSetup c"OBJC_PRINT_PROTOCOL_SETUP" "log protocols as they are registered"
    PrintIvarSetup c"OBJC_PRINT_IVAR_SETUP" "log ivars that move"
    PrintReplacedMethods c"OBJC_PRINT_REPLACED_METHODS" "log methods that categories replace"
    PrintExceptions c"OBJC_PRINT_EXCEPTIONS" "log throws and catches"
    PrintExceptionThrow c"OBJC_PRINT_EXCEPTION_THROW" "log a backtrace at each throw"
    PrintPoolHighwater c"OBJC_PRINT_POOL_HIGHWATER" "log each thread's new peaks of autoreleased objects"
    DebugMissingPools c"OBJC_DEBUG_MISSING_POOLS" "warn of an autorelease with no pool in place"
    DebugPoolAllocation c"OBJC_DEBUG_POOL_ALLOCATION" "warn when a pool is popped before an inner one"
    DebugNilSync c"OBJC_DEBUG_NIL_SYNC" "warn of @synchronized(nil)"
    DebugSyncErrors c"OBJC_DEBUG_SYNC_ERRORS" "warn when a thread leaves a lock that it does not hold"
    DebugDuplicateClasses c"OBJC_DEBUG_DUPLICATE_CLASSES" "warn of two classes of one name (on by default)"
    DebugWeakErrors c"OBJC_DEBUG_WEAK_ERRORS" "warn of weak variables changed by hand (on by default)"
    DisableTaggedPointers c"OBJC_DISABLE_TAGGED_POINTERS" "refuse tagged classes, but for the compiler's strings"
}

static ON: AtomicU32 =
    AtomicU32::new(Switch::DebugDuplicateClasses.bit() | Switch::DebugWeakErrors.bit());

unsafe extern "C" {
    fn secure_getenv(name: *const libc::c_char) -> *const libc::c_char;
}

/// The variable's value; nothing in a set-id program.
pub fn variable(name: &CStr) -> Option<Text> {
    // SAFETY: glibc never frees an environment string.
    unsafe { Text::from_ptr(secure_getenv(name.as_ptr())) }
}

fn is_one_of(value: Text, words: &[&str]) -> bool {
    words.iter().any(|word| value.bytes().eq_ignore_ascii_case(word.as_bytes()))
}

const YES: &[&str] = &["yes", "true", "on", "y", "warn", "1", "fatal"];
const NO: &[&str] = &["", "no", "false", "off", "n", "0"];

impl Switch {
    const fn bit(self) -> u32 {
        1 << self as u32
    }

    #[inline]
    pub fn is_on(self) -> bool {
        ON.load(Relaxed) & self.bit() != 0
    }

    #[inline]
    pub fn any_is_on<const COUNT: usize>(switches: [Self; COUNT]) -> bool {
        ON.load(Relaxed) & switches.iter().fold(0, |bits, switch| bits | switch.bit()) != 0
    }

    /// The switch's value, unless that merely turns it on.
    pub fn argument(self) -> Option<Text> {
        variable(SWITCHES[self as usize].1).filter(|&value| !is_one_of(value, YES))
    }

    pub fn abort_if_fatal(self) {
        if variable(SWITCHES[self as usize].1).is_some_and(|value| is_one_of(value, &["fatal"])) {
            std::process::abort();
        }
    }
}

pub(super) fn read() {
    for &(switch, name, _) in SWITCHES {
        let Some(value) = variable(name) else { continue };
        let (is_argument, choices) = match switch {
            Switch::Trace | Switch::Inspect | Switch::Output => (true, ""),
            Switch::Profile => (is_one_of(value, &["json"]), "YES, NO or json"),
            _ if name.to_bytes().starts_with(b"OBJC_DEBUG_") => (false, "YES, NO or fatal"),
            _ => (false, "YES or NO"),
        };
        if is_one_of(value, NO) {
            ON.fetch_and(!switch.bit(), Relaxed);
        } else if is_argument || is_one_of(value, YES) {
            ON.fetch_or(switch.bit(), Relaxed);
        } else {
            log!("ignoring {}={value}: use {choices}", Text::new(name));
        }
    }
    if Switch::Help.is_on() {
        for &(_, name, help) in SWITCHES {
            log!("{}: {help}", Text::new(name));
        }
    }
}

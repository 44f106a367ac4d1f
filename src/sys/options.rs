//! The `OBJC_` switches. They are read from the environment once, as the runtime starts, and a
//! set-id program ignores them all.

use super::text::Text;
use std::ffi::CStr;
use std::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};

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
    static environ: AtomicPtr<*const libc::c_char>;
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

pub struct SwitchSet(u32);

impl Switch {
    const fn bit(self) -> u32 {
        1 << self as u32
    }

    #[inline]
    pub fn is_on(self) -> bool {
        ON.load(Relaxed) & self.bit() != 0
    }

    /// The set of these switches, for `any_is_on`.
    pub const fn set(switches: &[Self]) -> SwitchSet {
        let [first, rest @ ..] = switches else { return SwitchSet(0) };
        SwitchSet(first.bit() | Self::set(rest).0)
    }

    #[inline(always)]
    pub fn any_is_on(set: SwitchSet) -> bool {
        ON.load(Relaxed) & set.0 != 0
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

const PREFIX: &[u8] = b"OBJC_";

/// The names of the variables that begin with `OBJC_`, in either case; none in a set-id program.
fn names_with_prefix() -> impl Iterator<Item = &'static [u8]> {
    // SAFETY: libc defines the variable, and the call has no preconditions.
    let (entries, is_set_id) =
        unsafe { (environ.load(Relaxed), libc::getauxval(libc::AT_SECURE) != 0) };
    let count = if is_set_id || entries.is_null() { 0 } else { usize::MAX };
    // SAFETY: the array ends with a null, and glibc never frees an environment string.
    let entries = (0..count).map_while(move |at| unsafe { Text::from_ptr(*entries.add(at)) });
    entries
        .filter(|entry| matches!(entry.first(), Some(b'O' | b'o')))
        .filter_map(|entry| entry.bytes().split(|&byte| byte == b'=').next())
        .filter(|name| name.get(..PREFIX.len()).is_some_and(|it| it.eq_ignore_ascii_case(PREFIX)))
}

/// The switch that `name` probably misspells. Build systems have `OBJC_` variables of their own,
/// such as `OBJC_FLAGS`, so only a near miss counts.
fn nearest_switch(name: &[u8]) -> Option<&'static CStr> {
    let name = name.to_ascii_uppercase();
    let most_edits = if name.len() < 20 { 2 } else { 3 };
    let edits = |switch: &CStr| strsim::generic_levenshtein(&name, &switch.to_bytes().to_vec());
    let distances = SWITCHES.iter().map(|&(_, switch, _)| (edits(switch), switch));
    distances.min().filter(|&(edits, _)| edits <= most_edits).map(|(_, switch)| switch)
}

fn read_value(switch: Switch, name: &'static CStr) {
    let Some(value) = variable(name) else { return };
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

pub(super) fn read() {
    for name in names_with_prefix() {
        if let Some(&(switch, name, _)) = SWITCHES.iter().find(|it| it.1.to_bytes() == name) {
            read_value(switch, name);
        } else if let Some(meant) = nearest_switch(name) {
            log!("ignoring {}: did you mean {}?", name.escape_ascii(), Text::new(meant));
        }
    }
    if Switch::Help.is_on() {
        for &(_, name, help) in SWITCHES {
            log!("{}: {help}", Text::new(name));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::nearest_switch;

    #[test]
    fn a_near_miss_finds_its_switch() {
        assert_eq!(nearest_switch(b"OBJC_ZOMBIE"), Some(c"OBJC_ZOMBIES"));
        assert_eq!(nearest_switch(b"OBJC_TRCAE"), Some(c"OBJC_TRACE"));
        assert_eq!(nearest_switch(b"objc_leaks"), Some(c"OBJC_LEAKS"));
        assert_eq!(nearest_switch(b"OBJC_PRINT_EXCEPTION"), Some(c"OBJC_PRINT_EXCEPTIONS"));
    }

    #[test]
    fn the_variables_of_build_systems_and_of_other_runtimes_are_left_alone() {
        for name in ["OBJC_FLAGS", "OBJC_LIBS", "OBJC_INCLUDE_PATH", "OBJC_PRINT_CACHE_SETUP"] {
            assert_eq!(nearest_switch(name.as_bytes()), None, "{name}");
        }
    }
}

//! How the lower folders reach the classes that the runtime defines.

use super::dialect::Dialect;
use super::{Class, Object};
use crate::abi::ClassWords;
use crate::sys::frame::Frame;
use crate::sys::hook::Hook;
use crate::sys::name_table::Hashed;
use crate::sys::text::Str;
use once_cell::race::OnceRef;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Clone, Copy, PartialEq)]
pub enum BuiltIn {
    GnuObject,
    GnuString,
    GnuProtocol,
    Protocol,
    Object,
    Proxy,
    MethodSignature,
    Invocation,
    Exception,
    String,
    CfString,
    ConstantString,
    HeapString,
    Block,
    AppleBlock,
    AutoBlock,
    FinalizingBlock,
    GlobalBlock,
    StackBlock,
    HeapBlock,
    Zombie,
}

const COUNT: usize = BuiltIn::Zombie as usize + 1;

static CLASSES: [OnceRef<'static, ClassWords>; COUNT] = [const { OnceRef::new() }; COUNT];

/// Sends `-forwardInvocation:` for the call in the frame, given the receiver, the signature and
/// whether a result buffer came first. Leaves the result there, and returns its x87 count.
pub static FORWARD_INVOCATION: Hook<Forwarder> = Hook::new();
type Forwarder = fn(&mut Frame, Object, Object, bool) -> usize;

/// The name and reason of a built-in exception.
pub static DESCRIBE_EXCEPTION: Hook<fn(Object) -> Option<String>> = Hook::new();

impl BuiltIn {
    pub fn define(self, class: Class) {
        let (word, bit) = name_bit(Hashed::new(class.name()));
        word.fetch_or(bit, Relaxed);
        CLASSES[self as usize].get_or_init(|| class.0);
    }

    #[inline]
    pub fn class(self) -> Class {
        Class(CLASSES[self as usize].get().expect("the runtime has started"))
    }
}

fn range(first: BuiltIn, last: BuiltIn) -> impl Iterator<Item = Class> {
    CLASSES[first as usize..=last as usize].iter().filter_map(|class| class.get().map(Class))
}

pub(super) fn all() -> impl Iterator<Item = Class> {
    range(BuiltIn::GnuObject, BuiltIn::Zombie)
}

/// GCC's three classes, and those of blocks once a Foundation has adopted them.
pub(super) fn for_gnu() -> impl Iterator<Item = Class> {
    let base = range(BuiltIn::Block, BuiltIn::Block).next().and_then(Class::superclass);
    let adopted = base.is_some_and(|base| base != BuiltIn::Object.class());
    let blocks = range(BuiltIn::Block, BuiltIn::HeapBlock).take(if adopted { COUNT } else { 0 });
    range(BuiltIn::GnuObject, BuiltIn::GnuProtocol).chain(blocks)
}

/// Those that can be found by name. Of the two classes named Protocol, the dialect's is first.
pub(super) fn visible() -> impl Iterator<Item = Class> {
    let dialect = Dialect::of_caller();
    let shows_apple = dialect.shows_built_in_foundation();
    let prefers_apple = dialect.rules().process.uses_built_in_foundation;
    let preferred = range(BuiltIn::Protocol, BuiltIn::Protocol).filter(move |_| prefers_apple);
    let gnu = for_gnu().take(if shows_apple { 3 } else { COUNT });
    let apple = range(BuiltIn::Object, BuiltIn::HeapBlock).filter(move |_| shows_apple);
    preferred.chain(gnu).chain(apple)
}

/// The bit that is set if a built-in class has a name with this hash.
fn name_bit(name: Hashed) -> (&'static AtomicU32, u32) {
    static BITS: [AtomicU32; 16] = [const { AtomicU32::new(0) }; 16];
    (&BITS[name.hash() / 32 % BITS.len()], 1 << (name.hash() % 32))
}

/// False for nearly every name that no built-in class has, which spares comparing it with each.
#[inline]
pub(super) fn may_have_name(name: Hashed) -> bool {
    let (word, bit) = name_bit(name);
    word.load(Relaxed) & bit != 0
}

pub(super) fn find(name: Str) -> Option<Class> {
    let is_one = all().any(|class| class.name() == name);
    is_one.then(|| visible().find(|class| class.name() == name))?
}

//! Weak references to objects whose Foundation counts and frees them unseen.
//!
//! The weak table takes a reference of its own, so no release by the program can be the last.
//! The class's `-release` is wrapped, to notice when only the table's is left; then the
//! variables are zeroed and that reference is given up. A release that bypasses the wrapper
//! delays this until the next load or store: it can leak, but never dangle.

use super::marks::{self, WEAKLY_REFERENCED};
use super::weak::TABLE;
use crate::abi::Imp;
use crate::dispatch::{lookup, send};
use crate::model::{Id, Known, Object, World};
use crate::sys::interner::Interner;
use crate::sys::layout::BLOCK_INVOKE;
use crate::sys::thread::{Slot, ThreadState};
use crate::sys::{Finally, trampoline};
use std::cell::RefCell;

/// Shaped like a block, so that a block's trampoline can call it.
#[derive(PartialEq, Eq, Hash)]
#[repr(C)]
struct Wrapper {
    unused: [usize; 2],
    invoke: usize,
    original: usize,
}

const _: () = assert!(std::mem::offset_of!(Wrapper, invoke) == BLOCK_INVOKE);

static WRAPPERS: Interner<Wrapper> = Interner::new();

/// The objects whose wrapped `-release` this thread is within.
#[derive(Default)]
struct Releasing(RefCell<Vec<Object>>);

// SAFETY: no other type names this slot.
unsafe impl ThreadState for Releasing {
    const SLOT: Slot = Slot::Releases;
}

/// Its count cannot tell: that of an object in `-dealloc` is 1, and can still be raised.
pub(super) fn is_dying(object: Object) -> bool {
    Releasing::with(|it| it.0.borrow().contains(&object))
}

extern "C-unwind" fn wrapped_release(wrapper: &Wrapper, object: Object) {
    let may_be_held = marks::shared(object.address()) & WEAKLY_REFERENCED != 0;
    let _settle =
        (may_be_held && TABLE.pin_if_held(object.address())).then(|| Finally(|| settle(object)));
    Releasing::with(|it| it.0.borrow_mut().push(object));
    let _ended = Finally(|| _ = Releasing::with(|it| it.0.borrow_mut().pop()));
    Imp::from_address(wrapper.original)
        .map(|original| send::call(original, object, Known::Release));
}

fn settle(object: Object) {
    if TABLE.settle(object.address(), || send::retain_count(object) == 1) {
        send::release(object);
    }
}

fn is_wrapper(imp: Imp) -> bool {
    // SAFETY: a trampoline's block has an invoke word, and is freed only after its method is gone.
    let invoke = |block: usize| unsafe { *((block + BLOCK_INVOKE) as *const usize) };
    trampoline::block(imp.address())
        .is_some_and(|block| invoke(block) == wrapped_release as *const () as usize)
}

fn wrap_release(object: Object) -> Option<()> {
    loop {
        let (method, _) = World::lock().method(object.class(), Known::Release.name())?;
        let original = method.imp()?;
        if is_wrapper(original) {
            return Some(());
        }
        let invoke = wrapped_release as *const () as usize;
        let wrapper =
            WRAPPERS.keep(Wrapper { unused: [0; 2], invoke, original: original.address() });
        let imp = Imp(trampoline::create(std::ptr::from_ref(wrapper).expose_provenance(), false));
        let mut world = World::lock();
        if method.imp() == Some(original) {
            world.set_implementation(method, Some(imp));
        } else {
            trampoline::remove(imp.address());
        }
    }
}

/// Takes the table's reference. Fails for an object whose count cannot be followed.
pub(super) fn take(object: Object) -> bool {
    if !lookup::implements(object.class(), Known::RetainCount) || wrap_release(object).is_none() {
        return false;
    }
    send::retain(object);
    // A singleton's `-retain` may count nothing.
    send::retain_count(object) > 1
}

/// Retains a pinned object, unless the table's reference was the only one.
pub(super) fn load(object: Object) -> Id {
    let _settle = Finally(|| settle(object));
    (send::retain_count(object) > 1).then(|| send::retain(object))?
}

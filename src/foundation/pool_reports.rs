//! Shows the pool switches what happens in gnustep-base's own autorelease pools.
//!
//! Every autorelease ends in `+[NSAutoreleasePool addObject:]`, and every pop in `-emptyPool`.
//! Both are wrapped, but only while a pool switch is on, so no other program sees a change.

use super::gnustep_base::CURRENT_POOL;
use crate::abi::Imp;
use crate::dispatch::send;
use crate::model::{Class, Id, Name, Object, Registry, Sel};
use crate::report::pools;
use crate::sys::hook::Hook;
use crate::sys::text::Str;
use std::ffi::{CStr, c_uint};
use std::sync::atomic::Ordering::Relaxed;

type AddObject = unsafe extern "C-unwind" fn(Object, Sel, Id);
type EmptyPool = unsafe extern "C-unwind" fn(Object, Sel);

static ADD_OBJECT: Hook<AddObject> = Hook::new();
static EMPTY_POOL: Hook<EmptyPool> = Hook::new();

#[inline(never)]
fn name(text: &CStr) -> Name {
    Name::new(Str::new(text))
}

/// Must run as the class loads, because Foundation saves the IMP of `+addObject:` when it starts.
pub(super) fn watch(pool_class: Class) {
    if !pools::are_watched() {
        return;
    }
    let find = |class, name| Registry::lock().own_method(class, name);
    let add = find(pool_class.metaclass(), name(c"addObject:"));
    let Some((add, empty)) = add.zip(find(pool_class, name(c"emptyPool"))) else {
        return log!("the pool switches cannot watch this Foundation's NSAutoreleasePool");
    };
    // SAFETY: Foundation declares the two methods with these types.
    unsafe {
        ADD_OBJECT.replace(add.imp().map(|imp| imp.cast()));
        EMPTY_POOL.replace(empty.imp().map(|imp| imp.cast()));
    }
    let mut registry = Registry::lock();
    registry.set_implementation(add, Some(Imp::of(add_object as *const ())));
    registry.set_implementation(empty, Some(Imp::of(empty_pool as *const ())));
}

/// The calling thread's innermost pool.
fn current_pool(pool_class: Object) -> Id {
    send::perform(pool_class, name(CURRENT_POOL).selector(), None, None)
}

fn enclosing_pool(pool: &Object) -> Id {
    let offset = Registry::lock().ivar(pool.class(), Str::new(c"_parent"))?.offset;
    // SAFETY: that ivar is nil or the live pool around this one, which is of the calling thread.
    unsafe { Object::at(pool.word(offset as isize).load(Relaxed)) }
}

fn object_count(pool: Object) -> usize {
    type Signature = unsafe extern "C-unwind" fn(Object, Sel) -> c_uint;
    let selector = name(c"autoreleaseCount").selector();
    // SAFETY: Foundation declares the method with these types.
    unsafe { send::entry(false).cast::<Signature>()(pool, selector) as usize }
}

extern "C-unwind" fn add_object(pool_class: Object, selector: Sel, object: Id) {
    if let Some(object) = object.filter(|_| current_pool(pool_class).is_none()) {
        pools::note_missing_pool(object);
    }
    // SAFETY: this is the wrapped method, with the arguments that were sent to it.
    ADD_OBJECT.get().inspect(|original| unsafe { original(pool_class, selector, object) });
}

extern "C-unwind" fn empty_pool(pool: Object, selector: Sel) {
    let innermost = current_pool(pool.class().into());
    let open_pools = || std::iter::successors(innermost, enclosing_pool);
    if open_pools().skip(1).any(|outer| outer == pool) {
        pools::note_early_pop();
    }
    pools::note_pooled(open_pools().map(object_count).sum());
    // SAFETY: this is the wrapped method, with the arguments that were sent to it.
    EMPTY_POOL.get().inspect(|original| unsafe { original(pool, selector) });
}

//! Zeroing weak references, to objects that are counted in any of the ways that the ABIs have.
//!
//! A weak reference is exact only if the runtime makes the object's last release, or hears of it
//! before `-dealloc` begins. A store therefore first arranges one or the other.

use super::count::{self, Count};
pub use super::own_count::while_deallocating;
use super::pins::Ticket;
use super::reference::{self, Owned, WEAK_TABLE};
use super::side_count::SideCount;
use super::variable::Variable;
use super::weak_table::{Kind, Loaded};
use super::{association, foreign, own_count, storage};
use crate::dispatch::{lookup, send};
use crate::model::{Id, Known, Object, address_of, flag, packed_isa};
use crate::report::objects;
use crate::sys::hook::Hook;
use crate::sys::{Finally, image};
use std::cell::Cell;

#[unsafe(export_name = "_objc_weak_load")]
static LOAD_HOOK: Hook<extern "C-unwind" fn(Object) -> Id> = Hook::new();

#[derive(Clone, Copy, Default)]
pub struct Store {
    /// The variable holds nothing yet.
    pub is_fresh: bool,
    /// A deallocating object stores nil, even where the rules make that fatal.
    pub is_lenient: bool,
}

/// Decides how loads will treat the object, and where its weak mark goes. Returns `None` if the
/// object refuses.
#[inline(never)]
fn prepare(object: Object) -> Option<(Kind, Count)> {
    if let (Count::Methods, Some(roots)) = (Count::of(object), foreign::ROOTS.get()) {
        (roots.includes)(object.class().root()).then(roots.hand_over_counting);
    }
    let count = Count::of(object);
    if let Count::Nowhere = count {
        return Some((Kind::Immortal, count));
    }
    let (class, flags) = (object.class(), object.class().flags());
    let word = count::marks_word(object, flags).map(Count::Word);
    if !matches!(count, Count::Methods) {
        return Some((Kind::Counted, count));
    }
    let has = |known| class.has(flag::ZOMBIE) || lookup::implements(class, known);
    if has(Known::AllowsWeakReference) && !send::allows_weak_reference(object).holds() {
        return None;
    }
    // Only memory that the runtime frees can be kept while a load is asking.
    let is_runtimes = word.is_some() || flags & flag::PACKS != 0;
    let kind = if is_runtimes && has(Known::RetainWeakReference) {
        Kind::Asked
    } else {
        own_count::intercept(object.visible_class()?);
        Kind::Intercepted
    };
    // The class's own methods may end in the root's, whose count then says when the object is dying.
    let beneath = if flags & flag::PACKS != 0 { Count::Side } else { Count::Methods };
    Some((kind, word.unwrap_or(beneath)))
}

/// Returns what the variable now holds.
#[inline(never)]
pub fn store(variable: Variable, object: Id, how: Store) -> Id {
    // Most stores put a counted object into a variable that is empty.
    if (how.is_fresh || variable.get().is_none())
        && let Some(object) = object
        && let count @ (Count::Word(_) | Count::Foundation(_)) = Count::at_a_glance(object)
        && let Some(true) = WEAK_TABLE.fill(
            variable.0,
            (!how.is_fresh).then_some(0),
            object.address(),
            Kind::Counted,
            #[inline(always)]
            || count.mark_weakly_referenced(object),
        )
    {
        return Some(object);
    }
    store_with_every_step(variable, object, how)
}

#[inline(never)]
fn store_with_every_step(variable: Variable, object: Id, how: Store) -> Id {
    let plan = match object.map(Count::at_a_glance) {
        None => Some((Kind::Immortal, Count::Nowhere)),
        Some(count @ (Count::Word(_) | Count::Foundation(_))) => Some((Kind::Counted, count)),
        Some(_) => object.and_then(prepare),
    };
    let (kind, count) = plan.unwrap_or((Kind::Immortal, Count::Nowhere));
    let accepted = object.filter(|_| plan.is_some());
    let admit = || accepted.is_some_and(|object| count.mark_weakly_referenced(object));
    let is_stored = WEAK_TABLE.store(variable.0, how.is_fresh, address_of(accepted), kind, admit);
    if is_stored && plan.is_some() { object } else { refuse(object?, how) }
}

#[cold]
fn refuse(object: Object, how: Store) -> Id {
    let (class, rules) = (object.class(), &object.class().rules().class);
    if !how.is_lenient && rules.weak_store_of_dying_is_fatal && !class.has(flag::BLOCK) {
        fatal!("cannot form a weak reference to {object}: it is being deallocated, or refuses");
    }
    // clang's optimizer may retain the result in place of the argument, and release the argument.
    // A Foundation's count would take that for one more last release.
    foreign::allocator_of(class).and(Some(object))
}

/// Returns the object with a reference for the caller, or nil.
#[inline(always)]
pub fn load(variable: Variable) -> Id {
    // SAFETY: the table yields only objects that cannot be freed meanwhile.
    let object_at = |address| unsafe { Object::at(address) };
    let loaded = WEAK_TABLE.load_quickly(
        variable.0,
        #[inline(always)]
        |address| matches!(object_at(address), Some(object) if try_retain_unless_dying(object)),
    );
    loaded.map_or_else(|| load_slowly(variable), object_at)
}

#[inline(always)]
fn try_retain_unless_dying(object: Object) -> bool {
    match count::read_isa(object) {
        Some(isa) if packed_isa::is_plain(isa.1) => !isa.is_dying() && isa.try_add(),
        Some(isa) => Count::given_isa(object, isa.1).try_add_unless_dying(),
        None => false,
    }
}

#[inline(never)]
fn load_slowly(variable: Variable) -> Id {
    // SAFETY: as in `load`.
    let object_at = |address| unsafe { Object::at(address) };
    let unrealized = Cell::new(None);
    let try_retain = |object: Object| {
        // `object_setClass` does not realize a class, and that may not be done under this lock.
        unrealized.set(Some(object.class()).filter(|class| !class.is_realized()));
        unrealized.get().is_none() && reference::root_retain(object, true)
    };
    // A variable may have been given a class or a literal by a static initializer.
    let is_static = |address| image::containing(address).is_some();
    match WEAK_TABLE.load(
        variable.0,
        |address| object_at(address).is_some_and(try_retain),
        is_static,
    ) {
        Loaded::Done(0) => {
            unrealized.get()?.realized();
            load_slowly(variable)
        }
        Loaded::Done(address) => object_at(address),
        Loaded::Pinned(address, ticket) => {
            while_pinned(object_at(address)?, ticket, retain_by_message)
        }
        Loaded::PinnedInRelease(address, ticket) => {
            while_pinned(object_at(address)?, ticket, |object| {
                let imp = lookup::again(object.class(), Known::RetainCount.selector())?;
                (send::call(imp, object, Known::RetainCount) > 1)
                    .then(|| retain_by_message(object))?
            })
        }
        Loaded::GaveUp(address, ticket) => {
            log!("a weak load of {address:#x} gives nil: another thread is stuck in its -release");
            let releases = WEAK_TABLE.give_up(address, ticket).releases;
            reference::release_deferred(object_at(address)?, releases);
            None
        }
    }
}

fn while_pinned(object: Object, ticket: Ticket, retain: fn(Object) -> Id) -> Id {
    let _unpin = Finally(|| {
        let deferred = WEAK_TABLE.unpin(object.address(), ticket);
        reference::release_deferred(object, deferred.releases);
        if deferred.frees {
            association::forget(object);
            SideCount(object).forget();
            // SAFETY: the object has been disposed of, all but for these steps.
            unsafe { free_disposed(object) };
        }
    });
    retain(object)
}

fn retain_by_message(object: Object) -> Id {
    if lookup::implements(object.class(), Known::RetainWeakReference) {
        return send::retain_weak_reference(object).holds().then_some(object);
    }
    let filtered = LOAD_HOOK.get().map_or(Some(object), |hook| hook(object))?;
    Owned::retaining(filtered).map(Owned::into_raw)
}

/// The last step of an object's disposal, which a load may have to take on the releaser's behalf.
///
/// # Safety
/// The runtime allocated the object, and it is not used again.
#[inline(always)]
pub(super) unsafe fn free_disposed(object: Object) {
    let has_header = object.class().has(flag::HEADER) && !count::is_packed(object);
    if !(objects::are_watched() && objects::note_death(object)) {
        // SAFETY: the caller's promise. A root class never gains or loses the header.
        unsafe { storage::free(object, has_header) };
    }
}

#[inline(always)]
pub fn destroy(variable: Variable) {
    if variable.get().is_some() {
        store_with_every_step(variable, None, Store::default());
    }
}

pub fn copy(to: Variable, from: Variable) {
    let object = load(from).map(Owned::adopting);
    store(to, object.as_ref().map(Owned::get), Store { is_fresh: true, is_lenient: true });
}

/// Zeroes the weak references to an object whose class has seen its last reference go.
pub fn clear(object: Object) {
    reference::clear_weak(object);
    if object.try_class().and_then(foreign::allocator_of).is_some() {
        foreign::CLEAR_OWN_WEAK_REFERENCES.get().inspect(|clear| clear(object));
    }
}

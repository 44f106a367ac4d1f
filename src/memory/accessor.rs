//! Strong variables, ivars, and the accessors of properties.
//!
//! An atomic property is guarded by the lock of its address's stripe. A getter retains the value
//! under that lock if it can, and otherwise pins it, so that a setter cannot free it meanwhile.

use super::count::{self, Count};
use super::count_word::Reading;
use super::pins::{Pins, Purpose, Ticket};
use super::reference::{self, Owned};
pub use super::variable::Variable;
use super::{block, monitor, pool, weak};
use crate::abi::Ownership;
use crate::dispatch::send;
use crate::model::{Id, Ivar, Object, flag};
use crate::sys::Finally;
use crate::sys::lock::Striped;

static STRIPES: Striped<Pins> = Striped::new();

/// How a setter gets its reference to the new value.
#[derive(Clone, Copy, PartialEq)]
pub enum Taking {
    Retain,
    Copy,
    MutableCopy,
}

impl Variable {
    /// Returns what the variable now holds.
    #[inline(always)]
    pub fn store_strong(self, value: Id) -> Id {
        #[inline(never)]
        fn with_every_step(variable: Variable, value: Id) -> Id {
            let value = value.and_then(Owned::retaining).map(Owned::into_raw);
            drop(variable.replace(value).map(Owned::adopting));
            value
        }
        #[inline(never)]
        fn release_then_return(old: Object, value: Id) -> Id {
            reference::release(Some(old));
            crate::sys::for_tail_call(value)
        }
        #[inline(never)]
        fn by_class(variable: Variable, value: Object) -> Id {
            if !Count::at_a_glance(value).try_add() {
                return with_every_step(variable, Some(value));
            }
            match variable.replace(Some(value)) {
                Some(old) if !Count::at_a_glance(old).try_subtract() => {
                    release_then_return(old, Some(value))
                }
                _ => Some(value),
            }
        }
        #[inline(never)]
        fn clear(variable: Variable) -> Id {
            reference::release(variable.replace(None));
            crate::sys::for_tail_call(None)
        }
        let old = self.get();
        let Some(new) = value else { return old.and_then(|_| clear(self)) };
        if old == value {
            return value;
        }
        if !count::plain_isa(new).is_some_and(Reading::try_add) {
            return by_class(self, new);
        }
        self.set(value);
        match old {
            Some(old) if !count::plain_isa(old).is_some_and(Reading::try_subtract) => {
                release_then_return(old, value)
            }
            _ => value,
        }
    }

    /// The getter of an atomic property.
    #[inline(always)]
    pub fn get_atomically(self) -> Option<Owned> {
        let (value, is_retained) = STRIPES.with(
            self.address(),
            #[inline(always)]
            |pins| match self.get() {
                Some(value) if !Count::at_a_glance(value).try_add() => {
                    (Some(value), Err(pins.add(value.address(), Purpose::Reading)))
                }
                value => (value, Ok(())),
            },
        );
        match is_retained {
            Ok(()) => value.map(Owned::adopting),
            Err(ticket) => self.retain_pinned(value?, ticket),
        }
    }

    #[inline(never)]
    fn retain_pinned(self, value: Object, ticket: Ticket) -> Option<Owned> {
        #[inline(always)]
        fn unpin(variable: Variable, value: Object, ticket: Ticket) {
            let deferred = STRIPES.with(
                variable.address(),
                #[inline(always)]
                |pins| pins.remove(ticket),
            );
            if deferred.releases != 0 {
                reference::release_deferred(value, deferred.releases);
            }
        }
        // A class's own `-retain` may throw, and the value must be unpinned then too.
        let after_a_throw = Finally(move || unpin(self, value, ticket));
        let retained = reference::retain(Some(value)).map(Owned::adopting);
        std::mem::forget(after_a_throw);
        unpin(self, value, ticket);
        retained
    }

    /// The setter of one of `owner`'s properties.
    #[inline(always)]
    pub fn set_property(self, owner: Object, value: Id, taking: Taking, atomic: bool) {
        let value = match taking {
            Taking::Retain if self.get() == value => return,
            Taking::Retain => reference::retain(value),
            _ => value.and_then(|value| copy_for(owner, value, taking)),
        };
        reference::release(match atomic {
            true => STRIPES.with(self.address(), |pins| {
                self.replace(value).filter(|old| !pins.defer_release(old.address()))
            }),
            false => self.replace(value),
        });
    }

    pub fn load_ivar(self, ivar: Ivar) -> Id {
        match ivar.ownership {
            Ownership::Weak => pool::autorelease(weak::load(self)),
            _ => self.get(),
        }
    }

    /// `default` stands in for an ownership that the compiler did not record.
    pub fn store_ivar(self, ivar: Ivar, value: Id, default: Ownership) {
        match if ivar.ownership == Ownership::Unknown { default } else { ivar.ownership } {
            Ownership::Strong => _ = self.store_strong(value),
            Ownership::Weak => _ = weak::store(self, value, weak::Store::default()),
            Ownership::Unknown | Ownership::Unretained => self.set(value),
        }
    }
}

/// Copies a value for a setter of `owner`, with the message that its rules call for.
#[inline(never)]
fn copy_for(owner: Object, value: Object, taking: Taking) -> Id {
    match taking {
        Taking::MutableCopy => send::mutable_copy_with_zone(value, 0),
        _ if value.class().has(flag::BLOCK) => Some(block::copy(value)),
        _ if owner.class().own_rules().class.setter_copies_with_zone => {
            send::copy_with_zone(value, 0)
        }
        _ => send::copy(value),
    }
}

/// Copies a struct. For an atomic property, `guarded` has the addresses that may be its storage.
///
/// # Safety
/// Both buffers hold `size` bytes.
#[inline(always)]
pub unsafe fn copy_struct(to: *mut u8, from: *const u8, size: usize, guarded: Option<[usize; 2]>) {
    if to.is_null() || from.is_null() {
        return;
    }
    // SAFETY: the caller's promise.
    let copy = || unsafe { to.copy_from(from, size) };
    match guarded {
        Some([first, second]) if first == second => STRIPES.while_locked(first, copy),
        Some(addresses) => STRIPES.while_both_locked(addresses, copy),
        None => copy(),
    }
}

/// Runs a C++ copy under recursive locks of the addresses, since it may use other properties.
pub fn copy_cxx_object(guarded: [usize; 2], copy: impl FnOnce()) {
    // An odd key is no object's, so these never meet `@synchronized`.
    let keys = [guarded[0].min(guarded[1]), guarded[0].max(guarded[1])].map(|address| address | 1);
    keys.into_iter().for_each(monitor::enter);
    let _leave = Finally(|| keys.into_iter().for_each(|key| _ = monitor::exit(key)));
    copy();
}

pub(super) fn forget_other_threads() {
    STRIPES.for_each(Pins::forget_other_threads);
}

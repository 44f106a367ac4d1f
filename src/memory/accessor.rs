//! Variables that hold objects, and the accessors of properties.

use super::pins::Pins;
use super::{block, monitor, pool, reference, weak};
use crate::abi::Ownership;
use crate::dispatch::send;
use crate::model::{Id, Ivar, Object, address_of, flag};
use crate::sys::Finally;
use crate::sys::lock::Striped;
use std::sync::atomic::{AtomicUsize, Ordering::*};

/// By the variable's address.
static STRIPES: Striped<Pins> = Striped::new();

/// An `id` in the program's memory, which stays there while the runtime has a use for it.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Variable(pub(super) &'static AtomicUsize);

#[derive(Clone, Copy, PartialEq)]
pub enum Taking {
    Retain,
    Copy,
    MutableCopy,
}

impl Variable {
    /// # Safety
    /// The object has an `id` at `offset`.
    #[inline]
    pub unsafe fn within(object: Object, offset: isize) -> Self {
        // SAFETY: the caller's promise.
        Self(unsafe { object.word(offset) })
    }

    pub fn address(self) -> usize {
        self.0.as_ptr().addr()
    }

    #[inline]
    pub fn get(self) -> Id {
        // SAFETY: the type's invariant.
        unsafe { Object::at(self.0.load(Acquire)) }
    }

    #[inline]
    pub fn set(self, value: Id) {
        self.0.store(address_of(value), Release);
    }

    #[inline]
    fn replace(self, value: Id) -> Id {
        let old = self.get();
        self.set(value);
        old
    }

    #[inline]
    pub fn store_strong(self, value: Id) -> Id {
        if self.get() == value {
            return value;
        }
        let value = reference::retain(value);
        reference::release(self.replace(value));
        value
    }

    #[inline]
    pub fn get_atomically(self) -> Id {
        let read = STRIPES.with(self.address(), |pins| pins.read(self.get()));
        read.retained(|object| STRIPES.with(self.address(), |pins| pins.unpin(object)))
    }

    /// The setter of one of `owner`'s properties.
    #[inline]
    pub fn set_property(self, owner: Object, value: Id, taking: Taking, atomic: bool) {
        if taking == Taking::Retain && self.get() == value {
            return;
        }
        let value = take(owner, value, taking);
        reference::release(match atomic {
            true => STRIPES.with(self.address(), |pins| pins.displace(self.replace(value))),
            false => self.replace(value),
        });
    }

    pub fn load_ivar(self, ivar: Ivar) -> Id {
        if ivar.ownership == Ownership::Weak {
            pool::autorelease(weak::load(self))
        } else {
            self.get()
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

/// Retains or copies, with the message that `owner`'s ABI expects.
#[inline]
pub(super) fn take(owner: Object, value: Id, taking: Taking) -> Id {
    match taking {
        Taking::Retain => reference::retain(value),
        Taking::MutableCopy => send::mutable_copy_with_zone(value?, 0),
        Taking::Copy if value?.class().has(flag::BLOCK) => block::copy(value?).into(),
        Taking::Copy if !owner.class().own_rules().class.setter_copies_with_zone => {
            send::copy(value?)
        }
        Taking::Copy => send::copy_with_zone(value?, 0),
    }
}

/// Copies a struct. `guarded` names the sides that are a property's storage.
///
/// # Safety
/// Both hold `size` bytes.
pub unsafe fn copy_struct(to: *mut u8, from: *const u8, size: usize, guarded: Option<[usize; 2]>) {
    if to.is_null() || from.is_null() {
        return;
    }
    // SAFETY: the caller's promise.
    let copy = || unsafe { to.copy_from(from, size) };
    match guarded {
        Some([first, second]) => STRIPES.with_both(first, second, |_, _| copy()),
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

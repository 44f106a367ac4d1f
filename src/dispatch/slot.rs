//! The result of a lookup in GNUstep's first ABI, from which the caller reads the IMP.
//!
//! A signal handler or a coroutine may make another lookup before that read. So a slot is never
//! changed or freed, and equal ones share their storage.

use crate::abi::Imp;
use crate::model::{AddressCache, Class, Sel};
use crate::sys::interner::Interner;
use crate::sys::text::Text;
use std::ffi::c_int;

/// `struct objc_slot`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Slot {
    pub owner: Option<Class>,
    pub cached_for: Option<Class>,
    pub types: Option<Text>,
    pub version: c_int,
    pub imp: usize,
    pub selector: Option<Sel>,
}

impl Slot {
    /// A lasting copy of this slot.
    #[inline(never)]
    pub fn keep(self) -> &'static Self {
        static SLOTS: Interner<Slot> = Interner::new();
        SLOTS.keep(self)
    }

    /// The slot that has just these two. It takes no lock after its first use.
    #[inline]
    pub fn for_call(imp: Imp, selector: Option<Sel>) -> &'static Self {
        static RECENT: AddressCache = AddressCache::new();
        #[cold]
        fn create(hash: usize, imp: Imp, selector: Option<Sel>) -> &'static Slot {
            let types = selector.and_then(Sel::types);
            let slot = Slot { imp: imp.address(), types, selector, ..Slot::default() }.keep();
            RECENT.insert(hash, std::ptr::from_ref(slot).expose_provenance());
            slot
        }
        let hash = (imp.address() ^ selector.map_or(0, Sel::address) << 16) | 1;
        // SAFETY: the cache holds the addresses of lasting slots.
        let recent = RECENT.get(hash).map(|slot| unsafe { &*(slot as *const Self) });
        let recent = recent.filter(|slot| slot.imp == imp.address() && slot.selector == selector);
        recent.unwrap_or_else(|| create(hash, imp, selector))
    }
}

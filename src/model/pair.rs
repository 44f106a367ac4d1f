//! Classes made at run time, each with its metaclass.
//!
//! One block of memory holds the record, then the class and the metaclass with their extra bytes,
//! then the name. Every allocation that making a class needs comes before the class is entered
//! anywhere, so running out of memory changes nothing.

use super::class::{Class, flag};
use super::names;
use super::registry::{RealizedClass, Registry};
use crate::abi::native::NativeClass;
use crate::sys::text::{Str, Text};
use crate::sys::untagged::{self, ALIGNMENT};
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::sync::atomic::Ordering::*;

const RECORD_SIZE: usize = size_of::<RealizedClass>().next_multiple_of(ALIGNMENT);

/// Where a new class and its metaclass are to lie.
#[derive(Clone, Copy)]
enum Storage {
    /// In the runtime's block, each followed by this many extra bytes.
    Allocated(usize),
    /// In the caller's memory, which has room for a `NativeClass` at each address.
    Supplied([NonNull<u8>; 2]),
}

/// A class that is linked to nothing yet. Dropping it frees it.
struct NewClass {
    class: Class,
    block: NonNull<u8>,
}

impl NewClass {
    fn allocate(name: Str, storage: Storage) -> Option<Self> {
        let class_size = match storage {
            Storage::Allocated(extra) => size_of::<NativeClass>().checked_add(extra)?,
            Storage::Supplied(_) => 0,
        };
        let class_size = class_size.checked_next_multiple_of(ALIGNMENT)?;
        let name_offset = class_size.checked_mul(2)?.checked_add(RECORD_SIZE)?;
        let name = name.as_c_str().to_bytes_with_nul();
        let block = untagged::try_allocate(name_offset.checked_add(name.len())?)?;
        block.expose_provenance();
        // SAFETY: each part lies, aligned, within the block or the caller's memory. All zeros are
        // an empty `NativeClass`.
        let raw = unsafe {
            let places = match storage {
                Storage::Allocated(_) => [0, class_size].map(|at| block.add(RECORD_SIZE + at)),
                Storage::Supplied(places) => places,
            };
            let [class, metaclass] = places.map(|place| {
                place.write_bytes(0, class_size.max(size_of::<NativeClass>()));
                place.cast::<NativeClass>().as_ref()
            });
            let name_copy = block.add(name_offset).as_ptr();
            name_copy.copy_from_nonoverlapping(name.as_ptr(), name.len());
            class.pair_with(metaclass, Text::from_ptr(name_copy.cast())?, None)
        };
        Some(Self { class: Class::adopt(raw), block })
    }
}

impl Drop for NewClass {
    fn drop(&mut self) {
        // SAFETY: nothing else refers to the class, and the block is its own.
        unsafe { free(self.class, self.block.as_ptr()) };
    }
}

/// # Safety
/// `block` is that of `class`, and nothing refers to the class any more.
unsafe fn free(class: Class, block: *mut u8) {
    // SAFETY: the caller's promise. A realized class's block starts with its record.
    unsafe {
        let metaclass = class.own_metaclass();
        if class.is_realized() {
            block.cast::<RealizedClass>().drop_in_place();
        }
        std::iter::once(class).chain(metaclass).for_each(|class| class.0.state.finish());
        untagged::free(block);
    }
}

impl Registry {
    /// Fails if the name is taken, if the superclass could still change size, or if memory runs out.
    pub fn allocate_pair(
        &mut self,
        superclass: Option<Class>,
        name: Str,
        extra: usize,
    ) -> Option<Class> {
        self.start_named(superclass, None, name, Storage::Allocated(extra))
    }

    /// Like `allocate_pair`, in the caller's memory. Disposing of the class does not free that.
    ///
    /// # Safety
    /// Each place is word-aligned, has room for a `NativeClass`, and outlasts the class.
    pub unsafe fn initialize_pair(
        &mut self,
        superclass: Option<Class>,
        name: Str,
        class: *mut u8,
        metaclass: *mut u8,
    ) -> Option<Class> {
        let places = [NonNull::new(class)?, NonNull::new(metaclass)?];
        if !places.iter().all(|place| Class::can_lie_at(place.addr().get())) {
            log!("cannot make class {name} at {class:p}: an isa cannot hold that address");
            return None;
        }
        self.start_named(superclass, None, name, Storage::Supplied(places))
    }

    fn start_named(
        &mut self,
        superclass: Option<Class>,
        original: Option<Class>,
        name: Str,
        storage: Storage,
    ) -> Option<Class> {
        if superclass.is_some_and(|superclass| superclass.has(flag::META | flag::UNFINISHED)) {
            return None;
        }
        let new = NewClass::allocate(name, storage)?;
        new.class.set(flag::UNFINISHED);
        superclass.inspect(|&superclass| self.prepare(superclass));
        crate::sys::heap::try_reserve_one(self.children_of(original.or(superclass)))?;
        names::reserve(new.class).then(|| self.start(new, superclass, original))
    }

    fn start(
        &mut self,
        new: NewClass,
        superclass: Option<Class>,
        original: Option<Class>,
    ) -> Class {
        let NewClass { class, block } = *std::mem::ManuallyDrop::new(new);
        if let Some(original) = original {
            // SAFETY: nothing has seen the metaclass that came with the class.
            unsafe { class.metaclass().0.state.finish() };
            class.0.isa.store(original.metaclass().address(), Relaxed);
        }
        class.link(superclass);
        // SAFETY: the block starts with room for the record, and lasts as long as the class.
        let record = unsafe { block.cast::<MaybeUninit<RealizedClass>>().as_mut() };
        self.realize_in(record, class, original);
        class
    }

    pub fn register_pair(&mut self, class: Class) {
        if !class.has(flag::UNFINISHED) {
            if self.warns_of_misuse(class) {
                log!("objc_registerClassPair: {class} is not a class that awaits registration");
            }
            return;
        }
        if class.superclass().is_none() {
            self.refresh_flags(class);
        }
        class.replace_flags(flag::UNFINISHED, 0);
        names::publish(class);
    }

    /// A subclass that no name finds, to hold the methods of one object.
    pub fn allocate_hidden(&mut self, superclass: Class) -> Class {
        let new = NewClass::allocate(superclass.name(), Storage::Allocated(0));
        let new = new.unwrap_or_else(|| crate::sys::log::out_of_memory(RECORD_SIZE));
        new.class.set(flag::HIDDEN);
        self.realize(superclass);
        self.start(new, Some(superclass), None)
    }

    /// Whether the class can be disposed of. If not, a warning may say why.
    pub fn check_disposal(&mut self, class: Class) -> bool {
        let children = || &self.data(class).children;
        let reason = match () {
            _ if class.is_meta() => "it is a metaclass",
            _ if !class.abi().is_made_at_run_time() => "it was not made by objc_allocateClassPair",
            _ if children().iter().any(|child| child.class.own_metaclass().is_none()) => {
                "it has a duplicate"
            }
            _ if !children().is_empty() => "it has subclasses",
            _ if self.data(class).sides.iter().any(|side| side.methods.has_compiled_methods()) => {
                "it has a category"
            }
            _ => return true,
        };
        if self.warns_of_misuse(class) {
            log!("cannot dispose of class {class}: {reason}");
        }
        false
    }

    fn warns_of_misuse(&mut self, class: Class) -> bool {
        self.realize(class).rules.class.warns_of_misused_pairs
    }

    /// # Safety
    /// Nothing uses the class, its methods or an instance of it afterwards.
    pub unsafe fn dispose_pair(&mut self, class: Class) {
        if !self.check_disposal(class) {
            return;
        }
        if !class.has(flag::HIDDEN) {
            names::remove(class);
        }
        self.remove_from_tree(class);
        self.forget_caches(class);
        let block = std::ptr::from_ref(class.record()).expose_provenance();
        // SAFETY: the caller's promise, and the runtime has now forgotten the class too.
        unsafe { free(class, block as *mut u8) };
    }

    /// A registered sibling of `source`. It has the same ivars and the same metaclass, and its own
    /// copies of the instance methods, protocols and properties.
    pub fn duplicate(&mut self, source: Class, name: Str, extra: usize) -> Option<Class> {
        let source = self.realize(source).class;
        let original = Some(source.metaclass().non_meta());
        let copy =
            self.start_named(source.superclass(), original, name, Storage::Allocated(extra))?;
        for method in self.methods(source).into_iter().rev() {
            if let Some(imp) = method.imp() {
                self.insert_method(copy, method.name(), imp, method.types());
            }
        }
        self.copy_ivars(source, copy);
        self.copy_properties(source, copy);
        let protocols = self.adopted_protocols(source).to_vec();
        self.reflection(copy).protocols = Some(protocols.into());
        copy.version().store(source.version().load(Relaxed), Relaxed);
        self.register_pair(copy);
        Some(copy)
    }
}

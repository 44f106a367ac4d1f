//! Classes made at run time, each with its metaclass.

use super::class::Record;
use super::{Class, World, flag, names};
use crate::abi::native::NativeClass;
use crate::sys::heap;
use crate::sys::text::{Str, Text};
use std::sync::atomic::Ordering::Relaxed;

/// One zeroed allocation: the class and the metaclass, each followed by the extra bytes, then
/// the name. It starts with the class.
fn allocate(name: Str, extra: usize) -> Option<Class> {
    let half = size_of::<NativeClass>().checked_add(extra)?.checked_next_multiple_of(16)?;
    let name = name.as_c_str().to_bytes_with_nul();
    let size = half.checked_mul(2)?.checked_add(name.len())?;
    let memory = heap::try_allocate(size, 16)?.as_ptr();
    // SAFETY: the parts lie within the allocation, aligned, and zero is an empty class.
    let raw = unsafe {
        memory.write_bytes(0, 2 * half);
        memory.add(2 * half).copy_from_nonoverlapping(name.as_ptr(), name.len());
        let [class, metaclass] = [0, half].map(|at| &*memory.add(at).cast::<NativeClass>());
        memory.expose_provenance();
        class.pair_with(metaclass, Text::from_ptr(memory.add(2 * half).cast())?, None)
    };
    Some(Class::adopt(raw))
}

/// # Safety
/// `class` came from `allocate`, and nothing refers to it any more.
unsafe fn free(class: Class) {
    // SAFETY: the caller's promise. Realizing boxed the record.
    unsafe {
        if let Some(record) = class.existing_record() {
            drop(Box::from_raw(std::ptr::from_ref(record).expose_provenance() as *mut Record));
        }
        [class, class.metaclass()].into_iter().for_each(|it| it.0.state.finish());
        heap::free(class.address() as *mut _);
    }
}

impl World {
    /// Fails if the name is taken, or the superclass could still change size.
    pub fn allocate_pair(
        &mut self,
        superclass: Option<Class>,
        name: Str,
        extra: usize,
    ) -> Option<Class> {
        if superclass.is_some_and(|superclass| superclass.has(flag::META | flag::UNFINISHED)) {
            return None;
        }
        let class = allocate(name, extra)?;
        class.set(flag::UNFINISHED);
        if !names::reserve(name, class) {
            // SAFETY: the class has not been shown to anyone.
            unsafe { free(class) };
            return None;
        }
        self.start_pair(class, superclass);
        Some(class)
    }

    fn start_pair(&mut self, class: Class, superclass: Option<Class>) {
        superclass.map(|superclass| self.realize(superclass));
        class.link(superclass);
        self.realize(class);
    }

    pub fn register_pair(&mut self, class: Class) {
        if !class.has(flag::UNFINISHED) {
            return log!("objc_registerClassPair: {class} is not a class that awaits registration");
        }
        if class.superclass().is_none() {
            self.refresh_traits(class);
        }
        class.replace_flags(flag::UNFINISHED, 0);
    }

    /// A nameless subclass, to hold the methods of one object.
    pub fn allocate_hidden(&mut self, superclass: Class) -> Class {
        let class = allocate(superclass.name(), 0).unwrap_or_else(|| fatal!("out of memory"));
        class.set(flag::HIDDEN);
        self.start_pair(class, Some(superclass));
        class
    }

    /// Says why not, if the class cannot be disposed of.
    pub fn check_disposal(&mut self, class: Class) -> bool {
        let reason = match () {
            _ if class.is_meta() => "it is a metaclass",
            _ if !class.abi().is_made_at_run_time() => "it was not made by objc_allocateClassPair",
            _ if !self.tables(class).subclasses.is_empty() => "it has subclasses",
            _ if self.tables(class).halves.iter().any(|half| !half.lists.is_empty()) => {
                "it has a category"
            }
            _ => return true,
        };
        log!("cannot dispose of class {class}: {reason}");
        false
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
        self.leave_siblings(class);
        self.forget_caches(class);
        // SAFETY: the caller's promise, and the runtime has now forgotten it too.
        unsafe { free(class) };
    }

    /// A registered sibling with the same ivars, and its own copies of the methods.
    pub fn duplicate(&mut self, original: Class, name: Str, extra: usize) -> Option<Class> {
        let original = self.realize(original).class;
        let copy = self.allocate_pair(original.superclass(), name, extra)?;
        for (from, to) in [(original, copy), (original.metaclass(), copy.metaclass())] {
            for method in self.methods(from) {
                method.imp().map(|imp| self.add_method(to, method.name(), imp, method.types()));
            }
            self.properties(from);
        }
        self.ivars(original);
        self.ivar_layouts(original);
        self.adopted_protocols(original);
        *self.details(copy) = self.details(original).clone();
        self.tables_mut(copy).data_end = self.tables(original).data_end;
        copy.record().sizes[0].store(original.instance_size(), Relaxed);
        copy.record().alignment.store(original.alignment(), Relaxed);
        copy.version().store(original.version().load(Relaxed), Relaxed);
        self.register_pair(copy);
        Some(copy)
    }
}

//! Finds the variables from which ARC code reads the offsets of other images' ivars.
//!
//! Under GNUstep's first ABI, ARC code reads an ivar's offset from a variable that is named after
//! the class and the ivar. Every file that uses one defines it weakly as zero, and counts on the
//! class's own file to override that. A class that gcc built has no such variables, so the runtime
//! must find each by its symbol and fill it in before the image's code runs.

use super::image_set::ImageSet;
use crate::model::{Class, Registry, keep_text};
use crate::sys::image::{self, Image};
use crate::sys::lock::{Locked, Rank};
use crate::sys::symbols::{self, Definition, FileSymbols};
use crate::sys::text::{Str, Text};
use crate::sys::{bindings, map};
use std::ffi::CString;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

const PREFIX: &[u8] = b"__objc_ivar_offset_value_";
/// The companion library's start object defines this. An image that exports it exports the rest.
const MARKER: &[u8] = b"__objc_ivar_offset_marker";

/// The images that have been searched.
static SEARCHED: Locked<ImageSet> = Locked::new(Rank::Loader, ImageSet::new());

/// A variable that is still zero.
pub(super) struct UnsetOffset {
    pub class: Text,
    ivar: Text,
    variable: &'static AtomicI32,
}

impl UnsetOffset {
    fn from_symbol(symbol: Definition) -> Option<Self> {
        // SAFETY: the compiler gives such a name only to a writable `int`.
        let variable = unsafe { &*(symbol.address as *const AtomicI32) };
        // The class's own file has the strong definition, which is set with the class's layout.
        if symbol.is_strong || variable.load(Relaxed) != 0 {
            return None;
        }
        let keep = |name: &[u8]| Some(keep_text(Str::new(&CString::new(name).ok()?)));
        // Link-time optimisation may add a third part to the name.
        let mut parts = symbol.name.bytes()[PREFIX.len()..].split(|&byte| byte == b'.');
        Some(Self { class: keep(parts.next()?)?, ivar: keep(parts.next()?)?, variable })
    }

    pub fn fill_in(self, registry: &mut Registry, class: Class) {
        match registry.ivar(class, self.ivar) {
            Some(ivar) => self.variable.store(ivar.offset as i32, Relaxed),
            None if self.ivar.is(c"isa") => {}
            None => fatal!(
                "compiled code uses the ivar {} of {class}, but the class that was loaded has \
                 none of that name: rebuild the code against that library's headers",
                self.ivar
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Search {
    pub found: Vec<UnsetOffset>,
    /// The image, if it may have more variables whose symbols are gone.
    pub without_symbols: Option<Image>,
}

/// Searches the image that holds `address`, unless that has been done.
pub(super) fn search(address: usize) -> Search {
    let is_searched = SEARCHED.lock().containing(address).is_some();
    let Some(image) = (!is_searched).then(|| image::containing(address)).flatten() else {
        return Search::default();
    };
    SEARCHED.lock().insert(image);

    let exported = symbols::exported(image);
    let mut definitions: Vec<_> = exported.starting_with(PREFIX).collect();
    let has_marker = exported.starting_with(MARKER).next().is_some();
    let mut is_complete = has_marker || !definitions.is_empty();
    let file = (!has_marker).then(|| FileSymbols::read(image)).flatten();
    let mut weak_names = map::new_set();
    weak_names.extend(definitions.iter().filter(|it| !it.is_strong).map(|it| it.name));
    // The image may be bound to the copy in another image, whose constructor has yet to run.
    for binding in bindings::of(image).filter(|binding| weak_names.contains(&binding.name)) {
        definitions.push(Definition {
            name: binding.name,
            address: binding.target(),
            is_strong: false,
        });
    }
    if let Some(table) = file.as_ref().map(FileSymbols::table) {
        // Removing local symbols, or optimising them away at link time, takes these too.
        is_complete |= table.starting_with(b"__objc_class_").next().is_some();
        definitions.extend(table.starting_with(PREFIX));
    }
    Search {
        without_symbols: (!is_complete).then_some(image),
        found: definitions.into_iter().filter_map(UnsetOffset::from_symbol).collect(),
    }
}

/// Stops the program if `class`, to which `image` gives methods, has ivars from another image.
/// That image's offset variables cannot be found, so any use of such an ivar would hit the isa.
pub(super) fn refuse_foreign_ivars(registry: &mut Registry, image: Image, class: Class) {
    let is_foreign = |it: &Class| !image.contains(it.address());
    for ancestor in class.ancestry().filter(is_foreign) {
        registry.prepare(ancestor);
        if registry.ivars(ancestor).iter().any(|ivar| ivar.offset != 0) {
            fatal!(
                "{} extends {ancestor}, but hides the symbols by which it finds that class's \
                 ivars: add `__objc_ivar_offset_*;` to the global symbols of its version script",
                image.file()
            );
        }
    }
}

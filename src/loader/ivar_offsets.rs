//! Finds the variables from which ARC code reads the offsets of other images' ivars.
//!
//! Under GNUstep's first ABI, ARC code reads an ivar's offset from a variable that is named after
//! the class and the ivar. Every file that uses one defines it weakly as zero, and counts on the
//! class's own file to override that. A class that gcc built has no such variables, so the runtime
//! must find each by its symbol and fill it in before the image's code runs.

use super::announce::Arrival;
use super::image_set::ImageSet;
use crate::model::{Class, Registry, keep_text};
use crate::sys::image::{self, Image};
use crate::sys::lock::{Locked, Rank};
use crate::sys::symbols::{self, Definition, FileSymbols};
use crate::sys::text::{Str, Text};
use crate::sys::{bindings, map};
use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

const PREFIX: &[u8] = b"__objc_ivar_offset_value_";
const CLASS_PREFIX: &[u8] = b"__objc_class_";
/// The companion library's start object defines these. A version script that hides the offset
/// variables hides the first too, and one that hides the symbols of classes hides the second.
const OFFSETS_MARKER: &CStr = c"__objc_ivar_offset_marker";
const CLASSES_MARKER: &CStr = c"__objc_export_marker";

/// The images that have been searched.
static SEARCHED: Locked<ImageSet> = Locked::new(Rank::Loader, ImageSet::new());
/// Those of them that are stripped, and export no offset variable.
static WITHOUT_SYMBOLS: Locked<ImageSet> = Locked::new(Rank::Loader, ImageSet::new());
/// The other stripped ones, if they ought to export the symbol of each of their classes.
static EXPORTING_CLASSES: Locked<ImageSet> = Locked::new(Rank::Loader, ImageSet::new());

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

fn exports(image: Image, name: &CStr) -> bool {
    symbols::find_exported(image, name).is_some()
}

/// Searches the image that holds `address`, unless that has been done.
pub(super) fn search(address: usize) -> Vec<UnsetOffset> {
    let is_searched = SEARCHED.lock().containing(address).is_some();
    let Some(image) = (!is_searched).then(|| image::containing(address)).flatten() else {
        return Vec::new();
    };
    SEARCHED.lock().insert(image);

    let exported = symbols::exported(image);
    let file = FileSymbols::read(image);
    let file = file.as_ref().map(FileSymbols::table);
    let mut definitions: Vec<_> = exported.starting_with(PREFIX).collect();
    let mut weak_names = map::new_set();
    weak_names.extend(definitions.iter().filter(|it| !it.is_strong).map(|it| it.name));
    // The image may be bound to the copy in another image, whose constructor has yet to run.
    let bindings = bindings::of(image, |start| PREFIX.starts_with(&start));
    let bound = bindings.iter().filter(|binding| weak_names.contains(&binding.name));
    definitions.extend(bound.map(|it| Definition {
        name: it.name,
        address: it.target(),
        is_strong: false,
    }));

    // Removing local symbols, or optimising them away at link time, takes those of classes too.
    if !file.is_some_and(|it| it.has_any(CLASS_PREFIX)) {
        if definitions.is_empty() && !exports(image, OFFSETS_MARKER) {
            WITHOUT_SYMBOLS.lock().insert(image);
        } else if exports(image, CLASSES_MARKER) {
            EXPORTING_CLASSES.lock().insert(image);
        }
    }
    definitions.extend(file.into_iter().flat_map(|table| table.starting_with(PREFIX)));
    definitions.into_iter().filter_map(UnsetOffset::from_symbol).collect()
}

fn has_offset_variables(class: Class) -> bool {
    class.abi().rules().is_none_or(|it| it.loading.ivars_can_move)
}

/// Returns the image at `address` if it may have offset variables that no symbol names.
fn image_without_symbols(address: usize, arrivals: &[Arrival]) -> Option<Image> {
    if let Some(image) = WITHOUT_SYMBOLS.lock().containing(address) {
        return Some(image);
    }
    // `--exclude-libs` hides all that came from a static library, and leaves the markers.
    let image = EXPORTING_CLASSES.lock().containing(address)?;
    let is_hidden = |class: Class| {
        let symbol = [b"__objc_class_name_", class.name().bytes()].concat();
        // gcc, unlike clang, hides the symbol under `-fvisibility=hidden`.
        has_offset_variables(class)
            && image.contains(class.address())
            && CString::new(symbol).is_ok_and(|it| !exports(image, &it))
    };
    arrivals.iter().any(|arrival| is_hidden(arrival.class)).then_some(image)
}

/// Finds a class from elsewhere that the image extends, and whose ivars it could use. Any such use
/// would read or overwrite the isa.
fn class_at_risk(image: Image, arrivals: &[Arrival]) -> Option<Class> {
    let registry = &mut *Registry::lock();
    let ancestors = arrivals.iter().flat_map(|arrival| arrival.class.ancestry());
    ancestors.filter(|it| !image.contains(it.address())).find(|&class| {
        registry.prepare(class);
        registry.ivars(class).iter().any(|ivar| ivar.offset != 0)
    })
}

/// Stops an image that was linked with the companion library, yet hides its offset variables. One
/// that extends no class with ivars could only use a public ivar, which few do, so it gets a warning.
pub(super) fn refuse_hidden_symbols(address: usize, arrivals: &[Arrival]) {
    const REMEDY: &str = "add `__objc_ivar_offset_*;` to the global symbols of its version script, \
                          and do not use --exclude-libs on Objective-C";
    let Some(image) = image_without_symbols(address, arrivals) else { return };
    let file = image.file();
    match class_at_risk(image, arrivals) {
        Some(class) => fatal!(
            "{file} extends {class}, but hides the symbols by which it finds that class's ivars: \
             {REMEDY}"
        ),
        None => log!(
            "{file} hides its ivar offsets, so `object->ivar` is wrong there for a class of any \
             other library: {REMEDY}"
        ),
    }
}

/// Warns of an image that was linked without it. Most use no inherited ivar, and must go on running.
pub(super) fn warn_of_stripped_symbols(address: usize, arrivals: &[Arrival]) {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    let Some(image) = image_without_symbols(address, arrivals) else { return };
    let Some(class) = class_at_risk(image, arrivals) else { return };
    // The linker finds the offsets of a class that has variables of its own for them.
    if !has_offset_variables(class)
        && !symbols::exported(image).has_any(b"__objc_class_ref_")
        && !HAS_WARNED.swap(true, Relaxed)
    {
        log!(
            "{} is stripped, so its ARC code cannot use the ivars that it inherits from {class}: \
             link it with -Wl,--export-dynamic, as libobjc-foundation's flags now do",
            image.file()
        );
    }
}

//! The images that have brought Objective-C.
//!
//! The runtime keeps pointers into them, so each is pinned and stays loaded for good.

use super::image_set::ImageSet;
use crate::abi::Abi;
use crate::exception::cxx;
use crate::foundation;
use crate::model::dialect::Dialect;
use crate::sys::image::{self, Image};
use crate::sys::lock::{Locked, Rank};
use crate::sys::text::Text;
use std::ffi::c_void;
use std::ops::Range;

static IMAGES: Locked<ImageSet> = Locked::new(Rank::Loader, ImageSet::new());

/// Takes the address of an image's ELF header.
pub type Observer = extern "C-unwind" fn(*const c_void);

/// Each function here has been told, or is being told, of each image.
struct Observed {
    observers: Vec<Observer>,
    images: Vec<Image>,
}

static OBSERVED: Locked<Observed> =
    Locked::new(Rank::Loader, Observed { observers: Vec::new(), images: Vec::new() });

/// Records the image that holds `address`, from one of its constructors. Returns it if it is new.
pub(super) fn note(address: usize, abi: Abi) -> Option<Image> {
    // An image's modules arrive one after another, and only the first of each ABI changes anything.
    static LATEST: Locked<Option<(Range<usize>, Abi)>> = Locked::new(Rank::Loader, None);
    if matches!(&*LATEST.lock(), Some((extent, of)) if *of == abi && extent.contains(&address)) {
        return None;
    }
    super::dialects::change_to(Dialect::newest().with_code(abi.image_rules()), address);
    if IMAGES.lock().containing(address).is_some() {
        return None;
    }
    let image = image::containing(address)?;
    log_if!(PrintImages, "loading {} ({})", image.file(), abi.label());
    if !image.came_with_program() {
        image.pin().into_iter().for_each(cxx::look_in);
    }
    foundation::note_image(image, abi.image_rules());
    IMAGES.lock().insert(image);
    *LATEST.lock() = Some((image.extent(), abi));
    Some(image)
}

/// Calls `observer` for each image so far, and then for each new one before its `+load` methods.
pub fn add_observer(observer: Observer) {
    let mut observed = OBSERVED.lock();
    observed.observers.push(observer);
    let images = observed.images.clone();
    drop(observed);
    images.into_iter().for_each(|image| observer(image.header() as _));
}

pub(super) fn tell_observers(image: Image) {
    let mut observed = OBSERVED.lock();
    observed.images.push(image);
    let observers = observed.observers.clone();
    drop(observed);
    observers.into_iter().for_each(|observer| observer(image.header() as _));
}

/// The images' files, in the order of loading.
pub fn names() -> Vec<Text> {
    OBSERVED.lock().images.iter().map(Image::file).collect()
}

/// Whether the byte at `address` can never change or go away.
pub fn is_constant(address: usize) -> bool {
    IMAGES.lock().containing(address).is_some_and(|image| image.is_read_only(address))
}

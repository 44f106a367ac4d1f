//! The images that have brought Objective-C. They stay loaded for good.

use crate::abi::Abi;
use crate::exception::cxx;
use crate::model::dialect::Dialect;
use crate::sys::image::{self, Image};
use crate::sys::lock::{Locked, Rank};
use crate::sys::text::Text;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IMAGES: Locked<Vec<Image>> = Locked::new(Rank::Loader, Vec::new());

/// Another library's blocks runtime comes before ours.
pub static BLOCKS_ARE_FOREIGN: AtomicBool = AtomicBool::new(false);

/// Called from a constructor of the image that holds `address`.
pub(super) fn note(address: usize, abi: Abi) {
    super::dialects::change_to(Dialect::newest().with_code(abi.image_rules()), address);
    if IMAGES.lock().last().is_some_and(|image| image.contains(address)) {
        return;
    }
    let Some(image) = image::containing(address) else { return };
    if IMAGES.lock().iter().any(|image| image.contains(address)) {
        return;
    }
    log_if!(PrintImages, "loading {} ({})", image.file(), abi.label());
    if !image.came_with_program() {
        image.pin().into_iter().for_each(cxx::look_in);
    }
    if abi.image_rules().process.has_arc
        && BLOCKS_ARE_FOREIGN.load(Relaxed)
        && image.mentions(c"_NSConcreteStackBlock")
    {
        fatal!(
            "{} uses blocks, but is bound to another library's blocks runtime: link with -lobjc \
             before -lgnustep-base",
            image.file()
        );
    }
    IMAGES.lock().push(image);
}

pub fn names() -> Vec<Text> {
    IMAGES.lock().iter().map(Image::file).collect()
}

/// Whether the byte at `address` can never change or go away.
pub fn is_constant(address: usize) -> bool {
    IMAGES.lock().iter().any(|image| image.is_read_only(address))
}

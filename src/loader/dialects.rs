//! Fixes the dialect of each image as it loads, so that a plug-in of another ABI does not change
//! what the calls of running code mean.

use crate::model::dialect::{self, Dialect};
use crate::sys::image;

/// Called from a constructor of the image that holds `address`, which makes the dialect `new`.
pub(super) fn change_to(new: Dialect, address: usize) {
    dialect::forget_image_at(address);
    let old = Dialect::newest();
    if new.differs_from(old) {
        keep_for_earlier_images(old, address);
    }
    new.make_newest();
    if dialect::has_arc_code() || dialect::may_have_packed_isa() {
        crate::memory::foreign::heed_class_changes();
    }
    if new.rules().dialect.forwarding_hooks_have_defaults {
        crate::dispatch::hooks::install_defaults();
    }
}

#[cold]
fn keep_for_earlier_images(dialect: Dialect, address: usize) {
    let is_original = |address| image::containing(address).is_some_and(|it| it.came_with_program());
    if is_original(address) {
        return;
    }
    let in_runtime = keep_for_earlier_images as *const () as usize;
    let (mut extents, mut names) = (Vec::new(), Vec::new());
    let own = |name: &[u8]| name.rsplit(|&byte| byte == b'/').next().unwrap_or(name).to_vec();
    image::each(|image| {
        extents.push(image.extent());
        let needed: Vec<_> = image.needed().map(own).collect();
        names.push((own(image.soname().unwrap_or(image.path.bytes())), needed));
    });
    let position = |address| extents.iter().position(|extent| extent.contains(&address));
    let Some((runtime, mut first)) = position(in_runtime).zip(position(address)) else { return };
    // The loader lists an image that it opens before those that the image brings along.
    while let Some(user) = names[..first].iter().position(|it| it.1.contains(&names[first].0)) {
        first = user;
    }
    // An image that was there before the runtime has made no call yet.
    if first > runtime && !is_original(extents[first].start) {
        let runtime = extents[runtime].clone();
        extents.truncate(first);
        dialect.keep_for(extents, runtime);
    }
}

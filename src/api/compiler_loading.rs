//! What images' constructors, and a Foundation's start-up, call.

use super::types::*;
use crate::abi::{apple, gcc, gnustep};
use crate::builtin::ensure_started;
use crate::sys::{bindings, image};
use crate::{foundation, loader};

/// Loads one source file of GCC's ABI or GNUstep's first.
///
/// # Safety
/// `module` is null or a compiler's, and is passed only once.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_exec_class(module: Option<&gcc::Module>) {
    ensure_started();
    // SAFETY: a module's constructor passes it once.
    module.inspect(|module| unsafe { loader::load_module(module) });
}

/// Loads every module of the image that holds `address`, ahead of the modules' own constructors.
///
/// # Safety
/// The caller is a constructor of that image, and runs before those of the modules.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_load_modules(address: *const c_void) {
    ensure_started();
    // SAFETY: the caller's promise.
    unsafe { loader::load_all_modules(address.addr()) }
}

/// Offers `replacement` the name of each symbol that the image at `address` imports, and binds the
/// image to the result unless that is null. Returns whether this changed anything.
///
/// # Safety
/// The caller is a constructor. Each result can stand in for its symbol, for good.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_rebind(
    address: *const c_void,
    replacement: extern "C" fn(name: CString) -> *const c_void,
) -> Answer {
    let mut has_changed = false;
    let Some(image) = image::containing(address.addr()) else { return false };
    for binding in bindings::of(image, |_| true) {
        let new = replacement(Some(binding.name)).addr();
        if new != 0 && new != binding.target() {
            // SAFETY: the caller's promise.
            unsafe { binding.redirect(new) };
            has_changed = true;
        }
    }
    has_changed
}

/// Loads an image of GNUstep's second ABI.
///
/// # Safety
/// `image` is null or a compiler's.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_load(image: Option<&gnustep::Image>) {
    ensure_started();
    if let Some((unit, image)) = image.and_then(gnustep::Image::read).zip(image) {
        loader::load(unit, image.address());
    }
}

/// Loads an image that has the start object.
///
/// # Safety
/// `table` is null or a start object's.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn __objc_load_image(table: Option<&apple::Table>) {
    ensure_started();
    table.map(loader::load_apple_image);
}

/// Puts the block classes under a Foundation's root class.
///
/// # Safety
/// `superclass` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_create_block_classes_as_subclasses_of(
    superclass: MaybeClass,
) -> Answer {
    superclass.is_some_and(foundation::adopt_blocks)
}

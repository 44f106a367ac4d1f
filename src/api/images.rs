//! The images that have brought Objective-C, and which one each class came from.

use super::class_list;
use super::types::*;
use crate::builtin::ensure_started;
use crate::dispatch::send::Truth;
use crate::loader::images;
use crate::model::Class;
use crate::sys::heap;
use crate::sys::hook::Hook;
use crate::sys::image::{self, Image};
use crate::sys::text::Str;
use std::mem::MaybeUninit;

static IMAGE_NAME: Hook<extern "C-unwind" fn(Class, &mut LastingString) -> Flag> = Hook::new();

/// The end of the chain of `IMAGE_NAME` hooks.
extern "C-unwind" fn true_image_name(class: Class, name: &mut LastingString) -> Flag {
    *name = image::containing(class.address()).map(|image| image.file());
    Truth(name.is_some().into())
}

/// The path of the file that the class came from, or null if it was made at run time. A hook from
/// objc_setHook_getImageName may answer otherwise.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getImageName(cls: MaybeClass) -> LastingString {
    let mut name = None;
    IMAGE_NAME.get().unwrap_or(true_image_name)(cls?, &mut name).holds().then_some(name)?
}

/// Puts a hook at the head of the chain that class_getImageName asks. `previous` is set, before
/// the hook can run, to the one that it should ask about classes that it does not know.
///
/// # Safety
/// `hook` is null or a function of the declared type; `previous` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setHook_getImageName(
    hook: ImageNameHook,
    previous: Option<&mut ImageNameHook>,
) {
    let Some((hook, previous)) = hook.zip(previous) else { return };
    IMAGE_NAME.chain(hook, |head| *previous = head.or(Some(true_image_name)));
}

/// Returns the paths of the files that brought Objective-C, in an array for the caller to free.
///
/// # Safety
/// `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyImageNames(count: Count) -> *mut LastingString {
    heap::c_array(&images::names(), count)
}

/// Calls a function for each image that has brought Objective-C, and later for each new one, after
/// its classes are registered and before their +load. The function is given the image's ELF header.
///
/// # Safety
/// `function` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_addLoadImageFunc(function: ImageObserver) {
    ensure_started();
    function.into_iter().for_each(images::add_observer);
}

/// The device and inode of a file.
fn file_identity(path: Str) -> Option<(u64, u64)> {
    let mut status = MaybeUninit::uninit();
    // SAFETY: the path is a C string, and the status is read only if the call has filled it in.
    let status = unsafe {
        (libc::stat64(path.as_ptr(), status.as_mut_ptr()) == 0).then(|| status.assume_init())?
    };
    Some((status.st_dev, status.st_ino))
}

/// The loaded image that has this name, or else the one whose file the path leads to.
fn image_at(path: Str) -> Option<Image> {
    unsafe extern "C" {
        /// What `dladdr` calls the program.
        static program_invocation_name: Str<'static>;
    }
    let first = |is_wanted: &dyn Fn(&Image) -> bool| {
        let mut found = None;
        image::each(|image| found = found.or_else(|| Some(image).filter(is_wanted)));
        found
    };
    // SAFETY: the C library sets the variable before any constructor runs.
    let is_program = path == unsafe { program_invocation_name };
    first(&|image| image.file() == path || is_program && image.path.is(c"")).or_else(|| {
        let identity = file_identity(path)?;
        first(&|image| file_identity(image.file()) == Some(identity))
    })
}

/// Returns the names of a file's classes, in an array for the caller to free. `path` is any that
/// leads to the file, or the name that class_getImageName or dladdr gives for it.
///
/// # Safety
/// `path` is null or a C string; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyClassNamesForImage(
    path: CString,
    count: Count,
) -> *mut LastingString {
    let found = path.and_then(image_at);
    let is_within = |class: &Class| found.is_some_and(|image| image.contains(class.address()));
    let names: Vec<_> = class_list::all().into_iter().filter(is_within).map(Class::name).collect();
    heap::c_array(&names, count)
}

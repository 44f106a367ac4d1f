use super::class_list;
use super::types::*;
use crate::loader::images;
use crate::model::Class;
use crate::sys::{heap, image};

/// The path of the file that the class came from, or null if it was made at run time.
///
/// # Safety
/// `cls` is Nil or a class.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn class_getImageName(cls: MaybeClass) -> LastingString {
    Some(image::containing(cls?.address())?.file())
}

/// Returns the paths of the files that brought Objective-C, in an array for the caller to free.
///
/// # Safety
/// `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyImageNames(count: Count) -> *mut LastingString {
    heap::c_array(&images::names(), count)
}

/// Returns the names of a file's classes, in an array for the caller to free.
///
/// # Safety
/// `path` is null or a C string; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_copyClassNamesForImage(
    path: CString,
    count: Count,
) -> *mut LastingString {
    let mut found = None;
    image::each(|image| {
        found = found.or(path.is_some_and(|path| image.file() == path).then_some(image))
    });
    let is_within = |class: &Class| found.is_some_and(|image| image.contains(class.address()));
    let names: Vec<_> = class_list::all().into_iter().filter(is_within).map(Class::name).collect();
    heap::c_array(&names, count)
}

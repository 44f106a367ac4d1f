use super::class_list;
use super::types::*;
use crate::abi::Abi;
use crate::loader::images;
use crate::memory::block;
use crate::model::{Class, Object, World};
use crate::sys::call_site::ReturnAddress;
use crate::sys::{heap, image};

/// The path of the file that the class came from, or null if it was made at run time.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn class_getImageName(cls: MaybeClass) -> LastingString {
    Some(image::containing(cls?.address())?.file())
}

/// Returns the paths of the files that brought Objective-C, in an array for the caller to free.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyImageNames(count: Count) -> *mut LastingString {
    heap::c_array(&images::names(), count)
}

/// Returns the names of a file's classes, in an array for the caller to free.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn objc_copyClassNamesForImage(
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

/// `objc_enumerateClasses`, with its caller.
#[unsafe(export_name = "runtime_enumerate_classes")]
unsafe extern "C-unwind" fn enumerate(
    handle: *mut c_void,
    prefix: CString,
    protocol: MaybeProtocol,
    ancestor: MaybeClass,
    visitor: MaybeBlock,
    caller: ReturnAddress,
) {
    const MADE_AT_RUN_TIME: usize = usize::MAX;
    let Some(visitor) = visitor else { return };
    let image = match handle.addr() {
        MADE_AT_RUN_TIME => None,
        0 => Some(image::containing(caller.address())),
        // SAFETY: anything else is a handle from `dlopen`.
        _ => Some(image::containing(unsafe { image::address_of_handle(handle) })),
    };
    let is_wanted = |&class: &Class| {
        image.map_or(class.abi() == Abi::RunTime, |image| {
            image.is_some_and(|it| it.contains(class.address()))
        }) && prefix.is_none_or(|prefix| class.name().bytes().starts_with(prefix.bytes()))
            && ancestor.is_none_or(|ancestor| class != ancestor && class.descends_from(ancestor))
            && protocol.is_none_or(|protocol| World::lock().conforms(class, protocol, true))
    };
    let mut stop = 0;
    for class in class_list::all().into_iter().filter(is_wanted) {
        // SAFETY: the header declares the block so.
        unsafe {
            block::code(visitor).cast::<extern "C-unwind" fn(Object, Class, &mut u8)>()(
                visitor, class, &mut stop,
            )
        };
        if stop != 0 {
            break;
        }
    }
}

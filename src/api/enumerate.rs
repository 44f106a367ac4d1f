//! The body of `objc_enumerateClasses`, whose assembly entry adds the caller's address.

use super::types::*;
use crate::builtin::ensure_started;
use crate::memory::block;
use crate::model::{Class, Object, Registry};
use crate::sys::call_site::ReturnAddress;
use crate::sys::image;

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
        // SAFETY: anything else is a handle from `dlopen`, or an ELF header. A handle starts with
        // an aligned address, which cannot spell a header's magic number.
        header if unsafe { handle.cast::<[u8; 4]>().read() } == *b"\x7fELF" => {
            Some(image::containing(header))
        }
        // SAFETY: as above.
        _ => Some(image::containing(unsafe { image::address_of_handle(handle) })),
    };
    ensure_started();
    // Under the lock, since another thread may be disposing of a class that is not wanted.
    let mut registry = Registry::lock();
    let mut classes = registry.named_classes();
    classes.retain(|&class| {
        image.map_or(class.abi().is_made_at_run_time(), |image| {
            image.is_some_and(|it| it.contains(class.address()))
        }) && prefix.is_none_or(|prefix| class.name().bytes().starts_with(prefix.bytes()))
            && ancestor.is_none_or(|ancestor| class != ancestor && class.descends_from(ancestor))
            && protocol.is_none_or(|protocol| registry.conforms(class, protocol, true))
    });
    drop(registry);
    let mut stop = 0;
    for class in classes {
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

//! Registering and comparing selectors, with or without types.

use super::types::*;
use crate::model::{Name, Registry, Sel, dialect};
use crate::sys::heap;
use crate::sys::text::Text;

fn typed(name: CString, types: CString) -> MaybeSelector {
    let name = Name::new(name?);
    Some(Registry::lock().register_typed(name, types))
}

fn variants(name: CString) -> Vec<Sel> {
    name.map(|name| Registry::lock().typed_selectors(name)).unwrap_or_default()
}

/// For two selectors of one name that both carry types.
fn typed_are_equal(first: Sel, second: Sel) -> bool {
    first.types() == second.types()
        || !dialect::of_caller().selector_equality_heeds_types
        || first.types_agree(second)
}

/// Returns the selector of this name, which is made if need be. The name is copied.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_registerName(name: CString) -> MaybeSelector {
    Some(Name::new(name?).selector())
}

/// The same as sel_registerName.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_getUid(name: CString) -> MaybeSelector {
    Some(Name::new(name?).selector())
}

/// The selector's name, or "<null selector>".
///
/// # Safety
/// `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_getName(selector: MaybeSelector) -> LastingString {
    Some(selector.map_or(Text::new(c"<null selector>"), |selector| selector.name().text()))
}

/// Whether two selectors have one name. In GNUstep's dialect, types that both have must agree.
///
/// # Safety
/// `first` and `second` are each null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_isEqual(first: MaybeSelector, second: MaybeSelector) -> Answer {
    first == second
        || first.zip(second).is_some_and(|(first, second)| {
            first.name() == second.name()
                && (first.types().is_none()
                    || second.types().is_none()
                    || typed_are_equal(first, second))
        })
}

/// Whether the pointer is a selector at all.
#[unsafe(no_mangle)]
pub extern "C-unwind" fn sel_isMapped(selector: SelectorWord) -> Answer {
    Registry::lock().has_selector_at(selector)
}

/// Like sel_registerName, for a selector that carries types. They are copied too.
///
/// # Safety
/// `name` and `types` are each null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_registerTypedName(
    name: CString,
    types: CString,
) -> MaybeSelector {
    typed(name, types)
}

/// GNUstep's name for sel_registerTypedName.
///
/// # Safety
/// `name` and `types` are each null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_registerTypedName_np(
    name: CString,
    types: CString,
) -> MaybeSelector {
    typed(name, types)
}

/// The types that the selector carries, or null.
///
/// # Safety
/// `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_getTypeEncoding(selector: MaybeSelector) -> LastingString {
    selector?.types()
}

/// GNUstep's name for sel_getTypeEncoding.
///
/// # Safety
/// `selector` is null or a selector.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_getType_np(selector: MaybeSelector) -> LastingString {
    selector?.types()
}

/// The typed selector of this name, or null unless all loaded code agrees on its types.
///
/// # Safety
/// `name` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_getTypedSelector(name: CString) -> MaybeSelector {
    let variants = Registry::lock().typed_selectors_up_to(name?, 2);
    if let [only] = variants[..] { Some(only) } else { None }
}

/// Returns the name's typed selectors and its untyped one, in an array for the caller to free.
///
/// # Safety
/// `name` is null or a C string; `count` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_copyTypedSelectorList(
    name: CString,
    count: Count,
) -> *mut MaybeSelector {
    let mut selectors = variants(name);
    selectors.extend(name.and_then(Name::existing).and_then(Name::existing_selector));
    heap::c_array(&selectors, count)
}

/// Copies up to `room` of the name's typed selectors, and returns how many there are.
///
/// # Safety
/// `name` is null or a C string. `selectors` is null, or has that much room.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_copyTypedSelectors_np(
    name: CString,
    selectors: *mut MaybeSelector,
    room: c_uint,
) -> c_uint {
    let variants = variants(name);
    // SAFETY: the array has that much room.
    unsafe { fill(selectors, room as usize, &variants) };
    variants.len() as c_uint
}

/// Copies up to `room` of the name's type encodings, and returns how many there are.
///
/// # Safety
/// `name` is null or a C string. `types` is null, or has that much room.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn sel_copyTypes_np(
    name: CString,
    types: *mut LastingString,
    room: c_uint,
) -> c_uint {
    let variants: Vec<_> = variants(name).into_iter().map(Sel::types).collect();
    // SAFETY: the array has that much room.
    unsafe { fill(types, room as usize, &variants) };
    variants.len() as c_uint
}

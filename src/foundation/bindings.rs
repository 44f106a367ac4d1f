//! Chooses between functions that both the runtime and another library define.
//!
//! The dynamic loader takes whichever comes first in the link order. That must decide nothing, so
//! these functions correct its choice in each image's table of imports:
//!
//! - Once there is code with ARC or blocks, every image uses our blocks runtime, and a
//!   `NSCopyObject` that knows about strong and weak ivars.
//! - Such code uses our weak references, and the Foundation goes on using its own. The two kinds
//!   of variable hold different things, and never meet.

use super::gnustep_base::{self, Base, COPY_OBJECT, DELETE_WEAK_REFERENCES};
use crate::abi::native::NativeClass;
use crate::abi::{Imp, Rules};
use crate::memory::allocate;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Registry, flag};
use crate::sys::image::{self, Image};
use crate::sys::{bindings, symbols};
use std::ffi::{CStr, c_void};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

const STACK_BLOCK_CLASS: &CStr = c"_NSConcreteStackBlock";
const BLOCK_CLASSES: [(&CStr, BuiltIn); 3] = [
    (STACK_BLOCK_CLASS, BuiltIn::StackBlock),
    (c"_NSConcreteGlobalBlock", BuiltIn::GlobalBlock),
    (c"_NSConcreteMallocBlock", BuiltIn::HeapBlock),
];

fn is_weak_function(name: &CStr) -> bool {
    let name = name.to_bytes();
    let is_variables = name.ends_with(b"Weak") || name.ends_with(b"WeakRetained");
    name.starts_with(b"objc_") && is_variables || name == DELETE_WEAK_REFERENCES.to_bytes()
}

/// Points each of the image's references at the address that `choose` gives for its name, if any.
fn redirect(image: Image, choose: impl Fn(&CStr) -> Option<usize>) {
    // Every name of interest starts with one of these.
    let may_matter = |start| matches!(&start, b"_Blo" | b"_NSC" | b"objc" | b"NSCo");
    for binding in bindings::of(image, may_matter) {
        if let Some(target) = choose(binding.name.as_c_str()).filter(|&it| it != binding.target()) {
            // SAFETY: each replacement has the type of what it replaces.
            unsafe { binding.redirect(target) };
        }
    }
}

pub(super) fn keep_own_weak_functions(base: &Base) {
    if base.function(DELETE_WEAK_REFERENCES).is_some() {
        redirect(base.image, |name| is_weak_function(name).then(|| base.function(name))?);
    }
}

/// Whether the image has a blocks runtime that knows nothing of objects. A framework whose blocks
/// are objects of its own, such as ObjFW, has neither of these functions, and keeps its blocks.
fn has_plain_blocks_runtime(image: Image) -> bool {
    [c"_Block_use_RR", c"_Block_use_RR2"]
        .iter()
        .any(|it| symbols::find_exported(image, it).is_some())
}

/// Corrects the bindings of an image that is loading, and of all others that are new.
pub(super) fn bind_to_runtime(loading: Image, rules: &Rules) {
    /// How many images there were when all were last corrected. Constructors run one at a time.
    static CORRECTED: AtomicUsize = AtomicUsize::new(0);
    /// How many had been unloaded by then. Another unloading shifts the list.
    static UNLOADED: AtomicUsize = AtomicUsize::new(0);
    let Some(runtime) = image::containing(copy_object as *const () as usize) else { return };
    let (base, mut images) = (gnustep_base::loaded(), Vec::new());
    image::each(|image| images.push(image));
    if base.is_none() && !images.iter().copied().any(has_plain_blocks_runtime) {
        return;
    }
    refuse_cramped_block_class(loading);
    let ours = |name: &CStr| Some(symbols::find_exported(runtime, name)?.address);
    let for_everyone = |name: &CStr| match name.to_bytes() {
        [b'_', b'B', b'l', b'o', b'c', b'k', b'_', ..] => ours(name),
        [b'_', b'N', ..] => {
            BLOCK_CLASSES.iter().find(|it| it.0 == name).map(|it| it.1.class().address())
        }
        _ => (name == COPY_OBJECT && base.is_some()).then_some(copy_object as *const () as usize),
    };
    let is_other =
        |image: &&Image| ![runtime, loading].iter().any(|it| it.header() == image.header());
    let (corrected, unloaded) = (CORRECTED.swap(images.len(), Relaxed), image::unload_count());
    let corrected = if UNLOADED.swap(unloaded, Relaxed) == unloaded { corrected } else { 0 };
    for image in images.iter().skip(corrected).filter(is_other) {
        redirect(*image, for_everyone);
    }
    redirect(loading, |name| match rules.process.has_arc && is_weak_function(name) {
        true => ours(name),
        false => for_everyone(name),
    });
}

/// A program that is not position-independent has its own copy of a library's variable, at an
/// address that its code names. The Foundation's is too small to be made a class.
fn refuse_cramped_block_class(image: Image) {
    let own = symbols::find_exported(image, STACK_BLOCK_CLASS).filter(|_| image.path.is(c""));
    if own.is_some_and(|own| image::symbol_size(own.address) < Some(size_of::<NativeClass>())) {
        fatal!(
            "{} has its own copy of another library's block class: link it with -pie, or with \
             -lobjc before -lgnustep-base",
            image.file()
        );
    }
}

/// The GNU ABIs do not record whether an object within a struct is strong, weak or neither.
fn warn_of_objects_in_structs(class: Class) {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    let holds_objects =
        |types: &[u8]| !types.starts_with(b"^") && types.contains(&b'{') && types.contains(&b'@');
    for class in class.ancestry().take_while(|class| class.has(flag::DESTRUCTS)) {
        let mut registry = Registry::lock();
        let ivar = registry.ivars(class).iter().find(|ivar| holds_objects(ivar.types.bytes()));
        let name = ivar.map(|ivar| ivar.name);
        drop(registry);
        if let Some(name) = name.filter(|_| !HAS_WARNED.swap(true, Relaxed)) {
            log!(
                "a copy made by NSCopyObject does not own the objects in the struct {name} of \
                 {class}: make each an ivar of its own"
            );
        }
    }
}

/// Takes the place of `NSCopyObject`.
extern "C-unwind" fn copy_object(original: Object, extra: usize, zone: *mut c_void) -> Id {
    let own = Imp::from_address(gnustep_base::loaded()?.function(COPY_OBJECT)?)?;
    warn_of_objects_in_structs(original.class().realized());
    // SAFETY: that is the function's type, and it returns a copy of the original's bytes.
    unsafe {
        let copy = own.cast::<extern "C-unwind" fn(Object, usize, *mut c_void) -> Id>()(
            original, extra, zone,
        )?;
        allocate::own_copied_references(original, copy);
        Some(copy)
    }
}

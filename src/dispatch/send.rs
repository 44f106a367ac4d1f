//! The messages that the runtime itself sends.

use crate::abi::Imp;
use crate::model::{Class, Id, Known, Object, Sel};
use crate::report::sends;
use std::ffi::c_void;

unsafe extern "C-unwind" {
    fn objc_msgSend();
    fn objc_msgSend_stret();
}

/// The entry through which compiled code would send a message.
#[inline]
pub fn entry(has_result_buffer: bool) -> Imp {
    Imp::of(if has_result_buffer { objc_msgSend_stret } else { objc_msgSend } as *const ())
}

/// Whether sends may skip the slow path. Ask with the class lock held, as the answer can change.
pub(super) fn may_be_cached() -> bool {
    // ThreadSanitizer must be shown that each send comes after `+initialize`.
    !sends::are_watched() && !crate::sys::sanitizer::is_present()
}

/// A `BOOL` under any ABI.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Truth(pub u8);

impl Truth {
    pub fn holds(self) -> bool {
        self.0 != 0
    }
}

macro_rules! messages {
    ($($function:ident $known:ident ($($argument:ident: $kind:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline]
        pub fn $function(receiver: Object, $($argument: $kind),*) $(-> $result)? {
            type Signature = unsafe extern "C-unwind" fn(Object, Sel, $($kind),*) $(-> $result)?;
            // The first send registers the selector. Later ones then need no stack frame.
            #[cold]
            #[inline(never)]
            fn first(receiver: Object, $($argument: $kind),*) $(-> $result)? {
                Known::$known.selector();
                $function(receiver, $($argument),*)
            }
            let Some(selector) = Known::$known.name().existing_selector() else {
                return first(receiver, $($argument),*);
            };
            // SAFETY: by convention, every method with this selector has this signature.
            unsafe { entry(false).cast::<Signature>()(receiver, selector, $($argument),*) }
        }
    )*};
}

messages! {
    add_object AddObject (object: Object);
    alloc Alloc () -> Id;
    alloc_with_zone AllocWithZone (zone: usize) -> Id;
    allows_weak_reference AllowsWeakReference () -> Truth;
    autorelease Autorelease () -> Id;
    class Class () -> Option<Class>;
    copy Copy () -> Id;
    copy_with_zone CopyWithZone (zone: usize) -> Id;
    dealloc Dealloc ();
    does_not_recognize DoesNotRecognize (selector: Sel) -> Id;
    does_not_recognize_selector DoesNotRecognizeSelector (selector: Sel);
    exception_with_foreign ExceptionWithForeignException (header: *mut c_void) -> Id;
    forward Forward (selector: Sel, arguments: *const usize) -> usize;
    forward_invocation ForwardInvocation (invocation: Object);
    forwarding_target ForwardingTarget (selector: Sel) -> Id;
    init Init () -> Id;
    is_kind_of_class IsKindOfClass (class: Option<Class>) -> Truth;
    itself Itself () -> Id;
    method_signature MethodSignature (selector: Sel) -> Id;
    mutable_copy_with_zone MutableCopyWithZone (zone: usize) -> Id;
    new New () -> Id;
    release Release ();
    resolve_class_method ResolveClassMethod (selector: Sel) -> Truth;
    resolve_instance_method ResolveInstanceMethod (selector: Sel) -> Truth;
    responds_to_selector RespondsToSelector (selector: Option<Sel>) -> Truth;
    retain Retain () -> Id;
    retain_weak_reference RetainWeakReference () -> Truth;
    rethrow Rethrow ();
}

/// Sends a message whose arguments are objects, as `-performSelector:` does.
pub fn perform(receiver: Object, selector: Sel, first: Id, second: Id) -> Id {
    type Signature = unsafe extern "C-unwind" fn(Object, Sel, Id, Id) -> Id;
    // SAFETY: the program vouches for the method's types, and unused arguments do no harm.
    unsafe { entry(false).cast::<Signature>()(receiver, selector, first, second) }
}

/// Calls a method that takes no arguments, without a lookup. The result is an unexamined word.
#[inline]
pub fn call(imp: Imp, receiver: Object, known: Known) -> usize {
    // SAFETY: callers pass the method of that name, and those have no further arguments.
    unsafe {
        imp.cast::<unsafe extern "C-unwind" fn(Object, Sel) -> usize>()(receiver, known.selector())
    }
}

//! Where the assembly enters Rust, after a cache miss or for forwarding.
//!
//! `slow_send` gets the call's argument registers in a frame. It returns the IMP to jump to, or
//! leaves the result of a forwarded call in the frame.

use super::forward::{self, Outcome, Unanswered};
use super::{hooks, lookup};
use crate::abi::Imp;
use crate::model::{Class, Id, Method, Object, Sel, flag};
use crate::report::{objects, sends};
use crate::sys::frame::Frame;
use crate::sys::layout::*;

/// How many times one message may be passed on to another receiver.
const MAX_HOPS: usize = 1 << 16;

/// `struct objc_super`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Super {
    pub receiver: Id,
    pub class: Option<Class>,
}

/// An IMP to jump to, or else the number of x87 results in the frame.
#[repr(C)]
struct Next(Option<Imp>, usize);

/// Stops the program, with the reason, if `class` is a zombie's or is not a known class.
fn checked(class: Option<Class>, receiver: Id, selector: Sel) -> Class {
    match (class, receiver) {
        (Some(class), Some(receiver)) if class.has(flag::ZOMBIE) && class.is_registered() => {
            objects::stop_at_zombie(receiver, selector.name())
        }
        (Some(class), _) if class.is_registered() => class,
        _ => fatal!(
            "{} was sent to {:#x}, whose class is unknown: {}",
            selector.name(),
            crate::model::address_of(receiver),
            crate::abi::unlinked::cause(
                class.map_or(0, Class::address),
                "it is not an object, or has been freed"
            ),
        ),
    }
}

fn search(receiver: Id, class: Class, selector: Sel) -> Option<Imp> {
    let imp = lookup::for_send(class, selector);
    if sends::are_watched() {
        sends::note(receiver.map_or(class, Object::class), class, selector.name());
    }
    imp
}

#[unsafe(export_name = "runtime_slow_send")]
extern "C-unwind" fn slow_send(frame: &mut Frame, entry: u32) -> Next {
    let came_by = |bits: usize| entry as usize & bits != 0;
    let has_result_buffer = came_by(ENTRY_STRET);
    let first = usize::from(has_result_buffer);
    let [target, selector] = [first, first + 1].map(|index| frame.integers[index]);
    let zero = |frame: &mut Frame| {
        let buffer = if has_result_buffer { frame.integers[0] } else { 0 };
        frame.integers[..2].copy_from_slice(&[buffer, 0]);
        frame.vectors = Default::default();
        Next(None, entry as usize >> ENTRY_X87_SHIFT)
    };

    if came_by(ENTRY_METHOD) {
        // SAFETY: `method_invoke`'s second argument is a method or null.
        let method = unsafe { std::mem::transmute::<usize, Option<Method>>(selector) };
        frame.integers[first + 1] = method.map_or(0, |method| method.selector().address());
        return method.and_then(Method::imp).map_or_else(|| zero(frame), |imp| Next(Some(imp), 0));
    }
    // An image that was never registered passes a name, and ARM faults on a misaligned atomic.
    if !selector.is_multiple_of(align_of::<Sel>()) {
        Sel::refuse(selector);
    }
    // SAFETY: these are a send's first two arguments, and the entry says what the first is.
    let (selector, Super { receiver, mut class }) = unsafe {
        let target = match came_by(ENTRY_SUPER | ENTRY_SUPER2) {
            true => *(target as *const Super),
            false => Super {
                receiver: Object::at(target),
                class: Object::at(target).and_then(Object::try_class),
            },
        };
        (std::mem::transmute::<usize, Option<Sel>>(selector), target)
    };
    let Some(selector) = selector else { return zero(frame) };
    if came_by(ENTRY_SUPER2) {
        class = checked(class, None, selector).superclass();
    }

    let Some(mut receiver) = receiver else {
        // The cached send to super does not test for nil, so neither may this one.
        frame.integers[first] = 0;
        let imp =
            class.and_then(|class| search(None, checked(Some(class), None, selector), selector));
        return imp.map_or_else(|| zero(frame), |imp| Next(Some(imp), 0));
    };

    let mut skipped = entry as usize;
    for _ in 0..MAX_HOPS {
        let searched = checked(class, Some(receiver), selector);
        frame.integers[first] = receiver.address();
        let outcome = first_stages(receiver, searched, selector, skipped).unwrap_or_else(|| {
            Unanswered { frame, receiver, selector, searched, has_result_buffer }.forward()
        });
        match outcome {
            Outcome::Call(imp) => return Next(Some(imp), 0),
            Outcome::Answered(x87_results) => return Next(None, x87_results),
            Outcome::Zero => return zero(frame),
            Outcome::Resend(target) => (receiver, class, skipped) = (target, target.try_class(), 0),
        }
        // If `_objc_msgForward` is the target's method, jumping to it would restart the count of hops.
        let class = checked(class, Some(receiver), selector);
        if class.cached_imp(selector) == Some(hooks::trampoline(has_result_buffer)) {
            skipped = ENTRY_FORWARD;
        }
    }
    forward::refuse_circle(receiver.class(), selector)
}

/// Searches for the method, then asks the GNU hooks. The `ENTRY_` bits may rule either out.
fn first_stages(receiver: Object, class: Class, selector: Sel, entry: usize) -> Option<Outcome> {
    if entry & ENTRY_FORWARD == 0
        && let Some(imp) = search(Some(receiver), class, selector)
    {
        return Some(Outcome::Call(imp));
    }
    if entry & ENTRY_HOOKS_ASKED != 0 {
        return None;
    }
    if entry & (ENTRY_SUPER | ENTRY_SUPER2) == 0 {
        match hooks::ask_for_proxy(receiver, class, selector) {
            Some(proxy) if proxy != receiver => return Some(Outcome::Resend(proxy)),
            // A hook that returns the receiver may have added the method.
            Some(_) if entry & ENTRY_FORWARD == 0 => {
                if let Some(imp) = lookup::again(receiver.class(), selector) {
                    return Some(Outcome::Call(imp));
                }
            }
            _ => {}
        }
    }
    hooks::ask_for_imp(Some(receiver), class, selector).map(Outcome::Call)
}

/// What to call for a message. A proxy may take the receiver's place.
#[inline]
pub fn imp_for_send(receiver: &mut Object, selector: Sel) -> Imp {
    for _ in 0..MAX_HOPS {
        if let Some(imp) = receiver.try_class().and_then(|class| class.cached_imp(selector)) {
            return imp;
        }
        let class = checked(receiver.try_class(), Some(*receiver), selector);
        match first_stages(*receiver, class, selector, 0) {
            Some(Outcome::Call(imp)) => return imp,
            Some(Outcome::Resend(proxy)) => *receiver = proxy,
            _ => return forward::imp_past_hooks(*receiver, selector),
        }
    }
    forward::refuse_circle(receiver.class(), selector)
}

#[unsafe(export_name = "runtime_slow_lookup")]
extern "C-unwind" fn slow_lookup(receiver: Object, selector: Sel) -> Imp {
    let class = checked(receiver.try_class(), Some(receiver), selector);
    let imp = match first_stages(receiver, class, selector, 0) {
        Some(Outcome::Call(imp)) => Some(imp),
        // `objc_msg_lookup` cannot change the receiver, so a proxy is of no use.
        Some(_) => hooks::ask_for_imp(Some(receiver), class, selector),
        None => None,
    };
    imp.unwrap_or_else(|| forward::imp_past_hooks(receiver, selector))
}

#[inline]
pub fn imp_for_super(target: &Super, selector: Sel) -> Imp {
    let cached = target.class.and_then(|class| class.cached_imp(selector));
    cached.unwrap_or_else(|| slow_lookup_super(target, selector))
}

#[unsafe(export_name = "runtime_slow_lookup_super")]
extern "C-unwind" fn slow_lookup_super(target: &Super, selector: Sel) -> Imp {
    let class = checked(target.class, target.receiver, selector);
    (search(target.receiver, class, selector))
        .or_else(|| hooks::ask_for_imp(target.receiver, class, selector))
        .unwrap_or_else(|| hooks::trampoline_past_hooks(selector))
}

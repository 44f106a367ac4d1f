//! What becomes of a message that has no method. The receiver's root class chooses the stages.

use super::{lookup, send};
use crate::abi::Imp;
use crate::encoding::convention::needs_stret;
use crate::encoding::parse::Parser;
use crate::model::built_in::FORWARD_INVOCATION;
use crate::model::{Class, Id, Known, Object, Sel, dialect};
use crate::sys::Finally;
use crate::sys::frame::Frame;
use crate::sys::hook::Hook;
use crate::sys::thread::{self, ThreadState};
use std::cell::Cell;
use std::ffi::c_int;

/// GNUstep's first kind of lookup result.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Slot {
    pub owner: Option<Class>,
    pub cached_for: Option<Class>,
    pub types: Option<crate::sys::text::Text>,
    pub version: c_int,
    pub imp: usize,
    pub selector: Option<Sel>,
}

#[unsafe(export_name = "objc_proxy_lookup")]
pub static PROXY_LOOKUP: Hook<extern "C-unwind" fn(Object, Sel) -> Id> = Hook::new();
#[unsafe(export_name = "__objc_msg_forward2")]
static FORWARD_2: Hook<extern "C-unwind" fn(Id, Sel) -> Option<Imp>> = Hook::new();
#[unsafe(export_name = "__objc_msg_forward3")]
static FORWARD_3: Hook<extern "C-unwind" fn(Id, Sel) -> Option<&'static Slot>> = Hook::new();
#[unsafe(export_name = "__objc_msg_forward")]
static FORWARD_1: Hook<extern "C-unwind" fn(Sel) -> Option<Imp>> = Hook::new();

/// From `objc_setForwardHandler`: the second is for calls with a result buffer.
pub static HANDLERS: [Hook<Imp>; 2] = [Hook::new(), Hook::new()];

unsafe extern "C-unwind" {
    fn _objc_msgForward();
    fn _objc_msgForward_stret();
    fn runtime_forward_past_hooks();
    fn runtime_forward_past_hooks_stret();
}

/// `_objc_msgForward`, or its form for a result buffer.
pub fn trampoline(has_result_buffer: bool) -> Imp {
    Imp::of(if has_result_buffer { _objc_msgForward_stret } else { _objc_msgForward } as *const ())
}

/// Forwards like `trampoline`, for a lookup that has asked the hooks already.
pub(super) fn trampoline_past_hooks(selector: Sel) -> Imp {
    let result = selector.types().and_then(|types| Parser::new(types.scan()).one().ok());
    match result.is_some_and(|result| needs_stret(&result)) {
        true => Imp::of(runtime_forward_past_hooks_stret as *const ()),
        false => Imp::of(runtime_forward_past_hooks as *const ()),
    }
}

/// A Foundation's hooks never see the built-in roots, so that its `NSInvocation` and ours never meet.
fn takes_hooks(class: Class) -> bool {
    !(class.root().abi().is_built_in() && class.rules().process.uses_built_in_foundation)
}

pub(super) fn ask_for_proxy(receiver: Object, class: Class, selector: Sel) -> Id {
    PROXY_LOOKUP.get().filter(|_| takes_hooks(class))?(receiver, selector)
}

/// The answer is never cached.
pub fn ask_hooks(receiver: Id, class: Class, selector: Sel) -> Option<Imp> {
    takes_hooks(class).then_some(())?;
    (FORWARD_2.get().and_then(|hook| hook(receiver, selector)))
        .or_else(|| Imp::from_address(FORWARD_3.get()?(receiver, selector)?.imp))
        .or_else(|| FORWARD_1.get()?(selector))
}

pub(super) enum Outcome {
    Call(Imp),
    Resend(Object),
    /// The result is in the frame, with this many x87 values.
    Answered(usize),
    Zero,
}

/// A call that no method and no hook has taken.
pub(super) struct Unanswered<'a> {
    pub frame: &'a mut Frame,
    pub receiver: Object,
    pub selector: Sel,
    /// Where the search started.
    pub searched: Class,
    pub has_result_buffer: bool,
}

impl Unanswered<'_> {
    pub fn forward(self) -> Outcome {
        let Self { frame, receiver, selector, searched, has_result_buffer } = self;
        let class = receiver.class();
        let has = |known| lookup::implements(class, known);
        // A call that is forced to forward may have had a method all along.
        let before = lookup::again(searched, selector);
        let added_meanwhile =
            || lookup::again(searched, selector).filter(|&imp| Some(imp) != before);
        if class.rules().class.sends_forward_message && has(Known::Forward) {
            let _nested = enter_forwarding(class, selector);
            frame.integers[0] = send::forward(receiver, selector, frame.integers.as_ptr());
            return Outcome::Answered(0);
        }
        if let Some(handler) = HANDLERS[usize::from(has_result_buffer)].get() {
            return Outcome::Call(handler);
        }
        let _nested = enter_forwarding(class, selector);
        if has(Known::ForwardingTarget) {
            match send::forwarding_target(receiver, selector) {
                Some(target) if target != receiver => return Outcome::Resend(target),
                _ => {}
            }
            if let Some(imp) = added_meanwhile() {
                return Outcome::Call(imp);
            }
        }
        if has(Known::MethodSignature) && has(Known::ForwardInvocation) {
            let signature = send::method_signature(receiver, selector);
            if let Some(imp) = added_meanwhile() {
                return Outcome::Call(imp);
            }
            if let Some((signature, invoke)) = signature.zip(FORWARD_INVOCATION.get()) {
                return Outcome::Answered(invoke(frame, receiver, signature, has_result_buffer));
            }
        }
        if has(Known::DoesNotRecognizeSelector) {
            send::does_not_recognize_selector(receiver, selector);
        } else if has(Known::DoesNotRecognize) {
            send::does_not_recognize(receiver, selector);
        } else if !takes_hooks(class) || !dialect::of_caller().unhandled_send_returns_zero {
            fatal!("{}", unrecognized(receiver, selector));
        }
        Outcome::Zero
    }
}

/// Apple's words for it.
pub fn unrecognized(receiver: Object, selector: Sel) -> String {
    let class = receiver.class();
    let kind = if class.is_meta() { "class" } else { "instance" };
    let (sign, name, address) = (class.sign(), selector.name(), receiver.address());
    format!("{sign}[{class} {name}]: unrecognized selector sent to {kind} {address:#x}")
}

#[cold]
pub(super) fn refuse_circle(class: Class, selector: Sel) -> ! {
    fatal!("{}[{class} {}] is being forwarded in a circle", class.sign(), selector.name())
}

/// The dispatch state of one thread.
#[derive(Default)]
pub struct PerThread {
    forwarding_depth: Cell<usize>,
    /// The latest result of a lookup whose caller reads it at once.
    pub slot: Cell<Slot>,
}

// SAFETY: no other type names this slot.
unsafe impl ThreadState for PerThread {
    const SLOT: thread::Slot = thread::Slot::Dispatch;
}

/// Stops with a message, where forwarding that never ends would overflow the stack.
fn enter_forwarding(class: Class, selector: Sel) -> Finally<impl FnMut()> {
    const CHECK_EVERY: usize = 16;
    const STACK_RESERVE: usize = 128 << 10;
    let depth =
        PerThread::with(|state| state.forwarding_depth.replace(state.forwarding_depth.get() + 1));
    if (depth + 1).is_multiple_of(CHECK_EVERY)
        && thread::stack_left().is_some_and(|(left, size)| left < STACK_RESERVE.min(size / 4))
    {
        refuse_circle(class, selector);
    }
    Finally(move || PerThread::with(|state| state.forwarding_depth.set(depth)))
}

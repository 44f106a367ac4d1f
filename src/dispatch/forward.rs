//! What becomes of a message that has no method. The receiver's root class chooses the stages.

use super::{depth, hooks, lookup, send};
use crate::abi::Imp;
use crate::model::built_in::FORWARD_INVOCATION;
use crate::model::{Class, Known, Method, Object, Sel, dialect, flag};
use crate::sys::frame::Frame;
use crate::sys::hook::Hook;

/// From `objc_setForwardHandler`. The second is for calls with a result buffer.
pub static HANDLERS: [Hook<Imp>; 2] = [Hook::new(), Hook::new()];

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
    /// The class at which the search started.
    pub searched: Class,
    pub has_result_buffer: bool,
}

impl Unanswered<'_> {
    pub fn forward(self) -> Outcome {
        let Self { frame, receiver, selector, searched, has_result_buffer } = self;
        let class = receiver.class();
        let has = |known| lookup::implements(class, known);
        let enter = || depth::enter().unwrap_or_else(|| refuse_circle(class, selector));
        // A call through `_objc_msgForward` is forwarded even if the class has the method.
        let before = lookup::again(searched, selector);
        let added_meanwhile =
            || lookup::again(searched, selector).filter(|&imp| Some(imp) != before);
        if class.rules().class.sends_forward_message && has(Known::Forward) {
            let _nested = enter();
            frame.integers[0] = send::forward(receiver, selector, frame.integers.as_ptr());
            return Outcome::Answered(0);
        }
        if let Some(handler) = HANDLERS[usize::from(has_result_buffer)].get() {
            return Outcome::Call(handler);
        }
        let _nested = enter();
        if has(Known::ForwardingTarget) {
            if let Some(outcome) = ask_for_target(receiver, searched, selector) {
                return outcome;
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
        } else if !hooks::apply_to(class) || !dialect::of_caller().unhandled_send_returns_zero {
            fatal!("{}", unrecognized(receiver, selector));
        }
        Outcome::Zero
    }
}

/// Finds the object to which the receiver forwards the message. The companion library's forwarding
/// hook declines a message that has such a target. A weak target may have died since then, so if
/// there is none now, the hook is asked again.
fn ask_for_target(receiver: Object, searched: Class, selector: Sel) -> Option<Outcome> {
    const MAX_CHANGES_OF_MIND: usize = 100;
    for _ in 0..MAX_CHANGES_OF_MIND {
        if let Some(target) =
            send::forwarding_target(receiver, selector).filter(|&it| it != receiver)
        {
            return Some(Outcome::Resend(target));
        }
        searched.root().has(flag::FOUNDATION_COUNT).then_some(())?;
        if let Some(imp) = hooks::ask_for_imp(Some(receiver), searched, selector) {
            return Some(Outcome::Call(imp));
        }
    }
    None
}

/// The IMP that a lookup gives for a message that the hooks have declined. Which one depends on the
/// result's type, and where an untyped selector does not give that, the target's method does.
pub(super) fn imp_past_hooks(receiver: Object, selector: Sel) -> Imp {
    const MAX_TARGETS: usize = 16;
    let target_of = |object: &Object| {
        let has_targets = lookup::implements(object.class(), Known::ForwardingTarget);
        has_targets.then(|| send::forwarding_target(*object, selector))?
    };
    let method_of = |target: Object| lookup::existing_method(target.class(), selector.name());
    let is_left_by_companion = receiver.class().root().has(flag::FOUNDATION_COUNT);
    let method = (selector.types().is_none() && is_left_by_companion).then(|| {
        std::iter::successors(Some(receiver), target_of).take(MAX_TARGETS).find_map(method_of)
    });
    hooks::trampoline_past_hooks(method.flatten().map_or(selector, Method::typed_selector))
}

/// The message for a selector that nothing handles, worded as on Apple's platforms.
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

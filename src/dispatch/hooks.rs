//! The variables through which a GNU Foundation takes over forwarding, and the IMPs that forward.

use super::slot::Slot;
use crate::abi::Imp;
use crate::encoding::Type;
use crate::encoding::convention::{Plan, needs_stret};
use crate::encoding::parse::Parser;
use crate::model::{Class, Id, Object, Sel};
use crate::sys::hook::Hook;
use std::ptr::fn_addr_eq;

type ProxyHook = extern "C-unwind" fn(Object, Sel) -> Id;
type ImpHook = extern "C-unwind" fn(Id, Sel) -> Option<Imp>;
type SlotHook = extern "C-unwind" fn(Id, Sel) -> Option<&'static Slot>;

#[unsafe(export_name = "objc_proxy_lookup")]
static PROXY_LOOKUP: Hook<ProxyHook> = Hook::new();
#[unsafe(export_name = "__objc_msg_forward2")]
static FORWARD_2: Hook<ImpHook> = Hook::new();
#[unsafe(export_name = "__objc_msg_forward3")]
static FORWARD_3: Hook<SlotHook> = Hook::new();
#[unsafe(export_name = "__objc_msg_forward")]
static FORWARD_1: Hook<extern "C-unwind" fn(Sel) -> Option<Imp>> = Hook::new();

static DEFAULT_PROXY: ProxyHook = {
    extern "C-unwind" fn decline(_: Object, _: Sel) -> Id {
        None
    }
    decline
};

static DEFAULT_FORWARD_2: ImpHook = {
    extern "C-unwind" fn ask_forward_3(receiver: Id, selector: Sel) -> Option<Imp> {
        Imp::from_address(FORWARD_3.get().unwrap_or(DEFAULT_FORWARD_3)(receiver, selector)?.imp)
    }
    ask_forward_3
};

static DEFAULT_FORWARD_3: SlotHook = {
    extern "C-unwind" fn use_later_stages(_: Id, selector: Sel) -> Option<&'static Slot> {
        Some(Slot::for_call(trampoline_past_hooks(selector), Some(selector)))
    }
    use_later_stages
};

/// Gives each unset hook a function that a program's own hook can pass a message on to. The
/// runtime goes on treating such a hook as unset.
pub fn install_defaults() {
    fn install<F: Copy>(hook: &Hook<F>, default: F) {
        if hook.get().is_none() {
            hook.replace(Some(default));
        }
    }
    install(&PROXY_LOOKUP, DEFAULT_PROXY);
    install(&FORWARD_2, DEFAULT_FORWARD_2);
    install(&FORWARD_3, DEFAULT_FORWARD_3);
}

pub(super) fn proxy_hook() -> Option<ProxyHook> {
    PROXY_LOOKUP.get().filter(|&hook| !fn_addr_eq(hook, DEFAULT_PROXY))
}

/// A Foundation's hooks never see the built-in roots, so its `NSInvocation` never meets ours.
pub(super) fn apply_to(class: Class) -> bool {
    !(class.root().abi().is_built_in() && class.rules().process.uses_built_in_foundation)
}

pub(super) fn ask_for_proxy(receiver: Object, class: Class, selector: Sel) -> Id {
    proxy_hook().filter(|_| apply_to(class))?(receiver, selector)
}

/// The function that a hook supplies for a message with no method. It must not be cached.
pub(super) fn ask_for_imp(receiver: Id, class: Class, selector: Sel) -> Option<Imp> {
    let forward_2 = || FORWARD_2.get().filter(|&hook| !fn_addr_eq(hook, DEFAULT_FORWARD_2));
    let forward_3 = || FORWARD_3.get().filter(|&hook| !fn_addr_eq(hook, DEFAULT_FORWARD_3));
    if !apply_to(class) {
        return None;
    }
    (forward_2().and_then(|hook| hook(receiver, selector)))
        .or_else(|| Imp::from_address(forward_3()?(receiver, selector)?.imp))
        .or_else(|| FORWARD_1.get()?(selector))
}

unsafe extern "C-unwind" {
    fn _objc_msgForward();
    fn _objc_msgForward_stret();
    fn runtime_forward_past_hooks();
    fn runtime_forward_past_hooks_stret();
}

/// `_objc_msgForward`, or its form for a call with a result buffer.
pub(super) fn trampoline(has_result_buffer: bool) -> Imp {
    Imp::of(if has_result_buffer { _objc_msgForward_stret } else { _objc_msgForward } as *const ())
}

fn result_type(selector: Sel) -> Option<Type> {
    Parser::new(selector.types()?.scan()).one().ok()
}

/// Forwards like `trampoline`, for a lookup that has asked the hooks already.
pub(super) fn trampoline_past_hooks(selector: Sel) -> Imp {
    match result_type(selector).is_some_and(|result| needs_stret(&result)) {
        true => Imp::of(runtime_forward_past_hooks_stret as *const ()),
        false => Imp::of(runtime_forward_past_hooks as *const ()),
    }
}

/// How many values the caller of a method with this typed selector pops from the x87 stack.
#[unsafe(export_name = "runtime_x87_results")]
extern "C" fn x87_results(selector: Sel) -> usize {
    // Parsing allocates, which most sends to nil are spared.
    let mentions_long_double = selector.types().is_some_and(|it| it.bytes().contains(&b'D'));
    let result = mentions_long_double.then(|| result_type(selector)).flatten();
    result.and_then(|result| Plan::new(&result, &[]).ok()).map_or(0, |plan| plan.x87_results)
}

//! The hooks that supply a class when none has the name that was asked for.

use super::types::*;
use crate::dispatch::send::Truth;
use crate::sys::Finally;
use crate::sys::hook::Hook;
use crate::sys::lock::{Locked, Rank};
use crate::sys::text::Str;
use crate::sys::thread::{self, ThreadId};

type Supplier = extern "C-unwind" fn(Str) -> MaybeClass;

/// GNUstep's hook, GCC's and Apple's.
#[unsafe(export_name = "_objc_lookup_class")]
static LOOKUP_CLASS: Hook<Supplier> = Hook::new();
static UNKNOWN_CLASS: Hook<Supplier> = Hook::new();
static GET_CLASS: Hook<extern "C-unwind" fn(Str, &mut MaybeClass) -> Flag> = Hook::new();

/// The names that `GET_CLASS` is answering now, and for which threads. Coroutines may finish
/// in any order, so an entry is removed by its value.
static QUESTIONS: Locked<Vec<(ThreadId, Box<[u8]>)>> = Locked::new(Rank::Interned, Vec::new());

pub(super) fn has_apple_hook() -> bool {
    GET_CLASS.get().is_some()
}

/// Asks Apple's hook, unless this thread is inside it for the same name. A hook can therefore look
/// the name up, or allocate a class of that name, without calling itself.
#[cold]
pub(super) fn ask_apple_hook(name: Str) -> MaybeClass {
    let hook = GET_CLASS.get()?;
    let question = (thread::current(), name.bytes().into());
    let mut questions = QUESTIONS.lock();
    if questions.contains(&question) {
        return None;
    }
    questions.push(question.clone());
    drop(questions);
    let _answered = Finally(|| QUESTIONS.lock().retain(|other| *other != question));
    let mut class = None;
    hook(name, &mut class).holds().then_some(class)?
}

#[cold]
pub(super) fn ask_every_hook(name: Str) -> MaybeClass {
    ask_apple_hook(name)
        .or_else(|| UNKNOWN_CLASS.get()?(name))
        .or_else(|| LOOKUP_CLASS.get()?(name))
}

/// Sets the function that supplies classes not found by name, and returns the previous one.
///
/// # Safety
/// `handler` is null or a function of the declared type.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setGetUnknownClassHandler(
    handler: UnknownClassHandler,
) -> UnknownClassHandler {
    UNKNOWN_CLASS.replace(handler)
}

/// Puts a hook at the head of the chain that supplies classes not found by name. `previous` is
/// set, before the hook can run, to the one that it should ask when it has no answer. A
/// hook is not asked again for a name that it is answering on the same thread.
///
/// # Safety
/// `hook` is null or a function of the declared type; `previous` is null or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C-unwind" fn objc_setHook_getClass(
    hook: GetClassHook,
    previous: Option<&mut GetClassHook>,
) {
    extern "C-unwind" fn end_of_chain(_: Str, class: &mut MaybeClass) -> Flag {
        *class = None;
        Truth(0)
    }
    let Some((hook, previous)) = hook.zip(previous) else { return };
    GET_CLASS.chain(hook, |head| *previous = head.or(Some(end_of_chain)));
}

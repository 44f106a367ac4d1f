//! NSInvocation: a message, or a call of a block, as an object.
//!
//! Like Foundation's, an invocation is for one thread at a time.

use super::blueprint::blueprints;
use super::call::{Layout, RESULT, Values};
use super::exception::{self, required_state};
use super::signature::{self, Types};
use super::state::{self, State};
use crate::abi::Imp;
use crate::abi::native::Blueprint;
use crate::dispatch::send::{self, Truth};
use crate::encoding::Type;
use crate::memory::block;
use crate::memory::reference::Owned;
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel, flag};
use crate::sys::frame::Frame;
use crate::sys::text::{Str, Text};
use std::cell::{Cell, RefCell};
use std::ffi::CString;
use std::ptr::NonNull;

pub static CLASS: [Blueprint; 2] = blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods! {
        c"methodSignature" c"@16@0:8" method_signature;
        c"target" c"@16@0:8" target;
        c"setTarget:" c"v24@0:8@16" set_target;
        c"selector" c":16@0:8" selector;
        c"setSelector:" c"v24@0:8:16" set_selector;
        c"getArgument:atIndex:" c"v32@0:8^v16q24" get_argument;
        c"setArgument:atIndex:" c"v32@0:8^v16q24" set_argument;
        c"getReturnValue:" c"v24@0:8^v16" get_result;
        c"setReturnValue:" c"v24@0:8^v16" set_result;
        c"retainArguments" c"v16@0:8" retain_arguments;
        c"argumentsRetained" c"c16@0:8" arguments_retained;
        c"invoke" c"v16@0:8" invoke;
        c"invokeWithTarget:" c"v24@0:8@16" invoke_with_target;
        c".cxx_destruct" c"v16@0:8" state::destroy::<Invocation>;
    }],
    &[methods! {
        c"invocationWithMethodSignature:" c"@24@0:8@16" with_signature;
    }],
);

/// The positions of the first two arguments. A block has no selector.
const TARGET: usize = RESULT + 1;
const SELECTOR: usize = RESULT + 2;

/// No cell is borrowed while the program's code runs.
struct Invocation {
    /// These two borrow from `signature`.
    types: &'static Types,
    values: RefCell<Values<'static>>,
    signature: Owned,
    is_retaining: Cell<bool>,
    /// What `-retainArguments` owns. Each is kept to the end, as a value that has been replaced
    /// may still be in use.
    objects: RefCell<Vec<Owned>>,
    strings: RefCell<Vec<CString>>,
}

// SAFETY: the blueprint gives that size.
unsafe impl State for Invocation {
    const CLASS: BuiltIn = BuiltIn::Invocation;
}

impl Invocation {
    #[inline]
    fn new(signature: Object) -> Self {
        let types = Types::of(signature);
        Self {
            types,
            values: RefCell::new(Values::zeroed(types.layout())),
            signature: Owned::retaining(signature)
                .unwrap_or_else(|| exception::raise(format!("{signature} cannot be retained"))),
            is_retaining: Cell::new(false),
            objects: RefCell::default(),
            strings: RefCell::default(),
        }
    }

    #[inline]
    fn of(object: Object) -> &'static Self {
        required_state(object)
    }

    fn word(&self, position: usize) -> usize {
        self.values.borrow_mut().word(position)
    }

    fn set_word(&self, position: usize, word: usize) {
        self.values.borrow_mut().set_word(position, word);
        self.own_if_retaining(position);
    }

    #[inline]
    fn own_if_retaining(&self, position: usize) {
        if self.is_retaining.get() {
            self.own(position);
        }
    }

    /// Retains the value if it is an object, and copies it if it is a block or a C string.
    fn own(&self, position: usize) {
        let word = self.word(position);
        let kept = match self.types.kinds[position] {
            Type::Object { is_block } => {
                // SAFETY: the signature says that the word is an object.
                let Some(object) = (unsafe { Object::at(word) }) else { return };
                let owned = match is_block {
                    true => Some(Owned::adopting(block::copy(object))),
                    false => Owned::retaining(object),
                };
                let address = owned.as_ref().map_or(0, |owned| owned.get().address());
                self.objects.borrow_mut().extend(owned);
                address
            }
            Type::CString => {
                // SAFETY: the signature says that the word is a C string.
                let Some(string) = (unsafe { Str::from_ptr(word as _) }) else { return };
                let strings = &mut self.strings.borrow_mut();
                strings.push(string.as_c_str().into());
                strings[strings.len() - 1].as_ptr().expose_provenance()
            }
            _ => return,
        };
        self.values.borrow_mut().set_word(position, kept);
    }

    fn selector(&self) -> Option<Sel> {
        let word = if self.types.is_for_block() { 0 } else { self.word(SELECTOR) };
        // SAFETY: a method's second argument is null or a selector.
        unsafe { selector_from_word(word) }
    }

    /// The function that `-invoke` calls for this target, and how its values travel.
    fn callee(&self, target: Object) -> (Imp, &'static Layout) {
        if self.types.is_for_block() {
            if !target.try_class().is_some_and(|class| class.has(flag::BLOCK)) {
                exception::raise(format!("the signature is a block's, but {target} is no block"));
            }
            return (block::code(target), self.types.layout());
        }
        let selector = self.selector().unwrap_or_else(|| {
            exception::raise("an invocation with no selector cannot be invoked".into())
        });
        let layout = self.types.layout_for(Some(selector));
        (send::entry(layout.plan.needs_stret()), layout)
    }

    fn copy_out(&self, position: usize, buffer: Buffer) {
        let (buffer, mut values) = (required(buffer), self.values.borrow_mut());
        let value = values.value(position);
        // SAFETY: the program passes the address of a value of that type.
        unsafe { buffer.copy_from(value.as_ptr(), value.len()) };
    }

    fn copy_in(&self, position: usize, buffer: Buffer) {
        let (buffer, mut values) = (required(buffer), self.values.borrow_mut());
        let value = values.value(position);
        // SAFETY: the program passes the address of a value of that type.
        unsafe { buffer.copy_to(value.as_mut_ptr(), value.len()) };
        drop(values);
        self.own_if_retaining(position);
    }
}

/// # Safety
/// The word is null or a selector.
unsafe fn selector_from_word(word: usize) -> Option<Sel> {
    // SAFETY: the caller's promise.
    unsafe { std::mem::transmute(word) }
}

type Buffer = Option<NonNull<u8>>;

fn required(buffer: Buffer) -> *mut u8 {
    buffer
        .unwrap_or_else(|| exception::raise("an invocation was given a null address".into()))
        .as_ptr()
}

/// The third stage of forwarding: sends `-forwardInvocation:` for the call in the frame.
pub fn forward(
    frame: &mut Frame,
    receiver: Object,
    signature: Object,
    has_result_buffer: bool,
) -> usize {
    // SAFETY: every call in the frame has a selector, after any result buffer and the receiver.
    let selector =
        unsafe { selector_from_word(frame.integers[1 + usize::from(has_result_buffer)]) };
    let layout = Types::of(signature).layout_for(selector);
    if layout.plan.needs_stret() != has_result_buffer {
        exception::raise(format!(
            "the signature from {receiver} and the caller disagree on how the result is returned"
        ));
    }
    let owned = Invocation::new(signature).wrap(Invocation::CLASS.class());
    let object = owned.get();
    // The pool's reference keeps a retained result alive for the caller. `owned` is needed too,
    // as the method may pop that pool.
    Owned::retaining(object).map(Owned::autorelease);
    let values = &Invocation::of(object).values;
    values.borrow_mut().set_layout(layout);
    // SAFETY: the receiver has vouched for the signature of this call.
    unsafe { values.borrow_mut().take_arguments(frame) };
    send::forward_invocation(receiver, object);
    // SAFETY: as above.
    unsafe { values.borrow_mut().give_result(frame) };
    layout.plan.x87_results
}

/// Makes an invocation of a method that takes one word and returns a `BOOL`, passes it to
/// `deliver`, and returns its result.
pub fn ask(target: Object, question: Sel, argument: usize, deliver: impl FnOnce(Object)) -> bool {
    let signature = signature::new(Text::new(c"c@:^v"));
    let object = Invocation::new(signature.get()).wrap(Invocation::CLASS.class());
    let invocation = Invocation::of(object.get());
    for (position, word) in (TARGET..).zip([target.address(), question.address(), argument]) {
        invocation.set_word(position, word);
    }
    deliver(object.get());
    Truth(invocation.word(RESULT) as u8).holds()
}

extern "C-unwind" fn with_signature(this: Class, _: Sel, signature: Id) -> Id {
    let signature = signature
        .unwrap_or_else(|| exception::raise("an invocation's signature cannot be nil".into()));
    Invocation::new(signature).wrap(this).autorelease()
}

extern "C-unwind" fn method_signature(this: Object) -> Object {
    Invocation::of(this).signature.get()
}

extern "C-unwind" fn target(this: Object) -> usize {
    Invocation::of(this).word(TARGET)
}

extern "C-unwind" fn set_target(this: Object, _: Sel, target: usize) {
    Invocation::of(this).set_word(TARGET, target);
}

pub extern "C-unwind" fn selector(this: Object) -> Option<Sel> {
    Invocation::of(this).selector()
}

extern "C-unwind" fn set_selector(this: Object, _: Sel, selector: usize) {
    let invocation = Invocation::of(this);
    if invocation.types.is_for_block() {
        exception::raise("an invocation of a block has no selector".into());
    }
    invocation.set_word(SELECTOR, selector);
}

extern "C-unwind" fn get_argument(this: Object, _: Sel, buffer: Buffer, index: usize) {
    let invocation = Invocation::of(this);
    invocation.copy_out(invocation.types.position_of_argument(index), buffer);
}

extern "C-unwind" fn set_argument(this: Object, _: Sel, buffer: Buffer, index: usize) {
    let invocation = Invocation::of(this);
    invocation.copy_in(invocation.types.position_of_argument(index), buffer);
}

extern "C-unwind" fn get_result(this: Object, _: Sel, buffer: Buffer) {
    Invocation::of(this).copy_out(RESULT, buffer);
}

extern "C-unwind" fn set_result(this: Object, _: Sel, buffer: Buffer) {
    Invocation::of(this).copy_in(RESULT, buffer);
}

extern "C-unwind" fn retain_arguments(this: Object) {
    let invocation = Invocation::of(this);
    if !invocation.is_retaining.replace(true) {
        (0..invocation.types.kinds.len()).for_each(|position| invocation.own(position));
    }
}

extern "C-unwind" fn arguments_retained(this: Object) -> bool {
    Invocation::of(this).is_retaining.get()
}

pub extern "C-unwind" fn invoke(this: Object) {
    let invocation = Invocation::of(this);
    // The call works on a copy, since the callee may change its arguments or use this invocation.
    let mut values = invocation.values.borrow().clone();
    // SAFETY: the program vouches that the target is nil or an object.
    if let Some(target) = unsafe { Object::at(values.word(TARGET)) } {
        let (code, layout) = invocation.callee(target);
        values.set_layout(layout);
        // SAFETY: the program vouches that the target's code has these types.
        unsafe { values.call(code) };
    } else {
        values.value(RESULT).fill(0);
    }
    invocation.values.borrow_mut().value(RESULT).copy_from_slice(values.value(RESULT));
    invocation.own_if_retaining(RESULT);
}

extern "C-unwind" fn invoke_with_target(this: Object, command: Sel, target: usize) {
    set_target(this, command, target);
    invoke(this);
}

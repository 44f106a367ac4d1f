//! NSInvocation: a message as an object. Like Foundation's, one is for one thread at a time.

use super::call::{self, Value};
use super::signature::Signature;
use super::state::{self, State};
use super::{exception, root};
use crate::abi::native::Blueprint;
use crate::dispatch::send::{self, Truth};
use crate::encoding::Type;
use crate::memory::reference::Owned;
use crate::memory::{block, pool, reference};
use crate::model::built_in::BuiltIn;
use crate::model::{Class, Id, Object, Sel, address_of};
use crate::sys::frame::Frame;
use crate::sys::text::Str;
use std::cell::{Cell, RefCell};
use std::ffi::CString;
use std::ptr::NonNull;

pub static CLASS: [Blueprint; 2] = root::blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods! {
        c"methodSignature" c"@16@0:8" method_signature;
        c"target" c"@16@0:8" target;
        c"setTarget:" c"v24@0:8@16" set_target;
        c"selector" c":16@0:8" get_selector;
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

/// Positions among the values, which are in the order of the signature's types.
const RESULT: usize = 0;
const TARGET: usize = 1;
const SELECTOR: usize = 2;

struct Invocation {
    signature: Object,
    /// Never borrowed while the program's code runs.
    values: RefCell<Vec<Value>>,
    is_retaining: Cell<bool>,
    /// Kept to the end, as a value that has been replaced may still be in use.
    owned: RefCell<(Vec<Object>, Vec<CString>)>,
}

// SAFETY: the blueprint gives that size.
unsafe impl State for Invocation {
    const CLASS: BuiltIn = BuiltIn::Invocation;
}

impl Drop for Invocation {
    fn drop(&mut self) {
        let objects = self.owned.get_mut().0.drain(..).chain([self.signature]);
        objects.for_each(|object| reference::release(Some(object)));
    }
}

impl Invocation {
    fn autoreleased(class: Class, signature: Object) -> Object {
        let plan = Signature::of(signature).plan();
        let values =
            [&plan.result].into_iter().chain(&plan.arguments).map(|it| Value::zeroed(it.size));
        reference::retain(Some(signature));
        let values = RefCell::new(values.collect());
        let object =
            Self { signature, values, is_retaining: false.into(), owned: RefCell::default() }
                .wrap(class);
        pool::autorelease(Some(object));
        object
    }

    fn types(&self) -> &'static Signature {
        Signature::of(self.signature)
    }

    fn word(&self, position: usize) -> usize {
        self.values.borrow()[position].word()
    }

    fn change(&self, position: usize, change: impl FnOnce(&mut Value)) {
        change(&mut self.values.borrow_mut()[position]);
        if self.is_retaining.get() {
            self.own(position);
        }
    }

    fn own(&self, position: usize) {
        let word = self.word(position);
        // SAFETY: the signature says what the word is.
        let kept = unsafe {
            match self.types().kinds[position] {
                Type::Object { is_block } => {
                    let object = Object::at(word);
                    let object =
                        if is_block { object.map(block::copy) } else { reference::retain(object) };
                    self.owned.borrow_mut().0.extend(object);
                    address_of(object)
                }
                Type::CString => {
                    let Some(string) = Str::from_ptr(word as _) else { return };
                    let strings = &mut self.owned.borrow_mut().1;
                    strings.push(string.as_c_str().into());
                    strings[strings.len() - 1].as_ptr().expose_provenance()
                }
                _ => return,
            }
        };
        self.values.borrow_mut()[position].set_word(kept);
    }
}

/// The third stage of forwarding.
pub fn forward(
    frame: &mut Frame,
    receiver: Object,
    signature: Object,
    has_result_buffer: bool,
) -> usize {
    let plan = Signature::of(signature).plan();
    if plan.needs_stret() != has_result_buffer {
        exception::raise(format!(
            "the signature from {receiver} and the caller disagree on how the result is returned"
        ));
    }
    let object = Invocation::autoreleased(Invocation::CLASS.class(), signature);
    // The method may pop the pool that the invocation is in.
    let _kept = Owned::retaining(object);
    let invocation = Invocation::of(object);
    for (index, passage) in plan.arguments.iter().enumerate() {
        // SAFETY: the receiver has vouched for the signature of this call.
        invocation.change(index + 1, |value| *value = unsafe { call::take(frame, passage) });
    }
    send::forward_invocation(receiver, object);
    // SAFETY: as above.
    unsafe { call::answer(frame, &plan.result, invocation.values.borrow()[RESULT].clone()) };
    plan.x87_results
}

/// Puts a question of one word to `target`, or else to `proxy`'s `-forwardInvocation:`.
pub fn ask(target: Id, proxy: Object, signature: Object, question: Sel, argument: usize) -> bool {
    let object = Invocation::autoreleased(Invocation::CLASS.class(), signature);
    let invocation = Invocation::of(object);
    for (position, word) in
        (TARGET..).zip([target.unwrap_or(proxy).address(), question.address(), argument])
    {
        invocation.change(position, |value| value.set_word(word));
    }
    if target.is_some() {
        invoke(object)
    } else {
        send::forward_invocation(proxy, object)
    }
    Truth(invocation.word(RESULT) as u8).holds()
}

pub fn selector(invocation: Object) -> Option<Sel> {
    // SAFETY: a method's second argument is a selector.
    unsafe { std::mem::transmute::<usize, Option<Sel>>(Invocation::of(invocation).word(SELECTOR)) }
}

extern "C-unwind" fn with_signature(this: Class, _: Sel, signature: Id) -> Object {
    Invocation::autoreleased(
        this,
        signature
            .unwrap_or_else(|| exception::raise("an invocation's signature cannot be nil".into())),
    )
}

extern "C-unwind" fn method_signature(this: Object) -> Object {
    Invocation::of(this).signature
}

extern "C-unwind" fn target(this: Object) -> usize {
    Invocation::of(this).word(TARGET)
}

extern "C-unwind" fn set_target(this: Object, _: Sel, target: usize) {
    Invocation::of(this).change(TARGET, |value| value.set_word(target));
}

extern "C-unwind" fn get_selector(this: Object) -> Option<Sel> {
    selector(this)
}

extern "C-unwind" fn set_selector(this: Object, _: Sel, selector: usize) {
    Invocation::of(this).change(SELECTOR, |value| value.set_word(selector));
}

type Buffer = Option<NonNull<u8>>;

fn required(buffer: Buffer) -> *mut u8 {
    buffer
        .unwrap_or_else(|| exception::raise("an invocation was given a null address".into()))
        .as_ptr()
}

fn copy_out(this: Object, position: usize, buffer: Buffer) {
    let buffer = required(buffer);
    // SAFETY: the program passes the address of a value of that type.
    unsafe { Invocation::of(this).values.borrow_mut()[position].write_to(buffer) };
}

fn copy_in(this: Object, position: usize, buffer: Buffer) {
    let buffer = required(buffer);
    // SAFETY: the program passes the address of a value of that type.
    Invocation::of(this).change(position, |value| unsafe { value.read_from(buffer) });
}

extern "C-unwind" fn get_argument(this: Object, _: Sel, buffer: Buffer, index: usize) {
    Invocation::of(this).types().check_index(index);
    copy_out(this, index + 1, buffer);
}

extern "C-unwind" fn set_argument(this: Object, _: Sel, buffer: Buffer, index: usize) {
    Invocation::of(this).types().check_index(index);
    copy_in(this, index + 1, buffer);
}

extern "C-unwind" fn get_result(this: Object, _: Sel, buffer: Buffer) {
    copy_out(this, RESULT, buffer);
}

extern "C-unwind" fn set_result(this: Object, _: Sel, buffer: Buffer) {
    copy_in(this, RESULT, buffer);
}

extern "C-unwind" fn retain_arguments(this: Object) {
    let invocation = Invocation::of(this);
    if !invocation.is_retaining.replace(true) {
        (0..invocation.types().kinds.len()).for_each(|position| invocation.own(position));
    }
}

extern "C-unwind" fn arguments_retained(this: Object) -> bool {
    Invocation::of(this).is_retaining.get()
}

extern "C-unwind" fn invoke(this: Object) {
    let invocation = Invocation::of(this);
    let (plan, arguments) =
        (invocation.types().plan(), invocation.values.borrow()[TARGET..].to_vec());
    let result = match (invocation.word(TARGET), invocation.word(SELECTOR)) {
        (0, _) => Value::zeroed(plan.result.size),
        (_, 0) => exception::raise("an invocation with no selector cannot be invoked".into()),
        // SAFETY: the program vouches that the target's method has this signature.
        _ => unsafe { call::call(plan, send::entry(plan.needs_stret()), arguments) },
    };
    invocation.change(RESULT, |value| *value = result);
}

extern "C-unwind" fn invoke_with_target(this: Object, command: Sel, target: usize) {
    set_target(this, command, target);
    invoke(this);
}

//! Defines two classes through the objc2 crate and sends to them.

use std::cell::Cell;

use objc2::runtime::{AnyClass, AnyObject, ClassBuilder, Sel};
use objc2::{ffi, msg_send, sel};

fn total_of(counter: &AnyObject) -> &Cell<i32> {
    let ivar = counter.class().instance_variable(c"total");
    // SAFETY: `define_counter` gave the variable this type.
    unsafe { ivar.expect("Counter has a total").load(counter) }
}

extern "C" fn initialize(_: &AnyClass, _: Sel) {}

extern "C" fn add(this: &AnyObject, _: Sel, amount: i32) -> i32 {
    let total = total_of(this);
    total.set(total.get() + amount);
    total.get()
}

extern "C" fn add_twice(this: &AnyObject, _: Sel, amount: i32) -> i32 {
    let counter = AnyClass::get(c"Counter").expect("Counter is registered");
    // SAFETY: `this` is a Counter, whose `add:` has this signature.
    unsafe { msg_send![super(this, counter), add: amount * 2] }
}

extern "C" fn half(_: &AnyClass, _: Sel, value: f64) -> f64 {
    value / 2.0
}

fn define_counter() -> &'static AnyClass {
    let mut builder =
        ClassBuilder::root(c"Counter", initialize as extern "C" fn(_, _)).expect("a free name");
    builder.add_ivar::<Cell<i32>>(c"total");
    // SAFETY: each function has the signature that `main` sends with.
    unsafe {
        builder.add_method(sel!(add:), add as extern "C" fn(_, _, _) -> _);
        builder.add_class_method(sel!(half:), half as extern "C" fn(_, _, _) -> _);
    }
    builder.register()
}

fn define_doubler(counter: &AnyClass) -> &'static AnyClass {
    let mut builder = ClassBuilder::new(c"Doubler", counter).expect("a free name");
    // SAFETY: the override has the signature of the inherited method.
    unsafe { builder.add_method(sel!(add:), add_twice as extern "C" fn(_, _, _) -> _) };
    builder.register()
}

fn main() {
    let counter = define_counter();
    let doubler = define_doubler(counter);
    assert_eq!(doubler.superclass(), Some(counter));

    // SAFETY: the signatures are those above, and the object is not used after its disposal.
    unsafe {
        let halved: f64 = msg_send![doubler, half: 5.0_f64];
        assert_eq!(halved, 2.5);

        let object = ffi::class_createInstance(doubler, 0);
        let first: i32 = msg_send![object, add: 1_i32];
        let second: i32 = msg_send![object, add: 20_i32];
        assert_eq!((first, second), (2, 42));
        #[allow(deprecated)]
        ffi::object_dispose(object);
    }
    assert!(doubler.responds_to(sel!(add:)));
    assert!(!doubler.responds_to(sel!(subtract:)));
    println!("Doubler counted to 42");
}

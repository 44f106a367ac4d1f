//! The storage of the built-in classes, under the symbols that compilers refer to.

use super::{block, exception, gnu, invocation, object, proxy, root, signature, string};
use crate::abi::native::{self, Blueprint, NativeClass};
use crate::memory::block::FOREIGN_STACK_CLASS;
use crate::model::built_in::{BuiltIn, DESCRIBE_EXCEPTION, FORWARD_INVOCATION};
use crate::model::{Class, Registry, flag};
use crate::sys::image::{self, Image};
use crate::sys::text::Text;
use std::ffi::CStr;
use std::sync::atomic::Ordering::Relaxed;

macro_rules! storage {
    () => {{
        static STORAGE: NativeClass = NativeClass::empty();
        &STORAGE
    }};
    ($symbol:expr) => {{
        #[unsafe(export_name = $symbol)]
        static STORAGE: NativeClass = NativeClass::empty();
        &STORAGE
    }};
}

macro_rules! apple_pair {
    ($name:literal) => {
        [storage!(concat!("OBJC_CLASS_$_", $name)), storage!(concat!("OBJC_METACLASS_$_", $name))]
    };
}

/// GCC's ABI binds classes by name. These only make the linker pull in their library.
macro_rules! link_anchors {
    ($($name:literal)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("__objc_class_name_", $name))]
            static ANCHOR: i32 = 0;
        };
    )*};
}

link_anchors!("Object" "Protocol" "NXConstantString");

struct Definition {
    which: BuiltIn,
    name: &'static CStr,
    superclass: Option<BuiltIn>,
    storage: [&'static NativeClass; 2],
    blueprints: &'static [Blueprint; 2],
    flags: usize,
}

/// The exported storage, or a program's copy of it; but not a namesake that takes its place.
fn unless_taken(
    storage: &'static NativeClass,
    runtime: Option<Image>,
) -> Option<&'static NativeClass> {
    let address = std::ptr::from_ref(storage).addr();
    // These are the sizes in words of our storage, of libobjc2's, and of what a blocks runtime for
    // plain C leaves for an Objective-C runtime to fill.
    let is_copy = |size: usize| [10, 17, 32].contains(&(size / size_of::<usize>()));
    (runtime.is_some_and(|image| image.contains(address))
        || image::symbol_size(address).is_some_and(is_copy))
    .then_some(storage)
}

#[rustfmt::skip]
fn definitions() -> [Definition; 18] {
    use BuiltIn::*;
    use flag::{BLOCK, IMMORTAL, ZOMBIE};
    let class = |which, name, superclass, storage, blueprints, flags| {
        Definition { which, name, superclass, storage, blueprints, flags }
    };
    [
        class(GnuObject, c"Object", None, [storage!(), storage!()], &gnu::OBJECT, 0),
        class(GnuString, c"NXConstantString", Some(GnuObject), [storage!(), storage!()], &gnu::STRING, IMMORTAL),
        class(GnuProtocol, c"Protocol", Some(GnuObject), [storage!(), storage!()], &gnu::PROTOCOL, IMMORTAL),
        class(Object, c"NSObject", None, apple_pair!("NSObject"), &object::CLASS, 0),
        class(Protocol, c"Protocol", Some(Object), apple_pair!("Protocol"), &gnu::PROTOCOL, IMMORTAL),
        class(Proxy, c"NSProxy", None, apple_pair!("NSProxy"), &proxy::CLASS, 0),
        class(MethodSignature, c"NSMethodSignature", Some(Object), apple_pair!("NSMethodSignature"), &signature::CLASS, 0),
        class(Invocation, c"NSInvocation", Some(Object), apple_pair!("NSInvocation"), &invocation::CLASS, 0),
        class(Exception, c"NSException", Some(Object), apple_pair!("NSException"), &exception::CLASS, 0),
        class(String, c"NSString", Some(Object), apple_pair!("NSString"), &string::BASE, 0),
        class(CfString, c"__NSCFConstantString", Some(String), [storage!("__CFConstantStringClassReference"), storage!()], &string::CF_LITERAL, IMMORTAL),
        class(ConstantString, c"NSConstantString", Some(String), apple_pair!("NSConstantString"), &string::PLAIN_LITERAL, IMMORTAL),
        class(HeapString, c"__NSHeapString", Some(String), [storage!(), storage!()], &string::HEAP, 0),
        class(Block, c"_NSBlock", Some(Object), [storage!(), storage!()], &block::BASE, BLOCK),
        class(GlobalBlock, c"_NSConcreteGlobalBlock", Some(Block), [storage!("_NSConcreteGlobalBlock"), storage!()], &root::EMPTY, BLOCK | IMMORTAL),
        class(StackBlock, c"_NSConcreteStackBlock", Some(Block), [storage!("_NSConcreteStackBlock"), storage!()], &root::EMPTY, BLOCK | IMMORTAL),
        class(HeapBlock, c"_NSConcreteMallocBlock", Some(Block), [storage!("_NSConcreteMallocBlock"), storage!()], &root::EMPTY, BLOCK),
        class(Zombie, c"_NSZombie_", None, [storage!(), storage!()], &root::EMPTY, ZOMBIE),
    ]
}

pub(super) fn define() {
    let runtime = image::containing(define as *const () as usize);
    for Definition { which, name, superclass, storage, blueprints, flags } in definitions() {
        if which == BuiltIn::StackBlock {
            FOREIGN_STACK_CLASS.store(std::ptr::from_ref(storage[0]).addr(), Relaxed);
        }
        let storage = storage.map(|storage| unless_taken(storage, runtime));
        let [class, metaclass] =
            storage.map(|half| half.unwrap_or_else(|| Box::leak(Box::new(NativeClass::empty()))));
        let class = Class::adopt(class.pair_with(metaclass, Text::new(name), Some(blueprints)));
        class.set(flags);
        class.link(superclass.map(BuiltIn::class));
        which.define(class);
    }
    Registry::lock().offer_protocol(root::PROTOCOL.raw(), native::foundation_rules());
    FORWARD_INVOCATION.replace(Some(invocation::forward));
    DESCRIBE_EXCEPTION.replace(Some(exception::describe));
}

//! The storage of the built-in classes, under the symbols that compilers refer to.

use super::blueprint::EMPTY;
use super::{block, exception, gnu, invocation, object, protocol, proxy, root, signature, string};
use crate::abi::native::{self, Blueprint, NativeClass};
use crate::memory::block::FOREIGN_STACK_CLASS;
use crate::model::built_in::{BuiltIn, DESCRIBE_EXCEPTION, FORWARD_INVOCATION};
use crate::model::{Class, Registry, flag};
use crate::sys::image::{self, Image};
use crate::sys::text::Text;
use crate::sys::{symbols, word};
use std::ffi::CStr;
use std::sync::atomic::Ordering::Relaxed;

macro_rules! storage {
    () => {{
        static CLASS: NativeClass = NativeClass::empty();
        &CLASS
    }};
    ($symbol:expr) => {{
        #[unsafe(export_name = $symbol)]
        static CLASS: NativeClass = NativeClass::empty();
        &CLASS
    }};
}

/// GNUstep's second ABI finds a class through an exported pointer to it.
macro_rules! gnustep_pair {
    ($name:literal) => {{
        static CLASS: NativeClass = NativeClass::empty();
        #[unsafe(export_name = concat!("._OBJC_REF_CLASS_", $name))]
        static REFERENCE: &NativeClass = &CLASS;
        [&CLASS, storage!()]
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

link_anchors!("Object" "Protocol" "NXConstantString" "NSBlock");

struct Definition {
    which: BuiltIn,
    name: &'static CStr,
    superclass: Option<BuiltIn>,
    storage: [&'static NativeClass; 2],
    blueprints: &'static [Blueprint; 2],
    flags: usize,
}

/// Whether exported storage can be used. Another image's symbol may have taken the place of ours.
/// It serves if it is the program's copy of ours, or what a blocks runtime leaves empty.
fn is_usable(storage: &NativeClass, runtime: Option<Image>) -> bool {
    // These are the sizes in words of our storage, of libobjc2's, and of a blocks runtime's.
    const USABLE_SIZES: [usize; 3] = [10, 17, 32];
    let address = std::ptr::from_ref(storage).addr();
    // Finding a size takes a search of all the image's symbols, so other libraries are passed over.
    let may_serve = |image: Image| {
        image.path.is(c"") || symbols::find_exported(image, c"_NSConcreteMallocBlock").is_some()
    };
    let fits = |size: usize| USABLE_SIZES.contains(&(size / word::BYTES));
    runtime.is_some_and(|image| image.contains(address))
        || image::containing(address).is_some_and(may_serve)
            && image::symbol_size(address).is_some_and(fits)
}

#[rustfmt::skip]
fn definitions() -> [Definition; 21] {
    use BuiltIn::*;
    use flag::{BLOCK, IMMORTAL, ZOMBIE};
    let class = |which, name, superclass, storage, blueprints, flags| {
        Definition { which, name, superclass, storage, blueprints, flags }
    };
    [
        class(GnuObject, c"Object", None, gnustep_pair!("Object"), &gnu::OBJECT, 0),
        class(GnuString, c"NXConstantString", Some(GnuObject), [storage!(), storage!()], &gnu::STRING, IMMORTAL),
        class(GnuProtocol, c"Protocol", Some(GnuObject), gnustep_pair!("Protocol"), &protocol::CLASS, IMMORTAL),
        class(Object, c"NSObject", None, apple_pair!("NSObject"), &object::CLASS, 0),
        class(Protocol, c"Protocol", Some(Object), apple_pair!("Protocol"), &protocol::CLASS, IMMORTAL),
        class(Proxy, c"NSProxy", None, apple_pair!("NSProxy"), &proxy::CLASS, 0),
        class(MethodSignature, c"NSMethodSignature", Some(Object), apple_pair!("NSMethodSignature"), &signature::CLASS, 0),
        class(Invocation, c"NSInvocation", Some(Object), apple_pair!("NSInvocation"), &invocation::CLASS, 0),
        class(Exception, c"NSException", Some(Object), apple_pair!("NSException"), &exception::CLASS, 0),
        class(String, c"NSString", Some(Object), apple_pair!("NSString"), &string::BASE, 0),
        class(CfString, c"__NSCFConstantString", Some(String), [storage!("__CFConstantStringClassReference"), storage!()], &string::CF_LITERAL, IMMORTAL),
        class(ConstantString, c"NSConstantString", Some(String), apple_pair!("NSConstantString"), &string::PLAIN_LITERAL, IMMORTAL),
        class(HeapString, c"__NSHeapString", Some(String), [storage!(), storage!()], &string::HEAP, 0),
        class(Block, c"_NSBlock", Some(Object), [storage!(), storage!()], &block::BASE, BLOCK),
        class(AppleBlock, c"NSBlock", Some(Block), apple_pair!("NSBlock"), &block::APPLE_BASE, BLOCK),
        // No block has these two classes of the garbage collector's. libobjc2 exports them.
        class(AutoBlock, c"_NSConcreteAutoBlock", Some(AppleBlock), [storage!("_NSConcreteAutoBlock"), storage!()], &EMPTY, BLOCK),
        class(FinalizingBlock, c"_NSConcreteFinalizingBlock", Some(AppleBlock), [storage!("_NSConcreteFinalizingBlock"), storage!()], &EMPTY, BLOCK),
        class(GlobalBlock, c"_NSConcreteGlobalBlock", Some(AppleBlock), [storage!("_NSConcreteGlobalBlock"), storage!()], &EMPTY, BLOCK | IMMORTAL),
        class(StackBlock, c"_NSConcreteStackBlock", Some(AppleBlock), [storage!("_NSConcreteStackBlock"), storage!()], &EMPTY, BLOCK | IMMORTAL),
        class(HeapBlock, c"_NSConcreteMallocBlock", Some(AppleBlock), [storage!("_NSConcreteMallocBlock"), storage!()], &EMPTY, BLOCK),
        class(Zombie, c"_NSZombie_", None, [storage!(), storage!()], &EMPTY, ZOMBIE),
    ]
}

pub(super) fn define() {
    let runtime = image::containing(define as *const () as usize);
    for Definition { which, name, superclass, storage, blueprints, flags } in definitions() {
        if which == BuiltIn::StackBlock {
            FOREIGN_STACK_CLASS.store(std::ptr::from_ref(storage[0]).addr(), Relaxed);
        }
        let [class, metaclass] = storage.map(|storage| match is_usable(storage, runtime) {
            true => storage,
            false => Box::leak(Box::new(NativeClass::empty())),
        });
        let class = Class::adopt(class.pair_with(metaclass, Text::new(name), Some(blueprints)));
        class.set(flags);
        class.link(superclass.map(BuiltIn::class));
        which.define(class);
    }
    Registry::lock().offer_protocol(root::PROTOCOL.raw(), native::foundation_rules());
    FORWARD_INVOCATION.replace(Some(invocation::forward));
    DESCRIBE_EXCEPTION.replace(Some(exception::describe));
}

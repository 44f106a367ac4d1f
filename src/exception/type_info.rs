//! Classes in the shape of C++'s `type_info`, so that a C++ personality can match objects.

use super::matching;
use crate::model::{Class, Id, address_of, names};
use crate::sys::text::Text;
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[repr(C)]
pub struct NamedType {
    methods: &'static Methods,
    name: Text,
}

/// Apple's form. No class means `id`.
#[repr(C)]
pub struct TypeInfo {
    named: NamedType,
    pub class: Option<Class>,
}

/// The virtual functions. libstdc++'s `__do_catch` and libc++abi's `can_catch` share a place.
#[repr(C)]
struct Methods {
    before: [extern "C" fn() -> usize; 4],
    catches: unsafe extern "C-unwind" fn(&NamedType, &NamedType, &mut usize) -> bool,
    after: extern "C" fn() -> usize,
}

#[repr(C)]
struct VirtualTable<const MORE: usize> {
    offset_to_top: usize,
    /// libstdc++ needs this to be some type.
    own_type: &'static TypeInfo,
    methods: Methods,
    more: [extern "C" fn() -> usize; MORE],
}

extern "C" fn no() -> usize {
    0
}

impl<const MORE: usize> VirtualTable<MORE> {
    const fn new(own_type: &'static TypeInfo) -> Self {
        Self {
            offset_to_top: 0,
            own_type,
            methods: Methods { before: [no; 4], catches, after: no },
            more: [no; MORE],
        }
    }
}

#[unsafe(export_name = "objc_ehtype_vtable")]
static APPLE_TABLE: VirtualTable<2> = VirtualTable::new(&APPLE_ID);
#[unsafe(export_name = "_ZTVN7gnustep7libobjc22__objc_class_type_infoE")]
static GNUSTEP_TABLE: VirtualTable<0> = VirtualTable::new(&APPLE_ID);

#[unsafe(export_name = "OBJC_EHTYPE_id")]
static APPLE_ID: TypeInfo = TypeInfo {
    named: NamedType { methods: &APPLE_TABLE.methods, name: Text::new(c"id") },
    class: None,
};
#[unsafe(export_name = "__objc_id_type_info")]
static GNUSTEP_ID: NamedType =
    NamedType { methods: &GNUSTEP_TABLE.methods, name: Text::new(c"@id") };

/// Whether an object that C++ code threw is matched by its class, not by its declared type.
pub static MATCHES_DYNAMICALLY: AtomicBool = AtomicBool::new(false);

/// Whether the runtime threw a C++ exception, given the addresses of its value and of its type. The
/// runtime alone puts the type straight after the thrown object.
pub(super) const fn is_of_own_exception(value: usize, type_info: usize) -> bool {
    type_info == value + size_of::<Id>()
}

impl TypeInfo {
    /// The type of a thrown object.
    pub(super) fn of(class: Option<Class>) -> Self {
        let name = class.map_or(APPLE_ID.named.name, Class::name);
        Self { named: NamedType { methods: &APPLE_TABLE.methods, name }, class }
    }
}

/// What a handler is declared to take.
pub(super) enum Wanted {
    AnyObject,
    Class(Option<Class>),
}

impl Wanted {
    pub fn by_name(name: Text) -> Self {
        if name.is(c"@id") { Self::AnyObject } else { Self::Class(names::find(name)) }
    }

    pub fn takes(&self, object: Id) -> bool {
        match *self {
            Self::AnyObject => true,
            Self::Class(class) => class.is_some() && matching::matches(class, object),
        }
    }
}

impl NamedType {
    /// `None` for a C++ type.
    pub(super) fn wanted(&self) -> Option<Wanted> {
        if ptr::eq(self.methods, &GNUSTEP_TABLE.methods) {
            return Some(Wanted::by_name(self.name));
        }
        // SAFETY: Apple's table is used only by Apple's form, whose address came from C.
        let apple = || unsafe { &*(ptr::from_ref(self).expose_provenance() as *const TypeInfo) };
        ptr::eq(self.methods, &APPLE_TABLE.methods).then(|| match apple().class {
            None if self.name.is(c"id") => Wanted::AnyObject,
            class => Wanted::Class(class),
        })
    }
}

/// `value` holds the address of what was thrown, and is given the object if it is caught.
unsafe extern "C-unwind" fn catches(
    handler: &NamedType,
    thrown: &NamedType,
    value: &mut usize,
) -> bool {
    let (Some(wanted), Some(declared)) = (handler.wanted(), thrown.wanted()) else { return false };
    // SAFETY: a value of either kind of type starts with the object.
    let object = unsafe { *(*value as *const Id) };
    let is_static = !is_of_own_exception(*value, ptr::from_ref(thrown).addr())
        && !MATCHES_DYNAMICALLY.load(Relaxed);
    let is_caught = match (&wanted, declared) {
        (&Wanted::Class(Some(class)), declared) if is_static => {
            matches!(declared, Wanted::Class(Some(declared)) if declared.descends_from(class))
        }
        _ => wanted.takes(object),
    };
    if is_caught {
        *value = address_of(object);
    }
    is_caught
}

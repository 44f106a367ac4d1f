//! The types of the C interface. include/generate.sh takes each one's spelling from its comment.

use crate::abi::Imp;
use crate::dispatch::slot::Slot;
use crate::exception::{matching, throwing};
use crate::memory::accessor::Variable;
use crate::model::{Class, Id, Ivar, Method, Property, Protocol, Sel};
use crate::sys::text::{Str, Text};
use crate::sys::user_lock::{UserCondition, UserMutex};
pub use std::ffi::{c_char, c_int, c_uint, c_void};

/// C: `id`
pub type MaybeObject = Id;
/// C: `Class`
pub type MaybeClass = Option<Class>;
/// C: `Class`
pub type ClassObject = Id;
/// C: `SEL`
pub type MaybeSelector = Option<Sel>;
/// C: `IMP`
pub type MaybeImp = Option<Imp>;
/// C: `Method`
pub type MaybeMethod = Option<Method>;
/// C: `Ivar`
pub type MaybeIvar = Option<Ivar>;
/// C: `objc_property_t`
pub type MaybeProperty = Option<Property>;
/// C: `Protocol *`
pub type MaybeProtocol = Option<Protocol>;
/// C: `Protocol *OBJC_UNRETAINED *`
pub type ProtocolArray = *mut MaybeProtocol;
/// C: `id *`
pub type MaybeVariable = Option<Variable>;
/// C: `const char *`
pub type CString<'a> = Option<Str<'a>>;
/// C: `const char *`
pub type LastingString = Option<Text>;
/// C: `const uint8_t *`
pub type IvarLayout<'a> = Option<Str<'a>>;
/// C: `unsigned int *`
pub type Count<'a> = Option<&'a mut c_uint>;
/// C: `const void *`
pub type MaybeBlock = Id;
/// C: `void *`
pub type Untyped = Id;
/// C: `void *`
pub type Token = usize;
/// C: `const void *`
pub type Key = usize;
/// C: `Class`
pub type ClassWord = usize;
/// C: `void *`
pub type Handler = Option<Imp>;
/// C: `void *`
pub type MaybeHeader = Option<crate::exception::Header>;
/// C: `objc_AssociationPolicy`
pub type Policy = usize;
/// C: `BOOL`
pub type Answer = bool;
/// C: `BOOL`
pub type Flag = crate::dispatch::send::Truth;
/// C: `struct objc_super *`
pub type SuperPointer<'a> = Option<&'a crate::dispatch::Super>;
/// C: `struct objc_slot *`
pub type MaybeSlot = *const Slot;
/// C: `struct objc_slot2 *`
pub type MaybeSlot2 = Option<Method>;
/// C: `objc_mutex_t`
pub type MaybeMutex<'a> = Option<&'a UserMutex>;
/// C: `objc_mutex_t`
pub type OwnedMutex = Option<Box<UserMutex>>;
/// C: `objc_condition_t`
pub type MaybeCondition<'a> = Option<&'a UserCondition>;
/// C: `objc_condition_t`
pub type OwnedCondition = Option<Box<UserCondition>>;
/// C: `objc_mutex_t`
pub type MutexPointer = *mut UserMutex;
/// C: `objc_condition_t`
pub type ConditionPointer = *mut UserCondition;
/// C: `SEL`
pub type SelectorWord = usize;
/// C: `struct objc_slot2 *`
pub type Slot2Pointer = *const usize;
/// C: `objc_thread_t`
pub type ThreadHandle = usize;
/// C: `objc_thread_callback`
pub type ThreadCallback = Option<extern "C-unwind" fn()>;
/// C: `objc_exception_preprocessor`
pub type MaybePreprocessor = Option<throwing::Preprocessor>;
/// C: `objc_exception_matcher`
pub type MaybeMatcher = Option<matching::Matcher>;
/// C: `objc_uncaught_exception_handler`
pub type MaybeUncaughtHandler = Option<throwing::UncaughtHandler>;
/// C: `uintptr_t`
pub type HandlerToken = usize;
/// C: `objc_exception_handler`
pub type MaybeExceptionHandler = Option<extern "C-unwind" fn(Id, *mut std::ffi::c_void)>;
/// C: `objc_mutation_handler`
pub type MutationHandler = Option<extern "C-unwind" fn(Id)>;
/// C: `objc_get_unknown_class_handler`
pub type UnknownClassHandler = Option<extern "C-unwind" fn(Str) -> MaybeClass>;
/// C: `objc_hook_getClass`
pub type GetClassHook = Option<extern "C-unwind" fn(Str, &mut MaybeClass) -> Flag>;
/// C: `objc_hook_getImageName`
pub type ImageNameHook = Option<extern "C-unwind" fn(Class, &mut LastingString) -> Flag>;
/// C: `void *`
pub type ClassWalk = Option<Box<std::vec::IntoIter<Class>>>;
/// C: `objc_func_loadImage`
pub type ImageObserver = Option<extern "C-unwind" fn(*const c_void)>;
/// C: `objc_hook_lazyClassNamer`
pub type ClassNamer = Option<extern "C-unwind" fn(Class) -> LastingString>;
/// C: `Class`
pub type ClassStorage = *mut u8;
/// C: `enum objc_developer_mode_np`
pub type DeveloperMode = c_uint;
/// C: `objc_cxx_copier`
pub type CxxCopier = Option<extern "C-unwind" fn(*mut c_void, *const c_void)>;

/// C: `struct objc_method_description`
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct MethodDescription {
    pub name: MaybeSelector,
    pub types: LastingString,
}

/// C: `objc_property_attribute_t`
#[repr(C)]
pub struct Attribute {
    pub name: *const c_char,
    pub value: *const c_char,
}

/// C: `struct objc_struct_layout`
#[repr(C)]
pub struct StructWalk<'a> {
    pub whole: CString<'a>,
    /// Where the next member starts.
    pub next: CString<'a>,
    /// The type of the current member.
    pub member: CString<'a>,
    /// In bits: where the current member starts, and the alignment so far.
    pub start: c_uint,
    pub alignment: c_uint,
}

/// Stores a result through an optional out-parameter.
pub fn put<T>(target: Option<&mut T>, value: T) {
    if let Some(target) = target {
        *target = value;
    }
}

/// Copies as many items as fit into the caller's array, and returns how many that was.
///
/// # Safety
/// `array` is null, or has room for `room` items.
pub unsafe fn fill<T: Copy, U: From<T>>(array: *mut U, room: usize, items: &[T]) -> usize {
    let items = &items[..if array.is_null() { 0 } else { room.min(items.len()) }];
    for (index, &item) in items.iter().enumerate() {
        // SAFETY: the caller's promise.
        unsafe { array.add(index).write(item.into()) };
    }
    items.len()
}

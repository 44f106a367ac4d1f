//! NSString: the classes of Apple-ABI literals, and of the runtime's own messages.

use super::blueprint::blueprints;
use super::state::{self, State};
use crate::abi::native::Blueprint;
use crate::memory::reference::{self, Owned};
use crate::model::built_in::BuiltIn;
use crate::model::{Id, Object, Sel, keep_text};
use crate::sys::map::HASHER;
use crate::sys::text::{Str, Text};
use crate::sys::word;
use std::borrow::Cow;
use std::ffi::{CStr, CString};
use std::hash::BuildHasher;
use std::slice;

pub static BASE: [Blueprint; 2] = blueprints(
    word::BYTES,
    &[],
    &[methods! {
        c"UTF8String" c"r*16@0:8" utf8;
        c"length" c"Q16@0:8" length;
        c"isEqual:" c"c24@0:8@16" is_equal;
        c"hash" c"Q16@0:8" hash;
        c"description" c"@16@0:8" description;
        c"copyWithZone:" c"@24@0:8^{_NSZone=}16" copy;
    }],
    &[],
);
pub static CF_LITERAL: [Blueprint; 2] = blueprints(size_of::<CfLiteral>(), &[], &[], &[]);
pub static PLAIN_LITERAL: [Blueprint; 2] = blueprints(size_of::<PlainLiteral>(), &[], &[], &[]);
pub static HEAP: [Blueprint; 2] = blueprints(
    state::SIZE,
    &state::IVARS,
    &[methods!(c".cxx_destruct" c"v16@0:8" state::destroy::<Heap>;)],
    &[],
);

/// What clang emits for a literal under Apple's ABI.
#[repr(C)]
struct CfLiteral {
    isa: usize,
    flags: u32,
    data: *const u8,
    length: usize,
}

const IS_UTF16: u32 = 0x10;

/// What `-fno-constant-cfstrings` and the GNU ABIs emit.
#[repr(C)]
pub struct PlainLiteral {
    isa: usize,
    pub data: *const u8,
    pub length: u32,
}

/// The state of a string that was made at run time.
struct Heap(CString);

// SAFETY: the blueprint gives that size.
unsafe impl State for Heap {
    const CLASS: BuiltIn = BuiltIn::HeapString;
}

/// `text` has no null byte.
pub fn new(text: impl Into<Vec<u8>>) -> Owned {
    Heap(CString::new(text).unwrap_or_default()).wrap(Heap::CLASS.class())
}

/// The UTF-8 of one of these strings, with its terminator. Valid for as long as the object is.
fn contents(object: Object) -> Option<Cow<'static, [u8]>> {
    let is = |class: BuiltIn| object.try_class() == Some(class.class());
    // SAFETY: the class says which layout the compiler gave the literal. Its data has a terminator.
    unsafe {
        if is(BuiltIn::CfString) {
            let &CfLiteral { flags, data, length, .. } = &*(object.address() as *const CfLiteral);
            return Some(match flags & IS_UTF16 {
                0 => slice::from_raw_parts(data.as_ref()?, length + 1).into(),
                _ => String::from_utf16_lossy(slice::from_raw_parts(data.cast(), length + 1))
                    .into_bytes()
                    .into(),
            });
        }
        if is(BuiltIn::ConstantString) {
            let &PlainLiteral { data, length, .. } = &*(object.address() as *const PlainLiteral);
            return Some(slice::from_raw_parts(data.as_ref()?, length as usize + 1).into());
        }
    }
    Heap::of(object).map(|heap| heap.0.as_bytes_with_nul().into())
}

pub extern "C-unwind" fn utf8(this: Object) -> Option<Text> {
    match contents(this)? {
        Cow::Borrowed(bytes) => CStr::from_bytes_until_nul(bytes).ok().map(Str::new),
        Cow::Owned(bytes) => {
            CStr::from_bytes_until_nul(&bytes).ok().map(|text| keep_text(Str::new(text)))
        }
    }
}

extern "C-unwind" fn length(this: Object) -> usize {
    contents(this).map_or(0, |bytes| String::from_utf8_lossy(&bytes).encode_utf16().count() - 1)
}

extern "C-unwind" fn is_equal(this: Object, _: Sel, other: Id) -> bool {
    Some(this) == other || contents(this).is_some_and(|own| Some(own) == other.and_then(contents))
}

extern "C-unwind" fn hash(this: Object) -> usize {
    HASHER.hash_one(contents(this)) as usize
}

extern "C-unwind" fn description(this: Object) -> Object {
    this
}

extern "C-unwind" fn copy(this: Id) -> Id {
    reference::retain(this)
}

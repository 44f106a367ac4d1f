//! C strings as thin pointers, measured only when their length is needed.

use std::ffi::{CStr, c_char};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ptr::NonNull;

/// A NUL-terminated string that nobody changes during `'a`.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Str<'a>(NonNull<c_char>, PhantomData<&'a CStr>);

/// A string in an image, which is never unloaded, or in the runtime's own storage.
pub type Text = Str<'static>;

// SAFETY: the bytes are never written.
unsafe impl Send for Str<'_> {}
// SAFETY: as above.
unsafe impl Sync for Str<'_> {}

impl<'a> Str<'a> {
    pub const fn new(string: &'a CStr) -> Self {
        Self(NonNull::new(string.as_ptr().cast_mut()).unwrap(), PhantomData)
    }

    /// # Safety
    /// `pointer` is null, or a C string that stays unchanged during `'a`.
    pub unsafe fn from_ptr(pointer: *const c_char) -> Option<Self> {
        Some(Self(NonNull::new(pointer.cast_mut())?, PhantomData))
    }

    pub fn as_ptr(self) -> *const c_char {
        self.0.as_ptr()
    }

    pub fn as_c_str(self) -> &'a CStr {
        // SAFETY: the type's invariant.
        unsafe { CStr::from_ptr(self.as_ptr()) }
    }

    pub fn bytes(self) -> &'a [u8] {
        self.as_c_str().to_bytes()
    }

    pub fn first(self) -> Option<u8> {
        // SAFETY: there is always at least the terminator.
        let byte = unsafe { self.0.cast::<u8>().read() };
        (byte != 0).then_some(byte)
    }

    /// Compares with a literal; most strings are told apart without a call.
    #[inline(always)]
    pub fn is(self, literal: &CStr) -> bool {
        let literal = Str::new(literal);
        self.first() == literal.first() && self == literal
    }

    /// What remains after `count` bytes, or the empty string.
    pub fn after(self, count: usize) -> Self {
        let mut bytes = self.scan();
        bytes.by_ref().take(count).for_each(drop);
        bytes.0
    }

    /// The bytes one at a time, without measuring the string first.
    pub fn scan(self) -> Scan<'a> {
        Scan(self)
    }
}

#[derive(Clone)]
pub struct Scan<'a>(Str<'a>);

impl Iterator for Scan<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        let byte = self.0.first()?;
        // SAFETY: the byte was not the terminator, so the string goes on.
        self.0.0 = unsafe { self.0.0.add(1) };
        Some(byte)
    }
}

impl PartialEq<Str<'_>> for Str<'_> {
    fn eq(&self, other: &Str) -> bool {
        // SAFETY: both are C strings.
        self.0 == other.0 || unsafe { libc::strcmp(self.as_ptr(), other.as_ptr()) } == 0
    }
}

impl Eq for Str<'_> {}

impl Hash for Str<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.bytes());
    }
}

/// Escapes control characters, so that a name cannot forge a line of a log.
impl fmt::Display for Str<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.as_c_str().to_string_lossy().chars().try_for_each(|character| {
            if character.is_control() {
                write!(out, "{}", character.escape_default())
            } else {
                write!(out, "{character}")
            }
        })
    }
}

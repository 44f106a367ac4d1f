//! gnustep-base: how to recognise it, and the names of its parts.
//!
//! Distributions build it with gcc, for GCC's runtime. That build allocates, counts and frees its
//! own objects, keeps its own pools, and has a blocks runtime that only pretends. From version
//! 1.31 it also has weak references of its own. A build for libobjc2 leaves all that to the runtime.

use crate::model::Class;
use crate::sys::image::Image;
use crate::sys::symbols;
use crate::sys::text::Text;
use once_cell::race::OnceBox;
use std::ffi::CStr;

/// The class of string literals, whose instances lie in images and are never freed.
pub const STRING_CLASS: &CStr = c"NSConstantString";
/// The root classes. Each has its own `-retain`, `-release` and `-autorelease`.
pub const ROOT_CLASSES: [&CStr; 2] = [c"NSObject", c"NSProxy"];
const POOL_CLASS: &CStr = c"NSAutoreleasePool";
const ZOMBIE_CLASS: &CStr = c"NSZombie";

/// A pool class that has this method leaves its objects to the runtime.
pub const LEAVES_POOLS_TO_RUNTIME: &CStr = c"_ARCCompatibleAutoreleasePool";
pub const CURRENT_POOL: &CStr = c"currentPool";

/// What it passes to `object_setClass` just before it frees an object.
pub const DEAD_CLASS: usize = 0xdead_face;
/// With this variable set, it passes its zombie class instead, and keeps the memory.
pub const ZOMBIES_VARIABLE: &CStr = c"NSZombieEnabled";

/// `id (Class, size_t extra, NSZone *)`. A zone starts with its `malloc` function.
pub const ALLOCATE_OBJECT: &CStr = c"NSAllocateObject";
/// `id (id, size_t extra, NSZone *)`, which copies the bytes and nothing more.
pub const COPY_OBJECT: &CStr = c"NSCopyObject";
/// `BOOL (id)`, which zeroes its own weak references to an object.
pub const DELETE_WEAK_REFERENCES: &CStr = c"objc_delete_weak_refs";

/// The library, in a build that counts for itself.
pub struct Base {
    pub image: Image,
}

static BASE: OnceBox<Base> = OnceBox::new();

pub fn loaded() -> Option<&'static Base> {
    BASE.get()
}

/// Returns the library if `image` is it. Only a build for GCC's runtime has both of these symbols.
pub fn recognise(image: Image) -> Option<&'static Base> {
    let defines = |name: &CStr| symbols::find_exported(image, name).is_some();
    (BASE.get().is_none() && defines(ALLOCATE_OBJECT) && defines(c"__objc_class_name_NSObject"))
        .then(|| BASE.get_or_init(|| Box::new(Base { image })))
}

impl Base {
    /// The address of one of its own functions, whatever other library has the same name.
    pub fn function(&self, name: &CStr) -> Option<usize> {
        Some(symbols::find_exported(self.image, name)?.address)
    }
}

pub enum Role {
    /// The index is into `ROOT_CLASSES`.
    Root(usize),
    Pool,
    Zombie,
}

/// What the class would be in gnustep-base, by its name.
#[inline]
pub fn role_of(class: Class) -> Option<Role> {
    let name = class.name();
    // Hundreds of names start with NS, so the next letter is tested before the whole.
    let letter = |name: Text| name.after(2).first();
    let own = letter(name);
    let is = |wanted: &'static CStr| own == wanted.to_bytes().get(2).copied() && name.is(wanted);
    match () {
        _ if is(POOL_CLASS) => Some(Role::Pool),
        _ if is(ZOMBIE_CLASS) => Some(Role::Zombie),
        _ => ROOT_CLASSES.into_iter().position(is).map(Role::Root),
    }
}

//! The library under test, built from this tree and loaded by its path.

use std::ffi::{CStr, CString, c_char, c_uint, c_void};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

/// Any of the runtime's pointers: an object, a class, a selector, a method and so on.
pub type Handle = usize;
pub type Imp = extern "C" fn(Handle, Handle) -> usize;
type Text = *const c_char;

pub static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::load(&build()));

/// `cargo test` does not build a cdylib.
fn build() -> CString {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--lib", "--quiet", "--message-format=json-render-diagnostics"])
        .args((!cfg!(debug_assertions)).then_some("--release"))
        .args(["--target-dir", concat!(env!("CARGO_TARGET_TMPDIR"), "/..")])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stderr(Stdio::inherit())
        .output()
        .expect("cargo runs");
    assert!(output.status.success(), "the library did not build");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let artifact: serde_json::Value = messages
        .map(Result::unwrap)
        .find(|message: &serde_json::Value| message["target"]["kind"][0] == "cdylib")
        .expect("cargo names the library");
    CString::new(artifact["filenames"][0].as_str().unwrap()).unwrap()
}

/// Refuses a definition in any other file, such as the system's libobjc, which has our soname.
fn symbol(path: &CStr, name: &str) -> *mut c_void {
    let c_name = CString::new(name).unwrap();
    // SAFETY: the strings are C strings, and each result is checked before it is used.
    unsafe {
        let library = libc::dlopen(path.as_ptr(), libc::RTLD_NOW);
        assert!(!library.is_null(), "{:?}", CStr::from_ptr(libc::dlerror()));
        let address = libc::dlsym(library, c_name.as_ptr());
        let mut found: libc::Dl_info = std::mem::zeroed();
        assert_ne!(libc::dladdr(address, &mut found), 0, "{name} is not exported");
        assert_eq!(CStr::from_ptr(found.dli_fname), path, "{name} is another library's");
        address
    }
}

/// The pointers are typed as safe: the model passes only handles that it knows to be live.
macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        #[allow(non_snake_case)]
        pub struct Runtime {
            $(pub $name: extern "C" fn($($argument),*) $(-> $result)?,)*
        }

        impl Runtime {
            fn load(path: &CStr) -> Self {
                Self {
                    // SAFETY: the signatures are those of the headers.
                    $($name: unsafe {
                        std::mem::transmute::<*mut c_void, extern "C" fn($($argument),*) $(-> $result)?>(
                            symbol(path, stringify!($name)),
                        )
                    },)*
                }
            }
        }
    };
}

functions! {
    class_addIvar(Handle, Text, usize, u8, Text) -> bool;
    class_addMethod(Handle, Handle, Imp, Text) -> bool;
    class_addProperty(Handle, Text, &[Text; 2], c_uint) -> bool;
    class_addProtocol(Handle, Handle) -> bool;
    class_conformsToProtocol(Handle, Handle) -> bool;
    class_copyIvarList(Handle, &mut c_uint) -> *mut Handle;
    class_copyMethodList(Handle, &mut c_uint) -> *mut Handle;
    class_copyPropertyList(Handle, &mut c_uint) -> *mut Handle;
    class_copyProtocolList(Handle, &mut c_uint) -> *mut Handle;
    class_createInstance(Handle, usize) -> Handle;
    class_getInstanceMethod(Handle, Handle) -> Handle;
    class_getInstanceSize(Handle) -> usize;
    class_getInstanceVariable(Handle, Text) -> Handle;
    class_getProperty(Handle, Text) -> Handle;
    class_getSuperclass(Handle) -> Handle;
    class_replaceMethod(Handle, Handle, Imp, Text) -> Option<Imp>;
    class_replaceProperty(Handle, Text, &[Text; 2], c_uint);
    class_respondsToSelector(Handle, Handle) -> bool;
    class_setSuperclass(Handle, Handle) -> Handle;
    ivar_getOffset(Handle) -> usize;
    method_exchangeImplementations(Handle, Handle);
    method_getImplementation(Handle) -> Option<Imp>;
    method_setImplementation(Handle, Imp) -> Option<Imp>;
    objc_allocateClassPair(Handle, Text, usize) -> Handle;
    objc_allocateProtocol(Text) -> Handle;
    objc_autoreleasePoolPop(Handle);
    objc_autoreleasePoolPush() -> Handle;
    objc_copyWeak(*mut Handle, *mut Handle);
    objc_destroyWeak(*mut Handle);
    objc_disposeClassPair(Handle);
    objc_getAssociatedObject(Handle, usize) -> Handle;
    objc_loadWeakRetained(*mut Handle) -> Handle;
    objc_lookUpClass(Text) -> Handle;
    objc_msgSend(Handle, Handle) -> usize;
    objc_msg_lookup(Handle, Handle) -> Imp;
    objc_registerClassPair(Handle);
    objc_registerProtocol(Handle);
    objc_release(Handle);
    objc_removeAssociatedObjects(Handle);
    objc_retain(Handle) -> Handle;
    objc_setAssociatedObject(Handle, usize, Handle, usize);
    objc_setForwardHandler(Imp, Option<Imp>);
    objc_storeWeak(*mut Handle, Handle) -> Handle;
    object_dispose(Handle) -> Handle;
    object_getClass(Handle) -> Handle;
    object_getIvar(Handle, Handle) -> Handle;
    object_getRetainCount_np(Handle) -> usize;
    object_setClass(Handle, Handle) -> Handle;
    object_setIvar(Handle, Handle, Handle);
    property_getAttributes(Handle) -> Text;
    protocol_addProtocol(Handle, Handle);
    sel_registerName(Text) -> Handle;
}

macro_rules! call {
    ($name:ident($($argument:expr),* $(,)?)) => {
        ($crate::runtime::RUNTIME.$name)($($argument),*)
    };
}

pub fn text(text: impl ToString) -> CString {
    CString::new(text.to_string()).unwrap()
}

/// Calls one of the `class_copy…List` functions.
pub fn list(copy: extern "C" fn(Handle, &mut c_uint) -> *mut Handle, class: Handle) -> Vec<Handle> {
    let mut count = 0;
    let array = copy(class, &mut count);
    // SAFETY: the array has that many handles, and is the caller's to free.
    unsafe {
        let handles = (0..count as usize).map(|index| *array.add(index)).collect();
        libc::free(array.cast());
        handles
    }
}

pub fn attributes(property: Handle) -> Option<String> {
    // SAFETY: a property's attributes are a lasting C string.
    let read = || unsafe { CStr::from_ptr(call!(property_getAttributes(property))) };
    (property != 0).then(|| read().to_str().unwrap().to_owned())
}

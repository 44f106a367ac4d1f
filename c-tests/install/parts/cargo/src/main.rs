use std::ffi::{CStr, c_char, c_void};

unsafe extern "C" {
    fn sel_registerName(name: *const c_char) -> *const c_void;
    fn sel_getName(selector: *const c_void) -> *const c_char;
}

fn main() {
    // SAFETY: the runtime keeps a selector's name for ever.
    let name = unsafe { CStr::from_ptr(sel_getName(sel_registerName(c"greet:".as_ptr()))) };
    println!("{}", name.to_string_lossy());
}

//! Symbols that only lldb uses.
//!
//! lldb takes this library for libobjc2, and compiles expressions for GNUstep's second ABI. That
//! code names the bounds of its metadata sections, which lldb looks for in the loaded images.
//! It never reads between them.
//!
//! The symbols have a version that is not the default, so that no linker binds to them. If gold
//! did, its `--gc-sections` would discard the program's own sections of these names.

macro_rules! section_bounds {
    ($($section:literal)*) => {$(
        section_bounds!(@symbol concat!("__start___objc_", $section));
        section_bounds!(@symbol concat!("__stop___objc_", $section));
    )*};
    (@symbol $name:expr) => {
        std::arch::global_asm!(
            ".pushsection .rodata.lldb_bounds, \"a\", %progbits",
            concat!(".globl lldb", $name),
            concat!(".type lldb", $name, ", %object"),
            concat!(".size lldb", $name, ", 1"),
            concat!("lldb", $name, ": .byte 0"),
            concat!(".symver lldb", $name, ", ", $name, "@LLDB"),
            ".popsection",
        );
    };
}

section_bounds! {
    "selectors" "classes" "class_refs" "cats" "protocols" "protocol_refs" "class_aliases"
    "constant_string"
}

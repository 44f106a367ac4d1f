//! Symbols that only lldb uses.
//!
//! lldb takes this library for libobjc2, and compiles expressions for GNUstep's second ABI. That
//! code names the bounds of its metadata sections, which lldb looks for in the loaded images.
//! It never reads between them. Each real image has hidden bounds of its own.

macro_rules! empty_sections {
    ($($name:literal)*) => {$(
        const _: () = {
            #[unsafe(export_name = concat!("__start___objc_", $name))]
            static START: u8 = 0;
            #[unsafe(export_name = concat!("__stop___objc_", $name))]
            static STOP: u8 = 0;
        };
    )*};
}

empty_sections! {
    "selectors" "classes" "class_refs" "cats" "protocols" "protocol_refs" "class_aliases"
    "constant_string"
}

// The one definition of the numbers that Rust and assembly share. build.rs includes this file
// and hands each constant to the assembler; the types they describe assert them.

macro_rules! shared_with_assembly {
    ($($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: usize = $value;)*
        #[allow(dead_code, reason = "read by build.rs")]
        const ASSEMBLY_CONSTANTS: &[(&str, usize)] = &[$((stringify!($name), $name)),*];
    };
}

shared_with_assembly! {
    /// A pointer with any of these bits set is a value, not an address.
    TAG_MASK = 7;
    /// The bits of an isa word that hold the class.
    ISA_MASK = 0x0000_ffff_ffff_fff8;
    CLASS_SUPERCLASS = 8;
    CLASS_CACHE = 16;
    SELECTOR_TYPES = 8;
    BLOCK_INVOKE = 16;

    /// Offsets within a saved register frame, and its size.
    FRAME_VECTORS = 0;
    FRAME_STACK = 128;
    FRAME_INTEGERS = 136;
    FRAME_SIZE = 208;

    /// Bits that tell the slow path which entry a send came through.
    ENTRY_STRET = 1;
    ENTRY_SUPER = 2;
    ENTRY_SUPER2 = 4;
    ENTRY_FORWARD = 8;
    ENTRY_HOOKS_ASKED = 16;
    ENTRY_METHOD = 32;
    /// The number of x87 results that the caller pops starts at this bit.
    ENTRY_X87_SHIFT = 6;

    /// A multiple of every page size.
    TRAMPOLINE_TABLE_SIZE = 0x1_0000;
    TRAMPOLINE_SIZE = 16;
}

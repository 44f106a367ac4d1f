// The one definition of the numbers that Rust and assembly share. build.rs includes this file
// and hands each constant to the assembler. The types that they describe assert them.

/// What the shared numbers depend on.
#[derive(Clone, Copy)]
struct Cpu {
    /// Rust's name for it, which is also that of its folder in `asm/`.
    #[allow(dead_code, reason = "read by build.rs")]
    name: &'static str,
    word: u64,
    largest_page: u64,
    /// How many registers of each kind a saved frame holds, and how wide a vector register is.
    integer_registers: u64,
    vector_registers: u64,
    vector_size: u64,
}

/// The integer registers are rdi, rsi, rdx, rcx, r8, r9 and rax.
const X86_64: Cpu = Cpu {
    name: "x86_64",
    word: 8,
    largest_page: 4 << 10,
    integer_registers: 7,
    vector_registers: 8,
    vector_size: 16,
};
/// The integer registers are x0 to x8.
const AARCH64: Cpu =
    Cpu { name: "aarch64", largest_page: 64 << 10, integer_registers: 9, ..X86_64 };
/// The registers are r0 to r3, and s0 to s15. A 64-bit kernel may give its 32-bit programs pages
/// of 16 KiB, as Raspberry Pi 5's does.
const ARM: Cpu = Cpu {
    name: "arm",
    word: 4,
    largest_page: 16 << 10,
    integer_registers: 4,
    vector_registers: 16,
    vector_size: 4,
};

#[allow(dead_code, reason = "read by build.rs")]
const CPUS: [Cpu; 3] = [X86_64, AARCH64, ARM];

const TARGET: Cpu = match () {
    _ if cfg!(target_arch = "aarch64") => AARCH64,
    _ if cfg!(target_arch = "arm") => ARM,
    _ => X86_64,
};

macro_rules! shared_with_assembly {
    (|$cpu:ident| $($(#[$doc:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$doc])* pub const $name: usize = {
            #[allow(unused_variables, reason = "some numbers are the same on every CPU")]
            let $cpu = TARGET;
            let value: u64 = $value;
            value as usize
        };)*

        #[allow(dead_code, reason = "called by build.rs")]
        fn assembly_constants($cpu: Cpu) -> Vec<(&'static str, u64)> {
            vec![$((stringify!($name), $value)),*]
        }
    };
}

shared_with_assembly! { |cpu|
    /// A pointer with any of these bits set is a value, not an address. GNUstep chose them.
    TAG_MASK = if cpu.word == 8 { 7 } else { 1 };
    /// The bits of an isa word that hold the class.
    ISA_MASK = if cpu.word == 8 { 0x0000_ffff_ffff_fff8 } else { 0xffff_fffc };
    CLASS_SUPERCLASS = cpu.word;
    CLASS_CACHE = 2 * cpu.word;
    SELECTOR_TYPES = cpu.word;
    BLOCK_INVOKE = cpu.word + 8;

    /// The shape of a saved register frame: its registers, the offsets of its fields, and its size.
    INTEGER_REGISTERS = cpu.integer_registers;
    VECTOR_REGISTERS = cpu.vector_registers;
    VECTOR_SIZE = cpu.vector_size;
    FRAME_VECTORS = 0;
    FRAME_STACK = cpu.vector_registers * cpu.vector_size;
    FRAME_INTEGERS = cpu.vector_registers * cpu.vector_size + cpu.word;
    FRAME_SIZE = if cpu.word == 8 { 208 } else { 96 };

    /// Bits that tell the slow path which entry a send came through.
    ENTRY_STRET = 1;
    ENTRY_SUPER = 2;
    ENTRY_SUPER2 = 4;
    ENTRY_FORWARD = 8;
    ENTRY_HOOKS_ASKED = 16;
    ENTRY_METHOD = 32;
    /// The number of x87 results that the caller pops starts at this bit.
    ENTRY_X87_SHIFT = 6;

    /// A thread's word for a returned object holds this if none is waiting. No object lies there.
    NOTHING_RETURNED = 8;
    /// In a count word: the bit that says the object is deallocating, and the count's lowest bit.
    DEALLOCATING_BIT = if cpu.word == 8 { 49 } else { 3 };
    COUNT_BIT = if cpu.word == 8 { 51 } else { 5 };

    /// The table is mapped again from the library's file, so it must fill whole pages.
    TRAMPOLINE_TABLE_SIZE = cpu.largest_page;
    TRAMPOLINE_SIZE = 2 * cpu.word;
}

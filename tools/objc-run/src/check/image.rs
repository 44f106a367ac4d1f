//! What one executable or shared library holds of Objective-C, read from its file.

use crate::headers::{Headers, Unreadable};
use object::read::elf::NativeElfFile;
use object::{Object, ObjectSection, ObjectSymbol, ObjectSymbolTable};
use object::{RelocationFlags, RelocationTarget, SectionKind, elf};
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Abi {
    Gcc,
    Gnustep1,
    Gnustep2,
    Apple,
}

impl Abi {
    const ALL: [Self; 4] = [Self::Gcc, Self::Gnustep1, Self::Gnustep2, Self::Apple];

    /// The class that a symbol of this ABI stands for.
    fn class_of(self, symbol: &str) -> Option<&str> {
        symbol.strip_prefix(match self {
            Self::Gcc | Self::Gnustep1 => "__objc_class_name_",
            Self::Gnustep2 => "._OBJC_CLASS_",
            Self::Apple => "OBJC_CLASS_$_",
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Gcc => "GCC",
            Self::Gnustep1 => "GNUstep 1",
            Self::Gnustep2 => "GNUstep 2",
            Self::Apple => "Apple",
        }
    }
}

pub const STACK_BLOCK_CLASS: &str = "_NSConcreteStackBlock";

const APPLE_SECTIONS: [&str; 4] =
    ["objc_classlist", "objc_catlist", "objc_selrefs", "objc_classrefs"];
const APPLE_LITERAL_CLASSES: [&str; 2] =
    ["__CFConstantStringClassReference", "OBJC_CLASS_$_NSConstantString"];

const COPY_RELOCATION: elf::RelocationType = if cfg!(target_arch = "x86_64") {
    elf::R_X86_64_COPY
} else if cfg!(target_arch = "aarch64") {
    elf::R_AARCH64_COPY
} else {
    elf::R_ARM_COPY
};

pub struct Image {
    pub path: PathBuf,
    /// The ABIs of the object files that were linked into it.
    pub abis: BTreeSet<Abi>,
    pub has_start_object: bool,
    /// Without section headers no symbol can be read.
    pub has_sections: bool,
    /// It has the full symbol table, which `strip` removes.
    pub has_symbol_table: bool,
    /// The linker has kept Apple-ABI classes, but dropped the list that names them.
    pub lost_class_list: bool,
    pub has_apple_literals: bool,
    /// The size of its definition of the class of stack blocks, or of its copy of a library's.
    pub block_class_size: Option<u64>,
    /// It has a runtime's code in it, whether it exports that or not.
    pub contains_runtime: bool,
    pub exports: BTreeSet<String>,
    /// The symbols that it cannot do without, and so no weak ones.
    pub imports: BTreeSet<String>,
}

/// The class that a symbol of any ABI stands for.
pub fn class_of(symbol: &str) -> Option<&str> {
    Abi::ALL.iter().find_map(|abi| abi.class_of(symbol))
}

impl Image {
    pub fn read(path: &Path) -> Result<Self, Unreadable> {
        let has_start_object = Headers::read(path)?.has_start_object;
        let data = fs::read(path)?;
        let file = NativeElfFile::parse(data.as_slice())?;
        let (exports, imports) = linkage(&file)?;
        // The start object leaves an empty section of each name in an image of any ABI.
        let has_section = |name: &&str| file.section_by_name(name).is_some_and(|it| it.size() > 0);

        let mut abis = BTreeSet::new();
        if imports.contains("__objc_exec_class") {
            abis = module_abis(&file)?;
        }
        if imports.contains("__objc_load") {
            abis.insert(Abi::Gnustep2);
        }
        // Every Apple-ABI class points to the empty cache.
        let has_apple_classes = imports.contains("_objc_empty_cache");
        let has_apple_literals = APPLE_LITERAL_CLASSES.iter().any(|&it| imports.contains(it));
        if has_apple_classes || has_apple_literals || APPLE_SECTIONS.iter().any(has_section) {
            abis.insert(Abi::Apple);
        }
        let is_runtime_entry = |name: &str| matches!(name, "__objc_exec_class" | "objc_getClass");
        let contains_runtime = (file.symbols().chain(file.dynamic_symbols()))
            .any(|symbol| symbol.is_definition() && symbol.name().is_ok_and(is_runtime_entry));
        Ok(Self {
            path: path.into(),
            abis,
            has_start_object,
            has_sections: file.dynamic_symbol_table().is_some(),
            has_symbol_table: file.symbol_table().is_some(),
            lost_class_list: has_apple_classes && !has_section(&"objc_classlist"),
            has_apple_literals,
            block_class_size: (file.dynamic_symbols())
                .find(|symbol| symbol.is_definition() && symbol.name() == Ok(STACK_BLOCK_CLASS))
                .map(|symbol| symbol.size()),
            contains_runtime,
            exports,
            imports,
        })
    }

    pub fn has_abi(&self, abi: Abi) -> bool {
        self.abis.contains(&abi)
    }

    /// The names of the classes that it exports. Symbols of an ABI for which it has no code do
    /// not count: the companion library has those of Foundation's classes, for language bridges.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.exports.iter().filter_map(|symbol| self.abis.iter().find_map(|it| it.class_of(symbol)))
    }

    pub fn is_foundation(&self) -> bool {
        self.classes().any(|class| class == "NSArray")
    }

    pub fn is(&self, file: &Path) -> bool {
        self.path.canonicalize().is_ok_and(|path| file.canonicalize().is_ok_and(|it| it == path))
    }
}

/// The names of the symbols that a file exports, and of those that it must import.
fn linkage(file: &NativeElfFile) -> object::Result<(BTreeSet<String>, BTreeSet<String>)> {
    let (mut exports, mut imports) = (BTreeSet::new(), BTreeSet::new());
    let Some(table) = file.dynamic_symbol_table() else { return Ok((exports, imports)) };
    // A program defines the data that it copies from a library, but needs the original even so.
    let copy = RelocationFlags::Elf { r_type: COPY_RELOCATION };
    let copied: HashSet<_> = (file.dynamic_relocations().into_iter().flatten())
        .filter(|(_, relocation)| relocation.flags() == copy)
        .map(|(_, relocation)| relocation.target())
        .collect();
    for symbol in table.symbols().filter(|symbol| symbol.is_global()) {
        let name = String::from_utf8_lossy(symbol.name_bytes()?).into_owned();
        if !symbol.is_undefined() && !copied.contains(&RelocationTarget::Symbol(symbol.index())) {
            exports.insert(name);
        } else if !symbol.is_weak() {
            imports.insert(name);
        }
    }
    Ok((exports, imports))
}

/// GCC's ABI and GNUstep's first share their entry point, and differ in the version of the module
/// record that they pass it. No symbol leads to a record, so this looks for its four words: the
/// version, the record's size, and pointers to a name and to a symbol table.
fn module_abis(file: &NativeElfFile) -> object::Result<BTreeSet<Abi>> {
    const WORD: usize = size_of::<usize>();
    let relocated: HashSet<u64> =
        file.dynamic_relocations().into_iter().flatten().map(|(address, _)| address).collect();
    let mut abis = BTreeSet::new();
    for section in file.sections().filter(|section| section.kind() == SectionKind::Data) {
        let padding = section.address().wrapping_neg() as usize % WORD;
        let (words, _) = section.data()?.get(padding..).unwrap_or_default().as_chunks::<WORD>();
        for (index, record) in words.windows(4).enumerate() {
            let word = |field: usize| usize::from_ne_bytes(record[field]);
            let address =
                |field| section.address().wrapping_add((padding + (index + field) * WORD) as u64);
            // Some linkers leave zero in the file where a relocation will write a pointer.
            let is_pointer = |field| word(field) > 0xff || relocated.contains(&address(field));
            let abi = match word(0) {
                8 => Abi::Gcc,
                9 | 10 => Abi::Gnustep1,
                _ => continue,
            };
            if [4 * WORD, 5 * WORD].contains(&word(1)) && is_pointer(2) && is_pointer(3) {
                abis.insert(abi);
            }
        }
    }
    Ok(abis)
}

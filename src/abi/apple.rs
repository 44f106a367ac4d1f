//! Apple's non-fragile ABI, found through the table in link/start.c.

use super::*;
use crate::sys::image::Image;
use crate::sys::text::Text;
use crate::sys::word;
use std::ptr;
use std::sync::atomic::{AtomicI32, AtomicU32, AtomicUsize, Ordering::*};

/// The behaviour of Apple's runtime.
pub(super) static RULES: Rules = Rules {
    process: ProcessRules {
        reads_isa_inline: false,
        needs_cxx_exceptions: true,
        uses_built_in_foundation: true,
        has_arc: true,
    },
    loading: LoadingRules {
        ivars_can_move: true,
        load_waits_for_superclasses: false,
        category_load_follows_class: false,
        first_early_category_wins: false,
        loads_duplicate_classes: true,
        warns_of_duplicates: true,
        defers_nested_loads: true,
        loads_in_pool: true,
    },
    class: ClassRules {
        count_place: CountPlace::Isa,
        honours_fast_path_markers: true,
        has_typed_selectors: false,
        always_asks_resolvers: true,
        resolves_class_methods_as_instance: true,
        responding_initializes: false,
        class_method_query_initializes: true,
        sends_forward_message: false,
        setter_copies_with_zone: true,
        constructors_report_failure: true,
        passes_ivar_addresses: false,
        weak_store_of_dying_is_fatal: true,
        reports_stray_weak_variables: true,
        sends_counting_to_classes: true,
        set_class_initializes: true,
        root_may_run_structors: false,
        exceptions_retain: true,
        unboxes_exceptions: false,
        missing_types_are_empty: true,
        warns_of_misused_pairs: true,
        versions_metaclasses: true,
    },
    dialect: DialectRules {
        class_name_of_nil: Some(c"nil"),
        protocol_name_of_nil: Some(c"nil"),
        class_list_returns_total: true,
        conformance_is_inherited: false,
        copy_takes_total_size: false,
        copied_types_keep_offsets: false,
        missing_type_is_null: true,
        descriptions_are_typed: false,
        descriptions_search_adopted: true,
        retain_copies_stack_blocks: false,
        selector_equality_heeds_types: false,
        unhandled_send_returns_zero: false,
        forwarding_hooks_have_defaults: false,
        unknown_class_is_fatal: true,
        size_of_void: 0,
    },
};

/// Version 1 of the start object's table. Users' binaries hold it: it can never change.
#[repr(C)]
pub struct Table {
    version: u32,
    registered: AtomicU32,
    own_address: AtomicUsize,
    image_info: Section<u8>,
    selector_references: Section<AtomicUsize>,
    classes: Section<Option<&'static Class>>,
    categories: Section<Option<&'static Category>>,
    protocols: Section<Option<&'static Protocol>>,
    protocol_references: Section<AtomicUsize>,
    class_references: Section<AtomicUsize>,
}

#[repr(C)]
struct Class {
    words: ClassWords,
    data: &'static ClassData,
}

#[repr(C)]
struct ClassData {
    flags: u32,
    start: u32,
    size: u32,
    strong_layout: Option<Text>,
    name: Option<Text>,
    methods: Option<&'static List<[usize; 3]>>,
    protocols: Option<&'static ProtocolList>,
    ivars: Option<&'static List<Ivar>>,
    weak_layout: Option<Text>,
    properties: Option<&'static List<Property>>,
}

const ROOT: u32 = 2;
const COMPILED_WITH_ARC: u32 = 0x80;

#[repr(C)]
struct List<T> {
    entry_size: u32,
    count: u32,
    entries: [T; 0],
}

#[repr(C)]
struct ProtocolList(usize);

#[repr(C)]
struct Ivar {
    offset: Option<&'static AtomicI32>,
    name: Option<Text>,
    types: Text,
    log_alignment: u32,
    size: u32,
}

#[repr(C)]
struct Property(Text, Text);

#[repr(C)]
struct Description(Text, Option<Text>, usize);

#[repr(C)]
struct Category {
    name: Text,
    class: Option<&'static ClassWords>,
    methods: [Option<&'static List<[usize; 3]>>; 2],
    protocols: Option<&'static ProtocolList>,
    properties: [Option<&'static List<Property>>; 2],
}

#[repr(C)]
struct Protocol {
    words: ProtocolWords,
    adopted: Option<&'static ProtocolList>,
    methods: [Option<&'static List<Description>>; 4],
    properties: Option<&'static List<Property>>,
    size_and_flags: [u32; 2],
    extended_types: *const Text,
    unused: usize,
    class_properties: Option<&'static List<Property>>,
}

impl<T> List<T> {
    fn entries(list: Option<&'static Self>) -> &'static [T] {
        let Some(list) = list else { return &[] };
        if list.entry_size as usize != size_of::<T>() {
            fatal!("an Apple-ABI list has entries of an unknown kind ({:#x})", list.entry_size);
        }
        // SAFETY: the compiler puts `count` entries behind the header.
        unsafe { trailing(list, list.count as usize) }
    }
}

fn members(
    methods: Option<&'static List<[usize; 3]>>,
    protocols: Option<&'static ProtocolList>,
    properties: Option<&'static List<Property>>,
) -> Members {
    let methods = List::entries(methods);
    Members {
        methods: Methods::Named(methods.as_ptr().expose_provenance(), methods.len()),
        protocols: Lazy::new(protocols),
        properties: Lazy::new(properties),
    }
}

impl Source<Vec<PropertySpec>> for List<Property> {
    fn read(&'static self) -> Vec<PropertySpec> {
        let entries = List::entries(Some(self)).iter();
        entries.map(|&Property(name, attributes)| PropertySpec { name, attributes }).collect()
    }
}

impl Source<Vec<RawProtocol>> for ProtocolList {
    fn read(&'static self) -> Vec<RawProtocol> {
        // SAFETY: that many pointers follow the count.
        let protocols: &[&Protocol] = unsafe { trailing(self, self.0) };
        protocols.iter().map(|protocol| protocol.raw()).collect()
    }
}

impl Protocol {
    fn raw(&'static self) -> RawProtocol {
        let (adopted, members) = (Lazy::new(self.adopted), Lazy::new(Some(self)));
        RawProtocol { words: &self.words, adopted, members }
    }
}

impl Source<ProtocolSpec> for Protocol {
    fn read(&'static self) -> ProtocolSpec {
        let mut spec = ProtocolSpec::default();
        let mut index = 0;
        for (list, methods) in self.methods.into_iter().zip(&mut spec.methods) {
            for &Description(name, types, _) in List::entries(list) {
                let has_extended = !self.extended_types.is_null();
                // SAFETY: the array has an entry for each method of the four lists, in order.
                let extended_types =
                    has_extended.then(|| unsafe { *self.extended_types.add(index) });
                let selector = SelectorSpec::Named(name);
                methods.push(DescriptionSpec { selector, types, extended_types });
                index += 1;
            }
        }
        spec.properties[member_kind(true, true)] = Lazy::new(self.properties).read();
        spec.properties[member_kind(true, false)] = Lazy::new(self.class_properties).read();
        spec
    }
}

/// The offsets that a layout string marks. Each byte gives a count of words to skip, then to mark.
/// It counts from the first whole word of the class's own ivars, which start at `first_ivar`.
pub fn layout_offsets(layout: Option<Text>, first_ivar: usize) -> impl Iterator<Item = usize> {
    let mut end = first_ivar.div_ceil(word::BYTES);
    layout.into_iter().flat_map(Text::scan).flat_map(move |byte| {
        let start = end + usize::from(byte >> 4);
        end = start + usize::from(byte & 15);
        (start..end).map(|index| index * word::BYTES)
    })
}

impl Source<Vec<IvarSpec>> for ClassData {
    fn read(&'static self) -> Vec<IvarSpec> {
        // An unnamed bit-field has no offset.
        let ivars = List::entries(self.ivars).iter();
        let ivars = ivars.filter_map(|ivar| Some((ivar, ivar.offset?, ivar.name?)));
        // Sliding moves all offsets alike, and the first ivar is where the class starts.
        let first = ivars.clone().next().map_or(0, |(_, offset, _)| offset.load(Relaxed) as usize);
        let [strong, weak] = [self.strong_layout, self.weak_layout]
            .map(|layout| layout_offsets(layout, first).collect::<Vec<_>>());
        let spec = |(ivar, offset, name): (&Ivar, &'static AtomicI32, Text)| {
            let is_in =
                |offsets: &[usize]| offsets.binary_search(&(offset.load(Relaxed) as usize)).is_ok();
            let ownership = match () {
                _ if is_in(&strong) => Ownership::Strong,
                _ if is_in(&weak) => Ownership::Weak,
                _ if self.flags & COMPILED_WITH_ARC != 0 => Ownership::Unretained,
                _ => Ownership::Unknown,
            };
            let (size, alignment) = (ivar.size as usize, 1 << ivar.log_alignment.min(16));
            IvarSpec {
                name,
                types: ivar.types,
                offset,
                offset_copy: None,
                size,
                alignment,
                ownership,
            }
        };
        ivars.map(spec).collect()
    }
}

fn data(class: RawClass) -> &'static ClassData {
    // SAFETY: only this ABI's classes are given to this file's functions.
    unsafe { class.view::<Class>() }.data
}

#[inline]
pub(super) fn class_name(class: RawClass) -> Option<Text> {
    data(class).name
}

pub(super) fn describe(class: RawClass) -> ClassSpec {
    let data = data(class);
    ClassSpec {
        version: 0,
        extent: Extent::Sliding { start: data.start as usize, size: data.size as usize },
        ivars: Lazy::new(data.ivars.and(Some(data))),
        ivar_layouts: [data.strong_layout, data.weak_layout],
        members: members(data.methods, data.protocols, data.properties),
    }
}

impl Class {
    fn read(&'static self) -> (RawClass, Superclass) {
        // SAFETY: word 8 is null or a class that the linker bound.
        let superclass =
            unsafe { (self.words.superclass.load(Relaxed) as *const ClassWords).as_ref() };
        let lacking =
            if self.data.flags & ROOT != 0 { Superclass::Root } else { Superclass::Missing };
        // SAFETY: the class comes from an Apple-ABI class list.
        (
            unsafe { RawClass::new(&self.words, Abi::APPLE) },
            superclass.map_or(lacking, Superclass::At),
        )
    }
}

impl Category {
    fn read(&'static self) -> CategorySpec {
        CategorySpec {
            name: self.name,
            class: self.class.map_or(Superclass::Missing, Superclass::At),
            instance: members(self.methods[0], self.protocols, self.properties[0]),
            meta: members(self.methods[1], None, self.properties[1]),
            address: ptr::from_ref(self).addr(),
        }
    }
}

impl Table {
    /// The table of an image that has the start object and has been relocated.
    pub fn of(image: Image) -> Option<&'static Self> {
        let note = image.note(c"libobjc", 1)?;
        let offset = i32::from_ne_bytes(*note.first_chunk()?);
        let address = note.as_ptr().expose_provenance().wrapping_add_signed(offset as isize);
        // SAFETY: the note leads to the table, whose first three fields every version shares.
        // No reference is made until the loader has written it.
        unsafe {
            let table = address as *const Self;
            ((*table).own_address.load(Acquire) == address).then(|| &*table)
        }
    }

    pub fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// Whether any of the image's code was compiled for Apple's ABI.
    pub fn has_content(&self) -> bool {
        if self.version != 1 {
            fatal!(
                "an image's start object has version {}: a newer libobjc-rs linked it",
                self.version
            );
        }
        let has_content = !self.image_info.entries().is_empty();
        if !has_content && !self.selector_references.entries().is_empty() {
            fatal!(
                "--gc-sections discarded an image's classes: include <objc/objc.h> in each of its \
                 source files, or link it with -z nostart-stop-gc"
            );
        }
        has_content
    }

    pub fn abi(&self) -> Abi {
        Abi::APPLE
    }

    pub fn is_registered(&self) -> bool {
        self.registered.load(Relaxed) != 0
    }

    /// What the image defines, the first time that it is asked.
    pub fn read(&self) -> Option<Unit> {
        if !self.has_content() || self.registered.swap(1, Relaxed) != 0 {
            return None;
        }
        let references = self.protocol_references.entries().iter().filter_map(|word| {
            // SAFETY: the word is padding, or points to one of the image's protocols.
            Some((word, unsafe { (word.load(Relaxed) as *const Protocol).as_ref() }?.raw()))
        });
        Some(Unit {
            selector_references: self.selector_references.entries(),
            classes: self.classes.entries().iter().flatten().map(|class| class.read()).collect(),
            class_references: self.class_references.entries(),
            categories: self.categories.entries().iter().flatten().map(|it| it.read()).collect(),
            protocols: self.protocols.entries().iter().flatten().map(|it| it.raw()).collect(),
            protocol_references: references.collect(),
            ..Unit::new(Abi::APPLE)
        })
    }
}

//! GNUstep's second ABI. Any section may hold all-zero filler records.

use super::gcc::{ProtocolLayout, ProtocolList};
use super::*;
use crate::sys::text::Text;
use std::ptr;
use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// The behaviour of libobjc2, for both of GNUstep's ABIs.
pub(super) static RULES: Rules = Rules {
    process: ProcessRules {
        reads_isa_inline: false,
        needs_cxx_exceptions: true,
        uses_built_in_foundation: false,
        has_arc: true,
    },
    loading: LoadingRules {
        ivars_can_move: true,
        load_waits_for_superclasses: false,
        category_load_follows_class: false,
        first_early_category_wins: false,
        loads_duplicate_classes: true,
        warns_of_duplicates: true,
        defers_nested_loads: false,
        loads_in_pool: false,
    },
    class: ClassRules {
        count_place: CountPlace::Header,
        honours_fast_path_markers: true,
        has_typed_selectors: true,
        always_asks_resolvers: false,
        resolves_class_methods_as_instance: false,
        responding_initializes: false,
        class_method_query_initializes: true,
        sends_forward_message: false,
        setter_copies_with_zone: false,
        constructors_report_failure: false,
        passes_ivar_addresses: true,
        weak_store_of_dying_is_fatal: false,
        reports_stray_weak_variables: false,
        sends_counting_to_classes: false,
        set_class_initializes: false,
        root_may_run_structors: false,
        exceptions_retain: false,
        unboxes_exceptions: true,
        missing_types_are_empty: false,
        warns_of_misused_pairs: true,
        versions_metaclasses: false,
    },
    dialect: DialectRules {
        class_name_of_nil: None,
        protocol_name_of_nil: None,
        class_list_returns_total: false,
        conformance_is_inherited: true,
        copy_takes_total_size: true,
        copied_types_keep_offsets: false,
        missing_type_is_null: true,
        descriptions_are_typed: true,
        descriptions_search_adopted: true,
        retain_copies_stack_blocks: true,
        selector_equality_heeds_types: true,
        unhandled_send_returns_zero: true,
        forwarding_hooks_have_defaults: true,
        unknown_class_is_fatal: false,
        size_of_void: 0,
    },
};

#[repr(C)]
pub struct Image {
    version: AtomicU64,
    selectors: Section<SelectorRecord>,
    classes: Section<Option<&'static ClassWords>>,
    class_references: Section<usize>,
    categories: Section<Category>,
    protocols: Section<[AtomicUsize; 11]>,
    protocol_references: Section<AtomicUsize>,
    aliases: Section<Alias>,
}

const ALREADY_READ: u64 = u64::MAX;

#[repr(C)]
struct Body {
    size: isize,
    ivars: Option<&'static IvarList>,
    methods: Option<&'static MethodList>,
}

#[repr(C)]
struct Class {
    start: GnuClass<Body>,
    unused: [usize; 3],
    protocols: Option<&'static ProtocolList<Protocol>>,
    more_unused: [usize; 2],
    properties: Option<&'static PropertyList>,
}

#[repr(C)]
struct IvarList {
    count: i32,
    stride: usize,
}

#[repr(C)]
struct Ivar {
    name: Text,
    types: Text,
    offset: &'static AtomicI32,
    size: u32,
    flags: u32,
}

#[repr(C)]
struct MethodList {
    next: usize,
    count: i32,
    stride: usize,
}

#[repr(C)]
struct PropertyList {
    count: i32,
    stride: i32,
    next: usize,
}

#[repr(C)]
struct Property(Text, Text, [usize; 3]);

#[repr(C)]
struct Category {
    name: Option<Text>,
    class: Option<Text>,
    methods: [Option<&'static MethodList>; 2],
    protocols: Option<&'static ProtocolList<Protocol>>,
    properties: [Option<&'static PropertyList>; 2],
}

#[repr(C)]
struct DescriptionList {
    count: i32,
    stride: i32,
}

#[repr(C)]
struct Description(&'static SelectorRecord, Option<Text>);

#[repr(C)]
struct Protocol {
    words: ProtocolWords,
    adopted: Option<&'static ProtocolList<Protocol>>,
    methods: [Option<&'static DescriptionList>; 4],
    /// Required, optional, required of the class, optional of the class.
    properties: [Option<&'static PropertyList>; 4],
}

#[repr(C)]
struct Alias(Option<Text>, Option<&'static Option<&'static ClassWords>>);

/// The entries that follow a list's header.
fn entries<Header, T>(header: &'static Header, count: i32, stride: usize) -> &'static [T] {
    if count != 0 && stride != size_of::<T>() {
        fatal!("a GNUstep-ABI list has entries of an unknown size ({stride})");
    }
    // SAFETY: callers pass a header's own count, and name the type of its entries.
    unsafe { trailing(header, count as usize) }
}

impl Source<Vec<IvarSpec>> for IvarList {
    fn read(&'static self) -> Vec<IvarSpec> {
        use Ownership::*;
        let spec = |ivar: &Ivar| IvarSpec {
            name: ivar.name,
            types: ivar.types,
            offset: ivar.offset,
            offset_copy: None,
            size: ivar.size as usize,
            alignment: 1 << (ivar.flags >> 3 & 63).min(16),
            ownership: [Unknown, Strong, Weak, Unretained][ivar.flags as usize & 3],
        };
        entries(self, self.count, self.stride).iter().map(spec).collect()
    }
}

impl Source<Vec<PropertySpec>> for PropertyList {
    fn read(&'static self) -> Vec<PropertySpec> {
        let entries = entries(self, self.count, self.stride as usize).iter();
        entries.map(|&Property(name, attributes, _)| PropertySpec { name, attributes }).collect()
    }
}

impl Source<Vec<DescriptionSpec>> for DescriptionList {
    fn read(&'static self) -> Vec<DescriptionSpec> {
        let spec = |&Description(record, extended_types)| DescriptionSpec {
            selector: SelectorSpec::Record(record),
            types: record.types,
            extended_types,
        };
        entries(self, self.count, self.stride as usize).iter().map(spec).collect()
    }
}

impl Source<ProtocolSpec> for Protocol {
    fn read(&'static self) -> ProtocolSpec {
        ProtocolSpec {
            methods: self.methods.map(|list| Lazy::new(list).read()),
            properties: [0, 2, 1, 3].map(|index| Lazy::new(self.properties[index]).read()),
        }
    }
}

impl ProtocolLayout for Protocol {
    fn raw(&'static self) -> RawProtocol {
        let (adopted, members) = (Lazy::new(self.adopted), Lazy::new(Some(self)));
        RawProtocol { words: &self.words, adopted, members }
    }
}

fn members(
    methods: Option<&'static MethodList>,
    protocols: Option<&'static ProtocolList<Protocol>>,
    properties: Option<&'static PropertyList>,
) -> Members {
    let methods = methods.map_or(Methods::None, |list| {
        let entries: &[[AtomicUsize; 3]] = entries(list, list.count, list.stride);
        Methods::Selected(entries.as_ptr().expose_provenance(), entries.len())
    });
    Members { methods, protocols: Lazy::new(protocols), properties: Lazy::new(properties) }
}

pub(super) fn describe(class: RawClass) -> ClassSpec {
    // SAFETY: the caller has matched on the ABI.
    let class = unsafe { class.view::<Class>() };
    let body = &class.start.body;
    ClassSpec {
        version: class.start.spare.load(Relaxed) as i32,
        extent: Extent::Relative { added: body.size.unsigned_abs(), sizes_are_exact: true },
        ivars: Lazy::new(body.ivars),
        ivar_layouts: [None; 2],
        members: members(body.methods, class.protocols, class.properties),
    }
}

impl Category {
    fn read(&'static self) -> Option<CategorySpec> {
        Some(CategorySpec {
            name: self.name?,
            class: Superclass::Named(self.class?),
            instance: members(self.methods[0], self.protocols, self.properties[0]),
            meta: members(self.methods[1], None, self.properties[1]),
            address: ptr::from_ref(self).addr(),
        })
    }
}

impl Image {
    pub fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// What the image defines, the first time that it is asked.
    pub fn read(&self) -> Option<Unit> {
        match self.version.swap(ALREADY_READ, Relaxed) {
            0 => {}
            ALREADY_READ => return None,
            other => fatal!("an image has version {other}, which this runtime does not know"),
        }
        let classes = self.classes.entries().iter().flatten();
        let classes = classes.map(|words| {
            // SAFETY: the class comes from this ABI's list, and word 8 is null or a class.
            unsafe {
                let superclass = (words.superclass.load(Relaxed) as *const ClassWords).as_ref();
                let class = RawClass::new(words, Abi::GNUSTEP_2).vacate();
                (class, superclass.map_or(Superclass::Root, Superclass::At))
            }
        });
        // SAFETY: callers pass null, or the address of a record of the protocol section.
        let protocol = |address: usize| unsafe { (address as *const Protocol).as_ref() };
        let protocols = self.protocols.entries().iter().filter(|words| words[1].load(Relaxed) != 0);
        let protocols = protocols.filter_map(|words| protocol(words.as_ptr().expose_provenance()));
        let references = self.protocol_references.entries().iter();
        let references =
            references.filter_map(|word| Some((word, protocol(word.load(Relaxed))?.raw())));
        let aliases = self.aliases.entries().iter();
        Some(Unit {
            selectors: self.selectors.entries(),
            classes: classes.collect(),
            aliases: aliases.filter_map(|alias| Some((alias.0?, (*alias.1?)?))).collect(),
            categories: self.categories.entries().iter().filter_map(Category::read).collect(),
            protocols: protocols.map(Protocol::raw).collect(),
            protocol_references: references.collect(),
            ..Unit::new(Abi::GNUSTEP_2)
        })
    }
}

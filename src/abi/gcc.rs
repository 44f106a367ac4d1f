//! GCC's ABI, and GNUstep's first one, which extends it. Each source file is a module.

use super::*;
use crate::encoding::parse::Parser;
use crate::sys::text::Text;
use std::ptr;
use std::sync::atomic::{AtomicI32, AtomicUsize, Ordering::Relaxed};

/// The behaviour of GCC's runtime.
pub(super) static RULES: Rules = Rules {
    process: ProcessRules {
        reads_isa_inline: true,
        needs_cxx_exceptions: false,
        uses_built_in_foundation: false,
        has_arc: false,
    },
    loading: LoadingRules {
        ivars_can_move: false,
        load_waits_for_superclasses: true,
        category_load_follows_class: true,
        first_early_category_wins: true,
        loads_duplicate_classes: false,
        warns_of_duplicates: false,
        defers_nested_loads: false,
        loads_in_pool: false,
    },
    class: ClassRules {
        count_place: CountPlace::OwnMethods,
        honours_fast_path_markers: false,
        has_typed_selectors: true,
        always_asks_resolvers: false,
        resolves_class_methods_as_instance: false,
        responding_initializes: true,
        class_method_query_initializes: false,
        sends_forward_message: true,
        setter_copies_with_zone: true,
        constructors_report_failure: false,
        passes_ivar_addresses: false,
        weak_store_of_dying_is_fatal: false,
        reports_stray_weak_variables: false,
        sends_counting_to_classes: false,
        set_class_initializes: false,
        root_may_run_structors: true,
        exceptions_retain: false,
        unboxes_exceptions: false,
        missing_types_are_empty: false,
        warns_of_misused_pairs: false,
        versions_metaclasses: false,
    },
    dialect: DialectRules {
        class_name_of_nil: Some(c"Nil"),
        protocol_name_of_nil: None,
        class_list_returns_total: false,
        conformance_is_inherited: false,
        copy_takes_total_size: false,
        copied_types_keep_offsets: true,
        missing_type_is_null: false,
        descriptions_are_typed: true,
        descriptions_search_adopted: false,
        retain_copies_stack_blocks: false,
        selector_equality_heeds_types: false,
        unhandled_send_returns_zero: false,
        forwarding_hooks_have_defaults: false,
        unknown_class_is_fatal: true,
        size_of_void: 1,
    },
};

#[repr(C)]
pub struct Module {
    version: usize,
    size: usize,
    file: usize,
    symbols: *const Symbols,
}

/// Pointers follow: classes, categories, then the statics.
#[repr(C)]
struct Symbols {
    selector_count: usize,
    selectors: *const SelectorRecord,
    class_count: u16,
    category_count: u16,
}

#[repr(C)]
struct Body {
    size: isize,
    ivars: Option<&'static IvarList>,
    methods: Option<&'static MethodList>,
}

#[repr(C)]
struct Class<P: 'static> {
    start: GnuClass<Body>,
    sibling: usize,
    protocols: Option<&'static ProtocolList<P>>,
    gc_type: usize,
}

#[repr(C)]
struct ClangClass {
    class: Class<ClangProtocol>,
    abi_version: usize,
    offsets: *const &'static AtomicI32,
    properties: Option<&'static PropertyList>,
    strong_ivars: Bitmap,
    weak_ivars: Bitmap,
}

const COMPILED_BY_CLANG: usize = 0x10;

/// Holds its bits above a set low bit, or else points to a count and 32-bit words.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Bitmap(usize);

#[repr(C)]
struct MethodList {
    next: usize,
    count: i32,
}

/// The empty array aligns the entries that follow.
#[repr(C)]
struct IvarList(i32, [usize; 0]);

#[repr(C)]
struct Ivar {
    name: Option<Text>,
    types: Text,
    offset: AtomicI32,
}

#[repr(C)]
struct PropertyList {
    count: i32,
    next: usize,
}

#[repr(C)]
struct Property {
    name: *const u8,
    rest: [usize; 5],
}

#[repr(C)]
struct Category<P: 'static> {
    name: Text,
    class: Text,
    methods: [Option<&'static MethodList>; 2],
    protocols: Option<&'static ProtocolList<P>>,
}

/// `P` is the layout of the protocols.
#[repr(C)]
pub(super) struct ProtocolList<P> {
    next: usize,
    count: usize,
    entries: [*const P; 0],
}

#[repr(C)]
struct DescriptionList(i32, [usize; 0]);

#[repr(C)]
struct Description(Text, Option<Text>);

#[repr(C)]
struct Protocol<P: 'static> {
    words: ProtocolWords,
    adopted: Option<&'static ProtocolList<P>>,
    methods: [Option<&'static DescriptionList>; 2],
}

#[repr(transparent)]
struct GccProtocol(Protocol<Self>);

/// Carries the same tag as gcc's, so only its module tells them apart.
#[repr(C)]
struct ClangProtocol {
    protocol: Protocol<Self>,
    optional_methods: [Option<&'static DescriptionList>; 2],
    properties: [Option<&'static PropertyList>; 2],
}

pub(super) trait ProtocolLayout: Sized + 'static {
    fn raw(&'static self) -> RawProtocol;
}

impl ProtocolLayout for GccProtocol {
    fn raw(&'static self) -> RawProtocol {
        let (adopted, members) = (Lazy::new(self.0.adopted), Lazy::new(Some(&self.0)));
        RawProtocol { words: &self.0.words, adopted, members }
    }
}

impl ProtocolLayout for ClangProtocol {
    fn raw(&'static self) -> RawProtocol {
        let (adopted, members) = (Lazy::new(self.protocol.adopted), Lazy::new(Some(self)));
        RawProtocol { words: &self.protocol.words, adopted, members }
    }
}

impl<P: ProtocolLayout> Source<Vec<RawProtocol>> for ProtocolList<P> {
    fn read(&'static self) -> Vec<RawProtocol> {
        // SAFETY: that many pointers follow the count.
        let protocols: &[Option<&P>] = unsafe { trailing(self, self.count) };
        protocols.iter().flatten().map(|protocol| protocol.raw()).collect()
    }
}

impl Source<Vec<DescriptionSpec>> for DescriptionList {
    fn read(&'static self) -> Vec<DescriptionSpec> {
        // SAFETY: that many entries follow the count.
        let entries: &[Description] = unsafe { trailing(self, self.0 as usize) };
        let spec = |&Description(name, types)| DescriptionSpec {
            selector: SelectorSpec::Named(name),
            types,
            extended_types: None,
        };
        entries.iter().map(spec).collect()
    }
}

impl<P> Source<ProtocolSpec> for Protocol<P> {
    fn read(&'static self) -> ProtocolSpec {
        let [instance, class] = self.methods.map(|list| Lazy::new(list).read());
        ProtocolSpec { methods: [instance, class, Vec::new(), Vec::new()], ..Default::default() }
    }
}

impl Source<ProtocolSpec> for ClangProtocol {
    fn read(&'static self) -> ProtocolSpec {
        let mut spec = self.protocol.read();
        for (index, which) in [true, false].into_iter().enumerate() {
            spec.methods[member_kind(false, which)] =
                Lazy::new(self.optional_methods[index]).read();
            spec.properties[member_kind(which, true)] = Lazy::new(self.properties[index]).read();
        }
        spec
    }
}

impl Source<Vec<PropertySpec>> for PropertyList {
    fn read(&'static self) -> Vec<PropertySpec> {
        // SAFETY: that many entries follow the header.
        let entries: &[Property] = unsafe { trailing(self, self.count as usize) };
        let spec = |&Property { name, .. }| {
            // SAFETY: for GNUstep the name is a NUL, one byte, the attributes and the name proper,
            // each ended. For GCC's runtime, which has no properties, it is a plain name.
            unsafe {
                let attributes = Text::from_ptr((*name == 0).then(|| name.add(2))?.cast())?;
                let name = Text::from_ptr(attributes.as_ptr().add(attributes.bytes().len() + 1))?;
                Some(PropertySpec { name, attributes })
            }
        };
        entries.iter().filter_map(spec).collect()
    }
}

impl Bitmap {
    fn has(self, index: usize) -> bool {
        if self.0 & 1 == 1 || self.0 == 0 {
            return index < usize::BITS as usize - 1 && self.0 >> (index + 1) & 1 == 1;
        }
        let words = self.0 as *const u32;
        // SAFETY: the first word counts those that follow.
        unsafe {
            index / 32 < *words as usize && *words.add(1 + index / 32) >> (index % 32) & 1 == 1
        }
    }
}

impl Source<Vec<IvarSpec>> for IvarList {
    fn read(&'static self) -> Vec<IvarSpec> {
        // SAFETY: that many entries follow the count.
        let ivars: &[Ivar] = unsafe { trailing(self, self.0 as usize) };
        let spec = |ivar: &'static Ivar| {
            let layout = Parser::new(ivar.types.scan()).one().and_then(|kind| kind.layout());
            IvarSpec {
                name: ivar.name.unwrap_or(Text::new(c"")),
                types: ivar.types,
                offset: &ivar.offset,
                offset_copy: None,
                size: layout.map_or(usize::MAX, |layout| layout.size),
                alignment: layout.map_or(1, |layout| layout.alignment),
                ownership: Ownership::Unknown,
            }
        };
        ivars.iter().map(spec).collect()
    }
}

impl Source<Vec<IvarSpec>> for ClangClass {
    fn read(&'static self) -> Vec<IvarSpec> {
        let mut ivars = Lazy::new(self.class.start.body.ivars).read();
        for (index, ivar) in ivars.iter_mut().enumerate() {
            // SAFETY: the array has a pointer for each ivar.
            ivar.offset_copy = Some(unsafe { *self.offsets.add(index) });
            if self.strong_ivars.has(index) {
                ivar.ownership = Ownership::Strong;
            } else if self.weak_ivars.has(index) {
                ivar.ownership = Ownership::Weak;
            }
        }
        ivars
    }
}

fn members<P: ProtocolLayout>(
    methods: Option<&'static MethodList>,
    protocols: Option<&'static ProtocolList<P>>,
) -> Members {
    let methods = methods.map_or(Methods::None, |list| {
        let entries = ptr::from_ref(list).expose_provenance() + size_of::<MethodList>();
        Methods::Named(entries, list.count as usize)
    });
    Members { methods, protocols: Lazy::new(protocols), ..Members::default() }
}

impl<P: ProtocolLayout> Class<P> {
    #[inline]
    fn describe(&'static self) -> ClassSpec {
        let body = &self.start.body;
        ClassSpec {
            version: self.start.spare.load(Relaxed) as i32,
            extent: Extent::Fixed { size: body.size.unsigned_abs() },
            ivars: Lazy::new(body.ivars),
            ivar_layouts: [None; 2],
            members: members(body.methods, self.protocols),
        }
    }
}

#[inline]
pub(super) fn describe(raw: RawClass) -> ClassSpec {
    // SAFETY: every class of these ABIs starts so.
    let class = unsafe { raw.view::<Class<GccProtocol>>() };
    if class.start.info.load(Relaxed) & COMPILED_BY_CLANG == 0 {
        return class.describe();
    }
    // SAFETY: the flag says so.
    let clang = unsafe { raw.view::<ClangClass>() };
    let mut spec = clang.class.describe();
    spec.members.properties = Lazy::new(clang.properties);
    let body = &class.start.body;
    if raw.abi() == Abi::GNUSTEP_1 && body.size <= 0 {
        spec.extent = Extent::Relative { added: body.size.unsigned_abs(), sizes_are_exact: false };
        spec.ivars = Lazy::new(body.ivars.and(Some(clang)));
    }
    spec
}

impl<P: ProtocolLayout> Category<P> {
    /// clang announces a module's protocols in a category of a class that nothing defines.
    fn holds_protocols(&self) -> bool {
        self.class.is(c"__ObjC_Protocol_Holder_Ugly_Hack")
    }

    fn add_to(&'static self, unit: &mut Unit) {
        if self.holds_protocols() {
            return unit.protocols.extend(Lazy::new(self.protocols).read());
        }
        unit.categories.push(CategorySpec {
            name: self.name,
            class: Superclass::Named(self.class),
            instance: members(self.methods[0], self.protocols),
            meta: members::<P>(self.methods[1], None),
            address: ptr::from_ref(self).addr(),
        });
    }
}

/// The entries before the first whose first word is null.
///
/// # Safety
/// `first` is null, or starts such an array.
unsafe fn until_null<T>(first: *const T) -> &'static [T] {
    if first.is_null() {
        return &[];
    }
    // SAFETY: the caller's promise.
    unsafe {
        let count = (0..).take_while(|&index| *first.add(index).cast::<usize>() != 0).count();
        std::slice::from_raw_parts(first, count)
    }
}

impl Module {
    pub fn address(&self) -> usize {
        ptr::from_ref(self).addr()
    }

    /// # Safety
    /// The module is a compiler's, and is read only once.
    pub unsafe fn read(&self) -> Unit {
        let mut unit = Unit::new(match self.version {
            8 => Abi::GCC,
            9 | 10 => Abi::GNUSTEP_1,
            other => fatal!("a module has version {other}, which this runtime does not know"),
        });
        unit.omits_adopted_protocols = true;
        unit.misnames_string_class = unit.abi == Abi::GNUSTEP_1;
        unit.has_unset_ivar_offsets = self.version == 10;
        // SAFETY: the caller's promise covers the symbol table and all that it leads to, in the
        // layouts above.
        unsafe {
            let symbols = &*self.symbols;
            let class_count = usize::from(symbols.class_count);
            let count = class_count + usize::from(symbols.category_count);
            let definitions: &[usize] = trailing(symbols, count + 1);
            unit.selectors = until_null(symbols.selectors);

            unit.classes = Vec::with_capacity(class_count);
            for &class in &definitions[..class_count] {
                let class = RawClass::new(&*(class as *const ClassWords), unit.abi).vacate();
                // The loader skips a class that it has seen, whose word may be a name no longer.
                let superclass = Text::from_ptr(class.words().superclass.load(Relaxed) as _);
                unit.classes.push((class, superclass.map_or(Superclass::Root, Superclass::Named)));
            }

            let categories = &definitions[class_count..count];
            let as_clang = |category: usize| &*(category as *const Category<ClangProtocol>);
            unit.categories = Vec::with_capacity(categories.len());
            let by_clang = categories.iter().any(|&category| as_clang(category).holds_protocols());
            for &category in categories {
                if by_clang {
                    as_clang(category).add_to(&mut unit);
                } else {
                    (*(category as *const Category<GccProtocol>)).add_to(&mut unit);
                }
            }

            for &group in until_null(definitions[count] as *const *const Text) {
                if (*group).is(c"Protocol") {
                    let protocols = until_null(group.add(1).cast::<&GccProtocol>());
                    unit.protocols.extend(protocols.iter().map(|protocol| protocol.raw()));
                } else {
                    unit.statics.push((*group, until_null(group.add(1).cast::<&AtomicUsize>())));
                }
            }
        }
        unit
    }
}

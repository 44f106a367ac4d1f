//! What the code of one family of ABIs expects of its runtime.
//!
//! GCC's runtime, GNUstep's and Apple's disagree in many small ways. Each family has one `Rules`
//! value, beside its reader, and the rest of the runtime reads a field of it. The type cannot be
//! compared, so no code can ask which family it has. docs/compatibility.md shows the same tables.

use std::ffi::CStr;

pub struct Rules {
    pub process: ProcessRules,
    pub loading: LoadingRules,
    pub class: ClassRules,
    pub dialect: DialectRules,
}

/// What the whole process must do once any of the family's code is loaded.
pub struct ProcessRules {
    /// Compiled code reads an object's isa itself, so no new object may keep a count there.
    pub reads_isa_inline: bool,
    /// Some handlers see an object only if it is thrown as a C++ exception.
    pub needs_cxx_exceptions: bool,
    /// The code has no Foundation of its own, and links to the built-in `NSObject` and its kin.
    pub uses_built_in_foundation: bool,
    /// The compiler can emit ARC and blocks.
    pub has_arc: bool,
}

/// How the family's images are linked, and when their `+load` methods run.
pub struct LoadingRules {
    /// Ivar offsets are not final until the class is realized.
    pub ivars_can_move: bool,
    /// Modules arrive one source file at a time, so `+load` waits until no superclass is missing.
    pub load_waits_for_superclasses: bool,
    /// A category's `+load` runs straight after its class's, not after every class's.
    pub category_load_follows_class: bool,
    /// Of the categories that arrive before their class, the first wins rather than the last.
    pub first_early_category_wins: bool,
    /// A class whose name is already taken is still sent `+load`.
    pub loads_duplicate_classes: bool,
    /// Two classes of one name draw a warning, even if nobody asked for it.
    pub warns_of_duplicates: bool,
    /// An image that is opened inside a `+load` leaves its own to the outer loop.
    pub defers_nested_loads: bool,
    /// `+load` runs inside an autorelease pool.
    pub loads_in_pool: bool,
}

/// Where the instances of a root class keep their reference count.
#[derive(Clone, Copy, PartialEq)]
pub enum CountPlace {
    /// In the spare bits of the isa.
    Isa,
    /// In a header that the runtime allocates before the object.
    Header,
    /// Wherever the class's own `-retain` and `-release` put it.
    OwnMethods,
}

/// The choices that follow the class concerned.
pub struct ClassRules {
    pub count_place: CountPlace,
    /// `_ARCCompliantRetainRelease` and `_TrivialAllocInit` mean what they say.
    pub honours_fast_path_markers: bool,
    /// The selector of a method carries the method's types.
    pub has_typed_selectors: bool,
    /// Every lookup asks the resolvers, so a cached absence means that they have declined.
    pub always_asks_resolvers: bool,
    /// A missing class method is also offered to `+resolveInstanceMethod:`.
    pub resolves_class_methods_as_instance: bool,
    /// `class_respondsToSelector` sends `+initialize` first.
    pub responding_initializes: bool,
    /// `class_getClassMethod` asks the resolver even if the class must be initialized for that.
    pub class_method_query_initializes: bool,
    /// An unhandled message is offered to `-forward::`.
    pub sends_forward_message: bool,
    /// A copying setter sends `-copyWithZone:` rather than `-copy`.
    pub setter_copies_with_zone: bool,
    /// `.cxx_construct` returns nil to say that it failed.
    pub constructors_report_failure: bool,
    /// `object_getInstanceVariable` and its setter pass the ivar's address, not its value.
    pub passes_ivar_addresses: bool,
    /// A weak store of a deallocating object stops the program, rather than storing nil.
    pub weak_store_of_dying_is_fatal: bool,
    /// An object's death warns of a weak variable that no longer holds it. Elsewhere programs
    /// move such variables, as libobjc2 allows.
    pub reports_stray_weak_variables: bool,
    /// `objc_retain` and its kin send `+retain` and its kin to a class that overrides them.
    pub sends_counting_to_classes: bool,
    /// `object_setClass` sends `+initialize` to the new class.
    pub set_class_initializes: bool,
    /// The root class may send `.cxx_construct` and `.cxx_destruct` itself.
    pub root_may_run_structors: bool,
    /// An exception holds a strong reference to its object.
    pub exceptions_retain: bool,
    /// A thrown object that has `-rethrow` is a box for another language's exception.
    pub unboxes_exceptions: bool,
    /// A method that is added with null types has `""` for them.
    pub missing_types_are_empty: bool,
    /// Registering a class twice, or a refused disposal of one, draws a warning.
    pub warns_of_misused_pairs: bool,
    /// A metaclass's version starts as that of the metadata, not as zero.
    pub versions_metaclasses: bool,
}

/// The choices that concern no class, and so follow the image that makes the call.
pub struct DialectRules {
    pub class_name_of_nil: Option<&'static CStr>,
    pub protocol_name_of_nil: Option<&'static CStr>,
    /// `objc_getClassList` returns the number of classes, not the number that it copied.
    pub class_list_returns_total: bool,
    /// `class_conformsToProtocol` looks at superclasses.
    pub conformance_is_inherited: bool,
    /// `object_copy` takes the total size, not the extra bytes.
    pub copy_takes_total_size: bool,
    /// `method_copyReturnType` and its kin keep the frame offset.
    pub copied_types_keep_offsets: bool,
    /// `method_copyArgumentType` past the last argument returns null, not `""`.
    pub missing_type_is_null: bool,
    /// The selectors in a protocol's method descriptions carry types.
    pub descriptions_are_typed: bool,
    /// `protocol_getMethodDescription` looks at adopted protocols.
    pub descriptions_search_adopted: bool,
    /// `objc_retain` copies a stack block to the heap.
    pub retain_copies_stack_blocks: bool,
    /// `sel_isEqual` compares types if both selectors have them.
    pub selector_equality_heeds_types: bool,
    /// A message that nothing handles returns zero, rather than stopping the program.
    pub unhandled_send_returns_zero: bool,
    /// The GNU forwarding hooks start as functions that a new hook can call, rather than as null.
    pub forwarding_hooks_have_defaults: bool,
    /// `objc_get_class` stops the program at an unknown name.
    pub unknown_class_is_fatal: bool,
    /// What `objc_sizeof_type("v")` returns.
    pub size_of_void: usize,
}

//! The classes that no compiler laid out: the built-in ones, and those made at run time.

use super::*;
use crate::sys::text::Text;
use crate::sys::word::{self, WideWord};
use std::ffi::CStr;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize, Ordering::Relaxed};

/// The first word of the body is null or leads to the class's `Blueprint`.
/// Programs copy-relocate exported classes, so the size can never change.
pub type NativeClass = GnuClass<[AtomicUsize; 3]>;

const _: () = assert!(size_of::<NativeClass>() == 10 * word::BYTES);

pub struct NativeMethod {
    pub name: &'static CStr,
    pub types: &'static CStr,
    pub imp: Imp,
}

impl NativeMethod {
    pub(super) fn spec(&self) -> MethodSpec {
        let selector = SelectorSpec::Named(Text::new(self.name));
        MethodSpec { selector, types: Some(Text::new(self.types)), imp: self.imp.address() }
    }
}

/// A pointer-sized ivar, or a smaller one that starts a word.
pub struct NativeIvar(pub &'static CStr, pub &'static CStr, pub AtomicI32);

/// A protocol of instance methods and properties. A class that adopts it has the properties too.
pub struct NativeProtocol {
    pub words: ProtocolWords,
    pub methods: &'static [&'static [NativeMethod]],
    pub optional_methods: &'static [NativeMethod],
    pub properties: &'static [PropertySpec],
}

/// A built-in class, or its metaclass.
pub struct Blueprint {
    pub size: usize,
    pub ivars: &'static [NativeIvar],
    pub methods: &'static [&'static [NativeMethod]],
    pub protocol: Option<&'static NativeProtocol>,
}

impl NativeClass {
    pub const fn empty() -> Self {
        const fn zero() -> AtomicUsize {
            AtomicUsize::new(0)
        }
        let cache = AtomicPtr::new(std::ptr::null_mut());
        let words = ClassWords { isa: zero(), superclass: zero(), cache, state: WideWord::zero() };
        Self { words, info: zero(), body: [zero(), zero(), zero()], name: zero(), spare: zero() }
    }

    /// Makes this storage a class with the given metaclass. No blueprints means made at run time.
    pub fn pair_with(
        &'static self,
        metaclass: &'static Self,
        name: Text,
        blueprints: Option<&'static [Blueprint; 2]>,
    ) -> RawClass {
        for (index, half) in [self, metaclass].into_iter().enumerate() {
            half.name.store(name.as_ptr().expose_provenance(), Relaxed);
            let blueprint = blueprints.map_or(std::ptr::null(), |pair| &raw const pair[index]);
            half.body[0].store(blueprint.expose_provenance(), Relaxed);
        }
        self.words.isa.store(std::ptr::from_ref(metaclass).expose_provenance(), Relaxed);
        std::ptr::from_ref(self).expose_provenance();
        let abi = if blueprints.is_some() { Abi::BUILT_IN } else { Abi::RUN_TIME };
        // SAFETY: the storage has just been laid out so.
        unsafe { RawClass::new(&self.words, abi) }
    }
}

impl NativeProtocol {
    pub fn raw(&'static self) -> RawProtocol {
        RawProtocol { words: &self.words, adopted: Lazy::default(), members: Lazy::new(Some(self)) }
    }
}

impl Source<Vec<RawProtocol>> for NativeProtocol {
    fn read(&'static self) -> Vec<RawProtocol> {
        vec![self.raw()]
    }
}

impl Source<ProtocolSpec> for NativeProtocol {
    fn read(&'static self) -> ProtocolSpec {
        let describe = |method: &NativeMethod| {
            let MethodSpec { selector, types, .. } = method.spec();
            DescriptionSpec { selector, types, extended_types: None }
        };
        let (required, optional) = (member_kind(true, true), member_kind(false, true));
        let mut spec = ProtocolSpec::default();
        spec.methods[required] = self.methods.iter().copied().flatten().map(describe).collect();
        spec.methods[optional] = self.optional_methods.iter().map(describe).collect();
        spec.properties[required] = self.properties.to_vec();
        spec
    }
}

impl Source<Vec<PropertySpec>> for NativeProtocol {
    fn read(&'static self) -> Vec<PropertySpec> {
        self.properties.to_vec()
    }
}

impl Source<Vec<IvarSpec>> for Blueprint {
    fn read(&'static self) -> Vec<IvarSpec> {
        let spec = |NativeIvar(name, types, offset): &'static NativeIvar| IvarSpec {
            name: Text::new(name),
            types: Text::new(types),
            offset,
            offset_copy: None,
            size: word::BYTES,
            alignment: word::BYTES,
            ownership: Ownership::Unknown,
        };
        self.ivars.iter().map(spec).collect()
    }
}

/// The rules of the built-in `NSObject` and its kin.
pub fn foundation_rules() -> &'static Rules {
    &apple::RULES
}

/// The rules that a root class and its subclasses follow, if it is first used under `dialect`.
pub fn root_rules(root: RawClass, dialect: impl FnOnce() -> &'static Rules) -> &'static Rules {
    match root.abi() {
        Abi::BUILT_IN if !root.name().is(c"Object") => foundation_rules(),
        // `Object` belongs to the GNU runtimes, so it follows one of those.
        Abi::BUILT_IN => Some(dialect())
            .filter(|rules| !rules.process.uses_built_in_foundation)
            .unwrap_or(&gcc::RULES),
        abi => abi.rules().unwrap_or_else(dialect),
    }
}

pub(super) fn describe(class: RawClass) -> ClassSpec {
    // SAFETY: the caller has matched on the ABI, and `pair_with` stored the pointer.
    let blueprint =
        unsafe { (class.view::<NativeClass>().body[0].load(Relaxed) as *const Blueprint).as_ref() };
    ClassSpec {
        version: 0,
        extent: Extent::Fixed {
            size: blueprint.map_or(size_of::<usize>(), |blueprint| blueprint.size),
        },
        ivars: Lazy::new(blueprint),
        ivar_layouts: [None; 2],
        members: blueprint.map_or(Members::default(), |blueprint| Members {
            methods: Methods::BuiltIn(blueprint.methods),
            protocols: Lazy::new(blueprint.protocol),
            properties: Lazy::new(blueprint.protocol),
        }),
    }
}

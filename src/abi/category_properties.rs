//! Infers the properties of categories from their accessors.
//!
//! Under GNUstep's first ABI, clang records nothing of a property that a category declares. A
//! getter with a setter of the same type gives us the name and the type. The other attributes, and
//! read-only properties, cannot be known, so the first reflection on such a category says so.

use super::*;
use crate::sys::map::{self, Map};
use crate::sys::text::Text;
use std::ffi::CString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy)]
#[repr(C)]
struct MethodEntry {
    name: Text,
    types: Text,
    imp: usize,
}

/// The instance methods or the class methods of one category.
struct Accessors {
    class: Text,
    category: Text,
    methods: Vec<MethodEntry>,
    /// What the class itself declares, which is exact and so must not be hidden.
    declared: Lazy<Vec<PropertySpec>>,
}

/// The result type of a method that may be a getter.
fn getter_type<'a>(name: &[u8], types: &'a [u8]) -> Option<&'a [u8]> {
    // What follows the type is the frame's size, then self and the selector with their offsets.
    let without_number = |text: &'a [u8]| {
        &text[..text.iter().rposition(|byte| !byte.is_ascii_digit()).map_or(0, |last| last + 1)]
    };
    let result = without_number(without_number(types).strip_suffix(b"@0:")?);
    (!name.contains(&b':') && result != b"v").then_some(result)
}

/// The name and the attributes of each property that the methods imply.
fn infer(methods: &[(&[u8], &[u8])]) -> Vec<[Vec<u8>; 2]> {
    let mut types_by_name: Map<&[u8], &[u8]> = map::new();
    types_by_name.extend(methods.iter().copied());
    let property = |&(getter, types): &(&[u8], &[u8])| {
        let kind = getter_type(getter, types)?;
        let has_setter = |name: &[u8]| {
            let Some((first, rest)) = name.split_first() else { return false };
            let setter = [b"set", &[first.to_ascii_uppercase()][..], rest, b":"].concat();
            let takes_kind = |types: &&[u8]| types.windows(kind.len()).skip(1).any(|it| it == kind);
            types_by_name.get(&*setter).is_some_and(takes_kind)
        };
        if has_setter(getter) {
            return Some([getter.to_vec(), [b"T", kind].concat()]);
        }
        let mut name = getter.strip_prefix(b"is").filter(|name| has_setter(name))?.to_vec();
        name[0].make_ascii_lowercase();
        Some([name, [b"T", kind, b",G", getter].concat()])
    };
    methods.iter().filter_map(property).collect()
}

impl Source<Vec<PropertySpec>> for Accessors {
    fn read(&'static self) -> Vec<PropertySpec> {
        static HAS_WARNED: AtomicBool = AtomicBool::new(false);
        if !HAS_WARNED.swap(true, Relaxed) {
            log!(
                "clang records no properties for categories such as {}({}), so reflection shows \
                 only the name and type of each getter that has a setter: declare a property in \
                 its class, or use class_addProperty, to have all of it",
                self.class,
                self.category
            );
        }
        let keep = |text| Some(Text::new(Box::leak(CString::new(text).ok()?.into_boxed_c_str())));
        let methods: Vec<_> =
            self.methods.iter().map(|it| (it.name.bytes(), it.types.bytes())).collect();
        let declared = self.declared.read();
        (infer(&methods).into_iter())
            .filter(|[name, _]| declared.iter().all(|it| it.name.bytes() != name))
            .filter_map(|[name, attributes]| {
                Some(PropertySpec { name: keep(name)?, attributes: keep(attributes)? })
            })
            .collect()
    }
}

/// Gives inferred properties to the categories of modules that have just been read.
pub fn add_to(units: &mut [Unit]) {
    let mut classes = map::new();
    classes.extend(units.iter().flat_map(|unit| &unit.classes).map(|&(raw, _)| (raw.name(), raw)));
    let with_properties = units.iter_mut().filter(|unit| unit.abi == Abi::GNUSTEP_1);
    for category in with_properties.flat_map(|unit| &mut unit.categories) {
        let Superclass::Named(class) = category.class else { continue };
        let raw = classes.get(&class).copied();
        for (members, raw) in
            [(&mut category.instance, raw), (&mut category.meta, raw.map(RawClass::metaclass))]
        {
            let Methods::Named(entries, count) = members.methods else { continue };
            // SAFETY: the entries are still the compiler's, as the module is not yet registered.
            let methods =
                unsafe { std::slice::from_raw_parts(entries as *const MethodEntry, count) };
            if methods.iter().any(|it| getter_type(it.name.bytes(), it.types.bytes()).is_some()) {
                let declared = raw.map(|raw| raw.describe().members.properties).unwrap_or_default();
                let accessors = Accessors {
                    class,
                    category: category.name,
                    methods: methods.to_vec(),
                    declared,
                };
                members.properties = Lazy::new(Some(&*Box::leak(Box::new(accessors))));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::infer;

    fn inferred(methods: &[(&str, &str)]) -> Vec<String> {
        let methods: Vec<_> = methods.iter().map(|it| (it.0.as_bytes(), it.1.as_bytes())).collect();
        infer(&methods).iter().map(|it| String::from_utf8(it.join(&b' ')).unwrap()).collect()
    }

    #[test]
    fn a_getter_and_a_setter_make_a_property() {
        assert_eq!(inferred(&[("note", "@16@0:8"), ("setNote:", "v24@0:8@16")]), ["note T@"]);
        assert_eq!(inferred(&[("isOn", "C8@0:4"), ("setOn:", "v12@0:4C8")]), ["on TC,GisOn"]);
    }

    #[test]
    fn other_methods_make_none() {
        assert!(inferred(&[("note", "@16@0:8"), ("is", "C16@0:8")]).is_empty());
        assert!(inferred(&[("up", "v16@0:8"), ("setUp:", "v24@0:8@16")]).is_empty());
        assert!(inferred(&[("size", "d16@0:8"), ("setSize:", "v20@0:8i16")]).is_empty());
    }
}

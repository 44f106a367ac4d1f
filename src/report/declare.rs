//! Loaded classes, written as Objective-C declarations.

use super::text::sorted;
use crate::encoding::{attributes, spell};
use crate::model::{Class, Property, Registry};
use crate::sys::image;
use wildmatch::WildMatch;

pub(super) fn classes(pattern: &WildMatch) -> String {
    let classes = Registry::lock().named_classes();
    let mut text = String::new();
    for row in sorted(&mut classes.iter().map(|class| (0, class.to_string()))) {
        if let Some(&class) = classes.get(row.index).filter(|_| pattern.matches(&row.name)) {
            text += &interface(class);
        }
    }
    if text.is_empty() {
        // The glob was made from the switch's value with its control characters escaped.
        return super::heading(format_args!("no class matches {}", pattern.pattern()));
    }
    text
}

fn interface(class: Class) -> String {
    let mut text = format!("// {}", class.abi().label());
    if let Some(image) = image::containing(class.address()) {
        append!(text, ", {}", image.file());
    }
    append!(text, "\n@interface {class}");
    let mut registry = Registry::lock();
    if let Some(superclass) = class.superclass() {
        append!(text, " : {superclass}");
    }
    let mut protocols = String::new();
    for protocol in registry.adopted_protocols(class).iter() {
        append!(protocols, ", {}", protocol.name());
    }
    if let Some(protocols) = protocols.strip_prefix(", ") {
        append!(text, " <{protocols}>");
    }
    let ivars = registry.ivars(class);
    let (opening, closing) = if ivars.is_empty() { ("\n", "") } else { (" {\n", "}\n") };
    text += opening;
    for ivar in ivars {
        let variable = spell::variable(ivar.types.bytes(), &ivar.name.to_string());
        append!(text, "    {variable}; // +{}\n", ivar.offset);
    }
    text += closing;
    for side in [class.metaclass(), class] {
        for it in registry.properties(side).iter() {
            text += &property(it, side.is_meta());
        }
    }
    for side in [class.metaclass(), class] {
        text += &methods(&mut registry, side);
    }
    text + "@end\n\n"
}

#[inline(never)]
fn methods(registry: &mut Registry, class: Class) -> String {
    let methods = registry.methods(class);
    let rows = sorted(&mut methods.iter().map(|method| (0, method.name().to_string())));
    let mut text = String::new();
    // Of several methods with one name, the first in the list is the one that runs.
    for row in rows.chunk_by(|one, next| one.name == next.name).filter_map(<[_]>::first) {
        let types = methods.get(row.index).and_then(|method| method.types());
        let types = types.map_or(&[][..], |types| types.bytes());
        append!(text, "{} {};\n", class.sign(), spell::method(types, &row.name));
    }
    text
}

#[inline(never)]
fn property(property: Property, of_class: bool) -> String {
    let mut words = String::from(if of_class { ", class" } else { "" });
    let mut types = &[][..];
    for (name, value) in attributes::parse(property.attributes().bytes()) {
        let (word, argument) = match name {
            b"N" => ("nonatomic", &[][..]),
            b"R" => ("readonly", &[][..]),
            b"C" => ("copy", &[][..]),
            b"&" => ("strong", &[][..]),
            b"W" => ("weak", &[][..]),
            b"G" => ("getter=", value),
            b"S" => ("setter=", value),
            _ => {
                types = if name == b"T" { value } else { types };
                continue;
            }
        };
        append!(words, ", {word}{}", argument.escape_ascii());
    }
    let variable = spell::variable(types, &property.name.to_string());
    match words.strip_prefix(", ") {
        Some(words) => format!("@property({words}) {variable};\n"),
        None => format!("@property {variable};\n"),
    }
}

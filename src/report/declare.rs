//! Loaded classes, written as Objective-C declarations.

use super::text::sorted;
use crate::encoding::{attributes, spell};
use crate::model::{Class, Method, Property, Registry};
use crate::sys::image;
use wildmatch::WildMatch;

pub(super) fn classes(pattern: &WildMatch) -> String {
    let mut classes = Registry::lock().named_classes();
    classes.retain(|class| pattern.matches(&class.to_string()));
    if classes.is_empty() {
        return super::heading(format_args!(
            "no class matches {}",
            pattern.pattern().escape_debug()
        ));
    }
    let declarations = classes.into_iter().map(|class| (class.name().bytes(), declare(class)));
    sorted(declarations).into_iter().map(|(_, declaration)| declaration).collect()
}

fn declare(class: Class) -> String {
    let image = image::containing(class.address()).map(|image| format!(", {}", image.file()));
    let mut text =
        format!("// {}{}\n@interface {class}", class.abi().label(), image.unwrap_or_default());
    let mut registry = Registry::lock();
    if let Some(superclass) = class.superclass() {
        text += &format!(" : {superclass}");
    }
    let protocols: Vec<_> =
        registry.adopted_protocols(class).iter().map(|it| it.name().to_string()).collect();
    if !protocols.is_empty() {
        text += &format!(" <{}>", protocols.join(", "));
    }
    let ivars = registry.ivars(class).iter().map(|ivar| {
        format!(
            "    {}; // +{}\n",
            spell::variable(ivar.types.bytes(), &ivar.name.to_string()),
            ivar.offset
        )
    });
    let ivars: String = ivars.collect();
    text += &if ivars.is_empty() { "\n".into() } else { format!(" {{\n{ivars}}}\n") };
    for side in [class.metaclass(), class] {
        text.extend(registry.properties(side).iter().map(|it| property(it, side.is_meta())));
    }
    for side in [class.metaclass(), class] {
        let methods = registry.methods(side);
        // Of several methods with one name, the first in the list is the one that runs.
        let mut order = sorted(methods.iter().map(|it| it.name().text().bytes()).zip(0..));
        order.dedup_by_key(|&mut (name, _)| name);
        for (_, index) in order {
            text += &format!("{} {};\n", side.sign(), method(methods[index]));
        }
    }
    text + "@end\n\n"
}

fn method(method: Method) -> String {
    spell::method(method.types().map_or(&[], |types| types.bytes()), &method.name().to_string())
}

fn property(property: Property, of_class: bool) -> String {
    let attributes = attributes::parse(property.attributes().bytes());
    let word = |&(name, value): &(&[u8], &[u8])| {
        Some(match name {
            b"N" => "nonatomic".into(),
            b"R" => "readonly".into(),
            b"C" => "copy".into(),
            b"&" => "strong".into(),
            b"W" => "weak".into(),
            b"G" => format!("getter={}", value.escape_ascii()),
            b"S" => format!("setter={}", value.escape_ascii()),
            _ => return None,
        })
    };
    let words =
        of_class.then(|| "class".to_owned()).into_iter().chain(attributes.iter().filter_map(word));
    let words = words.collect::<Vec<_>>().join(", ");
    let list = if words.is_empty() { words } else { format!("({words})") };
    let types =
        attributes.iter().find(|(name, _)| name == b"T").map_or(&[][..], |&(_, value)| value);
    format!("@property{list} {};\n", spell::variable(types, &property.name.to_string()))
}

//! Traps in which images, each sound by itself, do not work together.

use super::wording::{name, problem, some_of, warning};
use crate::check::image::{Abi, Image, STACK_BLOCK_CLASS};
use crate::check::process::Process;
use crate::check::report::Finding;
use std::collections::{BTreeMap, BTreeSet};

pub fn mixing(process: &Process) -> Vec<Finding> {
    let mut findings = Vec::new();
    let with_abi = |abi| process.images.iter().filter(move |image| image.has_abi(abi));
    let mut foundations = process.foundations();
    if let Some(foundation) = foundations.next() {
        if !foundation.has_abi(Abi::Apple) {
            findings.extend(with_abi(Abi::Apple).filter_map(|it| built_in_objects(it, foundation)));
        }
        if foundation.has_abi(Abi::Gcc) {
            findings.extend(with_abi(Abi::Gnustep1).filter_map(|it| arc_on_gcc(it, process)));
        }
        findings.extend(foundations.map(|other| {
            let cause = format!("{} and {} are both Foundations", name(foundation), name(other));
            problem("two-foundations", cause, "link every image with the same one")
        }));
    }
    if let Some((gcc, gnustep)) = with_abi(Abi::Gcc).next().zip(with_abi(Abi::Gnustep2).next()) {
        let (gcc, gnustep) = (name(gcc), name(gnustep));
        findings.push(warning(
            "tagged-pointers",
            format!("{gnustep} may make tagged pointers, whose isa {gcc} cannot read"),
            "compile the first with -fobjc-runtime=gnustep-1.9, or keep short literals to itself",
        ));
    }
    findings.extend(blocks(process));
    findings.extend(duplicate_classes(process));
    findings
}

/// The runtime takes over from a blocks runtime in a shared library, but not from one that the
/// program has linked in or has copied a class from.
fn blocks(process: &Process) -> Option<Finding> {
    let program = &process.images[0];
    let size = program.block_class_size.filter(|_| !program.abis.is_empty())?;
    let file = name(program);
    if program.exports.contains(STACK_BLOCK_CLASS) {
        return Some(problem(
            "other-blocks-runtime",
            format!("{file} has a blocks runtime of its own, which retains no captured object"),
            "link it without libBlocksRuntime.a: -lobjc supplies blocks",
        ));
    }
    let is_only_gcc = process.images.iter().flat_map(|it| &it.abis).all(|&abi| abi == Abi::Gcc);
    (!is_only_gcc && size < process.runtime()?.block_class_size?).then(|| {
        problem(
            "other-blocks-runtime",
            format!("{file} has its own copy of another library's block class, which is too small"),
            "link it with -pie, or with -lobjc before -lgnustep-base",
        )
    })
}

/// Apple-ABI code binds to the built-in classes, whose objects a GNU Foundation does not understand.
fn built_in_objects(image: &Image, foundation: &Image) -> Option<Finding> {
    let fix = "compile it with `pkg-config --cflags libobjc-foundation`, not for Apple's ABI";
    let (file, foundation) = (name(image), name(foundation));
    if image.has_apple_literals {
        let cause = format!("{file} has Apple-ABI string literals, which {foundation} cannot use");
        return Some(problem("apple-literals", cause, fix));
    }
    image.imports.contains("OBJC_CLASS_$_NSObject").then(|| {
        let cause = format!("NSObject in {file} is the built-in class, not that of {foundation}");
        warning("built-in-nsobject", cause, fix)
    })
}

/// The traps of clang's code on a Foundation that gcc built.
fn arc_on_gcc(image: &Image, process: &Process) -> Option<Finding> {
    const COMPANION_ENTRY: &str = "__objc_foundation_start";
    const ARC_ENTRIES: [&str; 3] = ["objc_storeStrong", "objc_release", "objc_storeWeak"];
    let file = name(image);
    if !ARC_ENTRIES.iter().any(|&entry| image.imports.contains(entry)) {
        return None;
    }
    if process.definer(COMPANION_ENTRY).is_none() {
        let stripped = if image.has_symbol_table { "" } else { ", and inherited ivars are wrong" };
        return Some(warning(
            "no-companion",
            format!("{file} uses ARC, but Foundation's weak collections dangle{stripped}"),
            "link it again with `pkg-config --libs libobjc-foundation`",
        ));
    }
    let exports_offsets = image.exports.iter().any(|it| it.starts_with("__objc_ivar_offset_"));
    (!exports_offsets && !image.has_symbol_table).then(|| {
        warning(
            "hidden-ivar-offsets",
            format!(
                "{file} hides its ivar offsets, and stops if it extends a class that has ivars"
            ),
            "add `__objc_ivar_offset_*;` to the global symbols of its version script",
        )
    })
}

fn duplicate_classes(process: &Process) -> impl Iterator<Item = Finding> {
    let mut owners = BTreeMap::new();
    let mut duplicates: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for image in process.images.iter().filter(|image| !image.abis.is_empty()) {
        for class in image.classes() {
            let owner = *owners.entry(class).or_insert(&image.path);
            if *owner != image.path {
                duplicates.entry((owner, &image.path)).or_default().insert(class);
            }
        }
    }
    duplicates.into_iter().map(|((first, second), classes)| {
        let (first, second, classes) = (first.display(), second.display(), some_of(classes));
        let cause = format!("{first} and {second} both define {classes}");
        warning("duplicate-class", cause, "rename one of each pair, or link only one copy")
    })
}

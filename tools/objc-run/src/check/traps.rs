//! The known ways in which a program fails on this runtime, each with its cause and its fix.

use super::image::{Abi, Image, class_of};
use super::process::Process;
use super::report::{Finding, Severity};
use crate::headers::Headers;
use crate::program::{Obstacle, Program, SET_ID};
use std::collections::{BTreeMap, BTreeSet};

fn problem(id: &'static str, cause: String, fix: &'static str) -> Finding {
    Finding { severity: Severity::Problem, id, cause, fix }
}

fn warning(id: &'static str, cause: String, fix: &'static str) -> Finding {
    Finding { severity: Severity::Warning, id, cause, fix }
}

fn name(image: &Image) -> std::path::Display<'_> {
    image.path.display()
}

/// The first few of some names, and how many more there are.
fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const SHOWN: usize = 5;
    let names: Vec<_> = names.into_iter().collect();
    match names.split_at_checked(SHOWN) {
        Some((shown, rest @ [_, ..])) => format!("{} and {} more", shown.join(", "), rest.len()),
        _ => names.join(", "),
    }
}

/// The trap of a program into which no runtime can be preloaded.
pub fn obstacle(obstacle: Obstacle, headers: &Headers) -> Finding {
    let cause = obstacle.to_string();
    match obstacle {
        Obstacle::Static if headers.has_start_object => warning(
            "static",
            "it is statically linked with this runtime, so objc-run cannot start it".into(),
            "start it directly, and set any OBJC_ switches in its environment",
        ),
        Obstacle::Static => problem(
            "static",
            cause,
            "link it again: dynamically, or with `pkg-config --static --libs libobjc`",
        ),
        Obstacle::OtherCpu => {
            problem("other-cpu", cause, "check it with the objc-run that is built for its CPU")
        }
        Obstacle::OtherLoader => problem("other-loader", cause, "build it again for glibc"),
    }
}

/// The traps that keep objc-run from starting a program.
pub fn starting(program: &Program, headers: &Headers, process: &Process) -> Vec<Finding> {
    let mut findings = Vec::new();
    if !program.is_executable() {
        let cause = "this user may not execute it".into();
        findings.push(problem("not-executable", cause, "add the permission with `chmod +x`"));
    }
    if let Some(loader) = headers.loader().filter(|loader| !loader.exists()) {
        let cause = format!("its loader, {}, does not exist", loader.display());
        findings.push(problem("missing-library", cause, "link it again on this machine"));
    }
    let unaided = process.unaided_runtime.as_ref();
    if program.is_privileged() {
        findings.push(if unaided.is_some_and(is_a_release_of_ours) {
            let cause = "it is set-id or has capabilities, and is linked to this runtime".into();
            warning("set-id", cause, "start it directly; it ignores every OBJC_ switch")
        } else {
            let fix = "link it with `pkg-config --libs libobjc`, or install libobjc-rs-default";
            problem("set-id", SET_ID.into(), fix)
        });
    }
    if let Some(unaided) = unaided.filter(|runtime| !is_a_release_of_ours(runtime)) {
        let only_we_have = |symbol: &&String| {
            let mut definers = process.images.iter().filter(|it| it.exports.contains(*symbol));
            !unaided.exports.contains(*symbol)
                && definers.next().is_some_and(|first| process.is_ours(first))
                && definers.next().is_none()
        };
        let users = process.images.iter().filter(|image| !image.abis.is_empty());
        let lacking: BTreeSet<_> = users.flat_map(|it| &it.imports).filter(only_we_have).collect();
        if !lacking.is_empty() {
            let lacking = some_of(lacking.into_iter().map(String::as_str));
            findings.push(warning(
                "needs-objc-run",
                format!("started directly it gets {}, which lacks {lacking}", name(unaided)),
                "start it with objc-run, or link it with `pkg-config --libs libobjc` for the rpath",
            ));
        }
    }
    findings
}

/// Only this runtime has the entry point that its start object calls.
fn is_a_release_of_ours(runtime: &Image) -> bool {
    runtime.exports.contains("__objc_load_image")
}

/// The traps in how the images were linked. A library may leave symbols to the program.
pub fn linking(process: &Process, is_library: bool) -> Vec<Finding> {
    let mut findings = Vec::new();
    for error in &process.loader_errors {
        let fix = "install the library that it was linked to, or link it again";
        findings.push(problem("loader-error", format!("the loader stops: {error}"), fix));
    }
    for library in &process.missing_libraries {
        let fix = "install it, or add its folder to LD_LIBRARY_PATH";
        findings.push(problem("missing-library", format!("{library} was not found"), fix));
    }
    for (symbol, image) in process.missing_symbols() {
        let cause = format!("{} needs {symbol}, which this runtime lacks", image.display());
        findings.push(problem("missing-symbol", cause, fix_for_symbol(&symbol)));
    }
    let unresolved = process.unresolved();
    for image in &process.images {
        findings.extend(image_traps(image, process));
        let symbols = (unresolved.iter())
            .filter(|(user, symbol)| user.path == image.path && !process.is_runtime_symbol(symbol))
            .map(|&(_, symbol)| symbol);
        let (classes, others): (Vec<_>, Vec<_>) = symbols.partition(|it| class_of(it).is_some());
        let classes = classes.into_iter().filter_map(class_of);
        findings.extend(classes.filter_map(|it| missing_class(image, it, process, is_library)));
        if !others.is_empty() && !is_library {
            findings.push(problem(
                "undefined-symbol",
                format!("{} needs {}, which no image defines", name(image), some_of(others)),
                "install the version of each library that it was linked to, or link it again",
            ));
        }
    }
    findings
}

fn fix_for_symbol(symbol: &str) -> &'static str {
    let has = |words: &[&str]| words.iter().any(|word| symbol.contains(word));
    if has(&["objc_assign_", "objc_read_weak", "objc_gc_", "collect"]) {
        "there is no garbage collection: compile it without -fobjc-gc"
    } else if has(&["_fixup"]) {
        "compile it with -fobjc-runtime=macosx-10.15, which needs no fix-up sends"
    } else if has(&["_objc_became_multi_threaded"]) {
        "call objc_set_thread_callback instead"
    } else {
        "use the public functions of <objc/runtime.h>: another runtime's private ones are left out"
    }
}

fn missing_class(
    user: &Image,
    class: &str,
    process: &Process,
    is_library: bool,
) -> Option<Finding> {
    match process.images.iter().find(|image| image.classes().any(|it| it == class)) {
        Some(owner) => Some(problem(
            "class-of-other-abi",
            format!("{} names {class}, which {} defines for another ABI", name(user), name(owner)),
            "compile both for one ABI, or find the class with objc_getClass",
        )),
        None => (!is_library).then(|| {
            let cause = format!("{} names the class {class}, which no image defines", name(user));
            problem("missing-class", cause, "link it with the library that has the class")
        }),
    }
}

fn image_traps(image: &Image, process: &Process) -> Vec<Finding> {
    let mut findings = Vec::new();
    let file = name(image);
    if !image.has_sections {
        let cause = format!("{file} has no section headers, so its symbols cannot be checked");
        findings.push(problem("no-sections", cause, "check a copy that was only stripped"));
    }
    if image.contains_runtime && !process.is_ours(image) {
        findings.push(problem(
            "other-runtime",
            format!("{file} has another Objective-C runtime in it, which objc-run cannot replace"),
            "link the program and its libraries with `pkg-config --libs libobjc`",
        ));
    }
    if image.has_abi(Abi::Apple) && !image.has_start_object {
        findings.push(problem(
            "no-start-object",
            format!("{file} has Apple-ABI code, but nothing in it registers that with the runtime"),
            "link it with -lobjc, as `pkg-config --libs libobjc` does",
        ));
    } else if image.lost_class_list {
        findings.push(problem(
            "lost-class-list",
            format!("the linker dropped the list of the classes in {file}"),
            "link it again with this release's -lobjc, or without --gc-sections",
        ));
    }
    findings
}

/// The traps in which images meet in the process.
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
    let uses_blocks = |image: &&Image| {
        let has_class = |symbols: &BTreeSet<String>| symbols.contains("_NSConcreteStackBlock");
        // A Foundation may export a blocks runtime without using blocks itself.
        !image.abis.is_empty()
            && (has_class(&image.imports) || has_class(&image.exports) && !image.is_foundation())
    };
    if let Some(blocks) = process.blocks_runtime().filter(|image| !process.is_ours(image))
        && let Some(user) = process.images.iter().find(uses_blocks)
    {
        let (user, blocks) = (name(user), name(blocks));
        findings.push(problem(
            "other-blocks-runtime",
            format!("{user} uses the blocks runtime in {blocks}, which retains no captured object"),
            "link it without libBlocksRuntime.a: -lobjc supplies blocks",
        ));
    }
    findings.extend(duplicate_classes(process));
    findings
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
        return Some(warning(
            "no-companion",
            format!("{file} uses ARC, but Foundation's weak collections will keep dead objects"),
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

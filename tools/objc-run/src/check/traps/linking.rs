//! Traps in how each image was linked.

use super::wording::{name, problem, some_of};
use crate::check::image::{Abi, Image, class_of};
use crate::check::process::Process;
use crate::check::report::Finding;

/// A library, unlike a program, may leave symbols for its host to define.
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

//! Registers what compilers emit: images, and the modules (source files) of the older GNU ABIs.
//!
//! Loading has two steps. `link` joins the classes and categories to those already loaded, under
//! a lock and without running any of the program's code. Then, with that lock released, the
//! program is told of them and their `+load` methods run.

mod announce;
mod dialects;
mod duplicates;
mod image_set;
pub mod images;
mod ivar_offsets;
mod link;

use crate::abi::{LoadingRules, Unit, apple, category_properties, gcc, module_search};
use crate::model::dialect::Dialect;
use crate::sys::image::{self, Image};
pub use announce::repair_after_fork;
pub use duplicates::ON_DUPLICATE;
use link::News;

/// Registers a GNU-ABI module or image, which lies at `address`, and runs its `+load` methods.
pub fn load(unit: Unit, address: usize) {
    let rules = &unit.abi.image_rules().loading;
    let new_image = images::note(address, unit.abi);
    let offsets = unit.has_unset_ivar_offsets.then(|| ivar_offsets::search(address));
    let has_offsets = offsets.is_some();
    let mut linker = link::lock();
    linker.add(unit);
    if let Some(offsets) = offsets {
        linker.add_ivar_offsets(offsets);
    }
    let news = linker.take_news(rules);
    drop(linker);
    if has_offsets {
        ivar_offsets::warn_of_stripped_symbols(address, &news.arrivals);
    }
    tell_program(new_image, news, rules);
}

/// Loads a module, unless `load_all_modules` has.
///
/// # Safety
/// The module is a compiler's, and is passed only once.
pub unsafe fn load_module(module: &gcc::Module) {
    if !module_search::was_taken(module) {
        // SAFETY: the caller's promise.
        load(unsafe { module.read() }, module.address());
    }
}

/// Registers every module of the image that holds `address`, and only then runs `+load` methods.
///
/// # Safety
/// The caller is a constructor of that image, and runs before those of the modules.
pub unsafe fn load_all_modules(address: usize) {
    let Some(image) = image::containing(address) else { return };
    // SAFETY: the caller's promise. A module that is taken here is not read again.
    let mut units: Vec<_> =
        unsafe { module_search::take_all(image).into_iter().map(|it| it.read()).collect() };
    let Some(rules) = units.first().map(|unit| &unit.abi.image_rules().loading) else { return };
    category_properties::add_to(&mut units);
    let new_image = units.iter().fold(None, |new, unit| new.or(images::note(address, unit.abi)));
    let has_offsets = units.iter().any(|unit| unit.has_unset_ivar_offsets);
    let offsets = if has_offsets { ivar_offsets::search(address) } else { Vec::new() };

    let mut linker = link::lock();
    units.into_iter().for_each(|unit| linker.add(unit));
    linker.add_ivar_offsets(offsets);
    let news = linker.take_news(rules);
    drop(linker);
    ivar_offsets::refuse_hidden_symbols(address, &news.arrivals);
    // Such an image was built for ARC on a Foundation, and expects a pool as on a Mac.
    tell_program(new_image, news, &LoadingRules { loads_in_pool: true, ..*rules });
}

fn tell_program(new_image: Option<Image>, news: News, rules: &LoadingRules) {
    news.duplicates.into_iter().for_each(|(first, second)| duplicates::report(first, second));
    new_image.into_iter().for_each(images::tell_observers);
    announce::run(news.arrivals, rules);
}

/// Registers every Apple-ABI image that is ready, since one's constructor may call into another
/// whose own has yet to run. An image's `+load` methods still wait for its constructor.
pub fn register_apple_images(is_starting: bool) {
    let mut tables = Vec::new();
    image::each(|image| tables.extend(apple::Table::of(image)));
    // An image with no Apple-ABI code is otherwise noted only by its own constructor.
    if let Some(first) = tables.first().filter(|_| is_starting) {
        note_start_object(first);
    }
    for table in tables.iter().filter(|table| table.has_content() && !table.is_registered()) {
        note_start_object(table);
    }
    let mut linker = link::lock();
    // Libraries come after the images that need them.
    for table in tables.into_iter().rev() {
        if let Some(unit) = table.read() {
            linker.add_early(unit, table.address());
        }
    }
}

fn note_start_object(table: &apple::Table) {
    let dialect = Dialect::newest().with_start_object();
    let rules = table.abi().image_rules();
    let dialect = if table.has_content() { dialect.with_code(rules) } else { dialect };
    dialects::change_to(dialect, table.address());
}

/// Loads an image that was linked with the start object, from that object's constructor.
pub fn load_apple_image(table: &apple::Table) {
    if !table.is_registered() {
        note_start_object(table);
    }
    if !table.has_content() {
        return;
    }
    let new_image = images::note(table.address(), table.abi());
    if !table.is_registered() {
        register_apple_images(false);
    }
    let mut linker = link::lock();
    // A linker script may have dropped the note by which the table is found.
    if let Some(unit) = table.read() {
        linker.add_early(unit, table.address());
    }
    let news = linker.take_early_news(table.address());
    drop(linker);
    tell_program(new_image, news, &table.abi().image_rules().loading);
}

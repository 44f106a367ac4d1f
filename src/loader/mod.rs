//! Registers images and modules, waits for what they lack, and orders `+load`.

mod announce;
mod dialects;
pub mod images;
mod link;

use crate::abi::{Unit, apple};
use crate::model::dialect::Dialect;
use crate::sys::image;
use announce::Arrival;
pub use announce::repair_after_fork;

/// Registers a GNU-ABI module or image, which lies at `address`, and runs its `+load`s.
pub fn load(unit: Unit, address: usize) {
    let rules = &unit.abi.image_rules().loading;
    images::note(address, unit.abi);
    let mut linker = link::lock();
    linker.add(unit);
    let arrivals = linker.take_arrivals(rules);
    drop(linker);
    announce::run(arrivals, rules);
}

/// Registers every Apple-ABI image that is ready, since one's constructor may call into another
/// whose own has yet to run. Their `+load`s wait for those constructors.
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

/// From the constructor of an image that was linked with the start object.
pub fn load_apple_image(table: &apple::Table) {
    if !table.is_registered() {
        note_start_object(table);
    }
    if !table.has_content() {
        return;
    }
    images::note(table.address(), table.abi());
    if !table.is_registered() {
        register_apple_images(false);
    }
    let mut linker = link::lock();
    // A linker script may have dropped the note by which the table is found.
    if let Some(unit) = table.read() {
        linker.add_early(unit, table.address());
    }
    let arrivals: Vec<Arrival> = linker.take_early_arrivals(table.address());
    drop(linker);
    announce::run(arrivals, &table.abi().image_rules().loading);
}

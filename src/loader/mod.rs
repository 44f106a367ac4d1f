//! Registers images and modules, waits for what they lack, and orders `+load`.

mod announce;
pub mod images;
mod link;

use crate::abi::{Abi, Unit, apple};
use crate::model::dialect;
use crate::sys::image;
use announce::Arrival;
pub use announce::repair_after_fork;

/// Registers a GNU-ABI module or image, which lies at `address`, and runs its `+load`s.
pub fn load(unit: Unit, address: usize) {
    let abi = unit.abi;
    images::note(address, abi);
    let mut linker = link::lock();
    linker.add(unit);
    let arrivals = linker.take_arrivals(abi);
    drop(linker);
    announce::run(arrivals, abi);
}

/// Registers every Apple-ABI image that is ready, since one's constructor may call into another
/// whose own has yet to run. Their `+load`s wait for those constructors.
pub fn register_apple_images() {
    let mut tables = Vec::new();
    image::each(|image| tables.extend(apple::Table::of(image)));
    if !tables.is_empty() {
        dialect::note_start_object();
    }
    let mut linker = link::lock();
    // Libraries come after the images that need them.
    for table in tables.into_iter().rev() {
        if let Some(unit) = table.read() {
            linker.add_early(unit, table.address());
        }
    }
}

/// From the constructor of an image that was linked with the start object.
pub fn load_apple_image(table: &apple::Table) {
    dialect::note_start_object();
    if !table.has_content() {
        return;
    }
    images::note(table.address(), Abi::Apple);
    if !table.is_registered() {
        register_apple_images();
    }
    let mut linker = link::lock();
    // A linker script may have dropped the note by which the table is found.
    if let Some(unit) = table.read() {
        linker.add_early(unit, table.address());
    }
    let arrivals: Vec<Arrival> = linker.take_early_arrivals(table.address());
    drop(linker);
    announce::run(arrivals, Abi::Apple);
}

//! A set of loaded images that finds the one at an address without visiting the others.

use crate::sys::image::Image;

/// Sorted by address. Images never overlap.
pub(super) struct ImageSet(Vec<(usize, Image)>);

impl ImageSet {
    pub const fn new() -> Self {
        Self(Vec::new())
    }

    fn count_up_to(&self, address: usize) -> usize {
        self.0.partition_point(|&(start, _)| start <= address)
    }

    pub fn containing(&self, address: usize) -> Option<Image> {
        let &(_, nearest) = self.0[..self.count_up_to(address)].last()?;
        nearest.contains(address).then_some(nearest)
    }

    pub fn insert(&mut self, image: Image) {
        let start = image.extent().start;
        self.0.insert(self.count_up_to(start), (start, image));
    }
}

//! Retaining a value that another thread may replace and release.
//!
//! A reader pins the value under the lock that guards its place, and sends `-retain` outside.
//! A writer that finds a pin leaves its release to the last reader.

use super::reference;
use crate::model::{Id, Object};
use crate::sys::Finally;
use crate::sys::map::SmallMap;

#[derive(Default)]
struct Pin {
    readers: usize,
    releases_owed: usize,
}

/// Lives under a stripe's lock.
#[derive(Default)]
pub struct Pins(SmallMap<Pin>);

pub enum Read {
    Done(Id),
    Pinned(Object),
}

impl Pins {
    #[inline]
    pub fn read(&mut self, value: Id) -> Read {
        match value.filter(|&object| !reference::retain_quickly(object)) {
            Some(object) => {
                self.0.get_or_insert_with(object.address(), Pin::default).readers += 1;
                Read::Pinned(object)
            }
            None => Read::Done(value),
        }
    }

    /// For a value just taken from its place. Returns it if the caller is to release it.
    #[inline]
    pub fn displace(&mut self, value: Id) -> Id {
        let Some(pin) = self.0.get(value?.address()) else { return value };
        pin.releases_owed += 1;
        None
    }

    /// Returns the number of releases that fall to this reader.
    pub fn unpin(&mut self, object: Object) -> usize {
        let Some(pin) = self.0.get(object.address()) else { return 0 };
        pin.readers -= 1;
        if pin.readers == 0 {
            self.0.remove(object.address()).map_or(0, |pin| pin.releases_owed)
        } else {
            0
        }
    }
}

impl Read {
    /// The value, retained. `unpin` takes the lock again and calls `Pins::unpin`.
    #[inline]
    pub fn retained(self, unpin: impl Fn(Object) -> usize) -> Id {
        match self {
            Self::Done(value) => value,
            Self::Pinned(object) => {
                let _unpin =
                    Finally(|| (0..unpin(object)).for_each(|_| reference::release(Some(object))));
                reference::retain(Some(object))
            }
        }
    }
}

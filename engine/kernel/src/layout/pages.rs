//! Large zeroed arrays, on huge pages where the system has them.
//!
//! A solve touches hundreds of megabytes in a scattered order. With 4 kB pages the faults and the
//! TLB misses cost about as much as the solving. An array is also a mapping of its own, so that
//! dropping it gives the memory back to the system, which the budget counts on.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use fourmen_rules::Error;

#[cfg(target_os = "linux")]
use super::mapping::{Mapping, Shelf};

pub(super) const HUGE_PAGE: usize = 2 << 20;
/// Arrays below this size stay on the heap.
const SMALLEST_MAPPED: usize = HUGE_PAGE / 8;

pub enum Pages<T> {
    Heap(Vec<T>),
    /// With the bytes that are used.
    #[cfg(target_os = "linux")]
    Mapped(Mapping, usize),
}

/// Makes arrays, and keeps their memory for the next ones when they are dropped. Fresh pages take
/// the system several times as long as filling them does.
#[derive(Clone, Default)]
pub struct Spares {
    #[cfg(target_os = "linux")]
    shelf: std::sync::Arc<Shelf>,
}

/// The memory that [`Pages::zeroed`] takes for so many bytes.
pub fn rounded_to_pages(bytes: u64) -> u64 {
    if cfg!(target_os = "linux") && bytes >= SMALLEST_MAPPED as u64 {
        bytes.next_multiple_of(HUGE_PAGE as u64)
    } else {
        bytes
    }
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Result<Pages<T>, Error> {
        Pages::new(len, HUGE_PAGE, None).map(|it| it.0)
    }

    /// Not rounded up to a huge page: for arrays that are many, or kept for long.
    pub fn tight(len: usize) -> Result<Pages<T>, Error> {
        Pages::new(len, 1, None).map(|it| it.0)
    }

    /// The bytes that the array takes.
    pub fn footprint(&self) -> u64 {
        match self {
            Pages::Heap(items) => size_of_val(&items[..]) as u64,
            #[cfg(target_os = "linux")]
            Pages::Mapped(map, _) => map.footprint() as u64,
        }
    }

    /// And whether it was used before, and so may hold anything.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn new(len: usize, page: usize, spares: Option<&Spares>) -> Result<(Pages<T>, bool), Error> {
        let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
        let refused = || Error::OutOfMemory { bytes };
        #[cfg(target_os = "linux")]
        if (SMALLEST_MAPPED as u64..isize::MAX as u64 / 2).contains(&bytes) {
            let bytes = bytes as usize;
            let spare = spares.and_then(|it| it.shelf.take(bytes.next_multiple_of(page)));
            let is_used = spare.is_some();
            let map = spare.map_or_else(|| Mapping::new(bytes, page), Ok);
            let mut map = map.map_err(|_| refused())?;
            spares.inspect(|it| map.return_to(&it.shelf));
            return Ok((Pages::Mapped(map, bytes), is_used));
        }
        let items = bytemuck::allocation::try_zeroed_vec(len).map_err(|()| refused())?;
        Ok((Pages::Heap(items), false))
    }
}

impl Spares {
    pub fn zeroed<T: Pod>(&self, len: usize) -> Result<Pages<T>, Error> {
        let (mut pages, is_used) = Pages::new(len, HUGE_PAGE, Some(self))?;
        if is_used {
            bytemuck::fill_zeroes(&mut pages);
        }
        Ok(pages)
    }

    /// An array that may hold anything.
    pub fn any<T: Pod>(&self, len: usize) -> Result<Pages<T>, Error> {
        Pages::new(len, HUGE_PAGE, Some(self)).map(|it| it.0)
    }

    /// The same, but [tight](Pages::tight).
    pub fn any_tight<T: Pod>(&self, len: usize) -> Result<Pages<T>, Error> {
        Pages::new(len, 1, Some(self)).map(|it| it.0)
    }

    /// The bytes that it keeps.
    pub fn footprint(&self) -> u64 {
        #[cfg(target_os = "linux")]
        return self.shelf.footprint() as u64;
        #[cfg(not(target_os = "linux"))]
        0
    }

    /// Gives them back to the system.
    pub fn clear(&self) {
        #[cfg(target_os = "linux")]
        self.shelf.clear();
    }
}

impl<T> Default for Pages<T> {
    fn default() -> Pages<T> {
        Pages::Heap(Vec::new())
    }
}

impl<T: Pod> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        match self {
            Pages::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Pages::Mapped(map, used) => bytemuck::cast_slice(&map.bytes()[..*used]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Pages::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Pages::Mapped(map, used) => bytemuck::cast_slice_mut(&mut map.bytes_mut()[..*used]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_allocation_is_an_error_that_names_its_size() {
        let error = Pages::<u8>::zeroed(1_000_000_000_000_000_000)
            .err()
            .unwrap();
        assert!(error.to_string().contains("1000000000000 MB"), "{error}");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_dropped_array_serves_the_next_of_its_size_and_gives_way_to_any_other() {
        let (spares, len) = (Spares::default(), 16 * HUGE_PAGE);
        spares.any::<u8>(len).unwrap().fill(7);
        assert!(spares.footprint() >= len as u64);
        let again = spares.any::<u8>(len - 5).unwrap();
        assert_eq!((again.len(), again[0], spares.footprint()), (len - 5, 7, 0));
        drop(again);
        assert!(spares.zeroed::<u8>(len).unwrap().iter().all(|&it| it == 0));
        for other in [len / 2, 2 * len] {
            let mut fresh = spares.any::<u8>(other).unwrap();
            assert_eq!((fresh[0], spares.footprint()), (0, 0));
            fresh[0] = 7;
        }
        spares.clear();
        assert_eq!(spares.footprint(), 0);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_large_array_takes_whole_huge_pages_unless_it_is_tight() {
        let bytes = HUGE_PAGE + 1;
        let rounded = Pages::<u8>::zeroed(bytes).unwrap();
        assert_eq!(rounded.as_ptr().align_offset(HUGE_PAGE), 0);
        assert!(rounded.footprint() >= 2 * HUGE_PAGE as u64);
        assert_eq!(Pages::<u8>::tight(bytes).unwrap().footprint(), bytes as u64);
    }
}

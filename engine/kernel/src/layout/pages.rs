//! Large zeroed arrays, on huge pages where the system has them.
//!
//! A solve touches hundreds of megabytes in a scattered order. With 4 kB pages the faults and the
//! TLB misses cost about as much as the solving. An array is also a mapping of its own, so that
//! dropping it gives the memory back to the system, which the budget counts on.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use fourmen_rules::Error;

const HUGE_PAGE: usize = 2 << 20;
/// Arrays below this size stay on the heap.
const SMALLEST_MAPPED: usize = HUGE_PAGE / 8;

pub enum Pages<T> {
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, std::ops::Range<usize>),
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
        Pages::new(len, HUGE_PAGE)
    }

    /// Not rounded up to a huge page: for arrays that are many, or kept for long.
    pub fn tight(len: usize) -> Result<Pages<T>, Error> {
        Pages::new(len, 1)
    }

    /// This array with whatever it holds, if it has at least `len` items, and else a new one.
    pub fn or_zeroed(self, len: usize) -> Result<Pages<T>, Error> {
        let kept = Some(self).filter(|it| it.len() >= len && len > 0);
        kept.map_or_else(|| Pages::zeroed(len), Ok)
    }

    /// The bytes that the array takes.
    pub fn footprint(&self) -> u64 {
        match self {
            Pages::Heap(items) => size_of_val(&items[..]) as u64,
            #[cfg(target_os = "linux")]
            Pages::Mapped(map, _) => map.len() as u64,
        }
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn new(len: usize, page: usize) -> Result<Pages<T>, Error> {
        let bytes = (len as u64).saturating_mul(size_of::<T>() as u64);
        let refused = || Error::OutOfMemory { bytes };
        #[cfg(target_os = "linux")]
        if (SMALLEST_MAPPED as u64..isize::MAX as u64).contains(&bytes) {
            return Pages::mapped(bytes as usize, page).map_err(|_| refused());
        }
        let items = bytemuck::allocation::try_zeroed_vec(len);
        items.map(Pages::Heap).map_err(|()| refused())
    }

    #[cfg(target_os = "linux")]
    fn mapped(bytes: usize, page: usize) -> std::io::Result<Pages<T>> {
        use memmap2::{Advice, MmapMut, MmapOptions};
        if page < HUGE_PAGE {
            let map = MmapOptions::new().len(bytes).populate().map_anon()?;
            return Ok(Pages::Mapped(map, 0..bytes));
        }
        let mut map = MmapMut::map_anon(bytes.next_multiple_of(page))?;
        // Linux aligns such a mapping by itself from 6.7 on.
        if map.as_ptr().align_offset(page) != 0 {
            drop(map);
            map = MmapMut::map_anon(bytes.next_multiple_of(page) + page)?;
        }
        // Only advice: ordinary pages work too.
        map.advise(Advice::HugePage).ok();
        let start = map.as_ptr().align_offset(page);
        Ok(Pages::Mapped(map, start..start + bytes))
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
            Pages::Mapped(map, used) => bytemuck::cast_slice(&map[used.clone()]),
        }
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Pages::Heap(items) => items,
            #[cfg(target_os = "linux")]
            Pages::Mapped(map, used) => bytemuck::cast_slice_mut(&mut map[used.clone()]),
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
    fn a_large_array_takes_whole_huge_pages_unless_it_is_tight() {
        let bytes = HUGE_PAGE + 1;
        let rounded = Pages::<u8>::zeroed(bytes).unwrap();
        assert_eq!(rounded.as_ptr().align_offset(HUGE_PAGE), 0);
        assert!(rounded.footprint() >= 2 * HUGE_PAGE as u64);
        assert_eq!(Pages::<u8>::tight(bytes).unwrap().footprint(), bytes as u64);
    }
}

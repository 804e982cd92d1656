//! Large zeroed arrays, on huge pages where the system has them.
//!
//! A solve touches hundreds of megabytes in a scattered order. With 4 kB pages the faults and the
//! TLB misses cost about as much as the solving.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub(crate) enum Pages<T> {
    Heap(Vec<T>),
    #[cfg(target_os = "linux")]
    Mapped(memmap2::MmapMut, std::ops::Range<usize>),
}

impl<T: Pod> Pages<T> {
    pub fn zeroed(len: usize) -> Pages<T> {
        #[cfg(target_os = "linux")]
        if let Some(pages) = Pages::mapped(len * size_of::<T>()) {
            return pages;
        }
        Pages::Heap(bytemuck::zeroed_vec(len))
    }

    #[cfg(target_os = "linux")]
    fn mapped(bytes: usize) -> Option<Pages<T>> {
        const HUGE_PAGE: usize = 2 << 20;
        if bytes < HUGE_PAGE / 8 {
            return None;
        }
        let map = memmap2::MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE) + HUGE_PAGE).ok()?;
        // Only advice: ordinary pages work too.
        map.advise(memmap2::Advice::HugePage).ok();
        let start = map.as_ptr().align_offset(HUGE_PAGE);
        Some(Pages::Mapped(map, start..start + bytes))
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

//! Memory straight from Linux, which may go to a shelf when it is dropped.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use memmap2::{Advice, MmapMut, MmapOptions};

use super::pages::HUGE_PAGE;

pub struct Mapping {
    /// Until it is dropped.
    map: Option<MmapMut>,
    start: usize,
    home: Weak<Shelf>,
}

/// Mappings that are not in use.
#[derive(Default)]
pub(super) struct Shelf(Mutex<Contents>);

#[derive(Default)]
struct Contents {
    mappings: Vec<Mapping>,
    /// The bytes that were freed for new mappings, and that none has taken yet.
    freed: usize,
}

impl Mapping {
    /// Zeroed, and of whole huge pages if that is the size of a `page`.
    pub(super) fn new(bytes: usize, page: usize) -> io::Result<Mapping> {
        let (mut map, mut start);
        if page < HUGE_PAGE {
            (map, start) = (MmapOptions::new().len(bytes).populate().map_anon()?, 0);
        } else {
            map = MmapMut::map_anon(bytes.next_multiple_of(page))?;
            start = map.as_ptr().align_offset(page);
            // Linux aligns such a mapping by itself from 6.7 on.
            if start != 0 {
                drop(map);
                map = MmapMut::map_anon(bytes.next_multiple_of(page) + page)?;
                start = map.as_ptr().align_offset(page);
            }
            // Only advice: ordinary pages work too.
            map.advise(Advice::HugePage).ok();
        }
        Ok(Mapping {
            map: Some(map),
            start,
            home: Weak::new(),
        })
    }

    pub(super) fn footprint(&self) -> usize {
        self.start + self.bytes().len()
    }

    #[inline]
    pub(super) fn bytes(&self) -> &[u8] {
        &self.map.as_deref().unwrap_or_default()[self.start..]
    }

    #[inline]
    pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.map.as_deref_mut().unwrap_or_default()[self.start..]
    }

    /// Has it go to the `shelf` when it is dropped, if that is still there.
    pub(super) fn return_to(&mut self, shelf: &Arc<Shelf>) {
        self.home = Arc::downgrade(shelf);
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        if let Some(shelf) = self.home.upgrade() {
            shelf.contents().mappings.push(Mapping {
                map: self.map.take(),
                start: self.start,
                home: Weak::new(),
            });
        }
    }
}

impl Shelf {
    /// One that is little larger than `bytes`. If there is none, it frees as much as a new one takes,
    /// so that the shelf never adds to the most that is held.
    pub fn take(&self, bytes: usize) -> Option<Mapping> {
        let Contents { mappings, freed } = &mut *self.contents();
        let page = if bytes < HUGE_PAGE { 0 } else { HUGE_PAGE };
        let fits = |it: &Mapping| (bytes..=bytes + bytes / 8 + page).contains(&it.bytes().len());
        mappings.sort_by_key(|it| it.bytes().len().abs_diff(bytes));
        if let Some(place) = mappings.iter().position(fits) {
            return Some(mappings.remove(place));
        }
        while *freed < bytes && !mappings.is_empty() {
            *freed += mappings.remove(0).footprint();
        }
        *freed = freed.saturating_sub(bytes);
        None
    }

    pub fn footprint(&self) -> usize {
        self.contents()
            .mappings
            .iter()
            .map(Mapping::footprint)
            .sum()
    }

    pub fn clear(&self) {
        *self.contents() = Contents::default();
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

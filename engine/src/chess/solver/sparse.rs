//! Numbered sets of cells end to end, without their empty bytes.
//!
//! Each has its number, a bit for each of its words that is not 0, for each of those a bit for each
//! of its bytes that is not 0, and those bytes.

use crate::chess::layout::{CellSet, Line};
use crate::simd::Lanes;

/// Must follow the last set, so that a whole line can always be read.
pub(super) const SLACK: usize = size_of::<Line>();

#[derive(Clone, Copy)]
pub(super) struct Sets<'a>(&'a [u8]);

#[inline(always)]
pub(super) fn push<V: Lanes>(bytes: &mut Vec<u8>, number: usize, cells: &CellSet) {
    let (lines, mut places): (&[Line; 8], _) = (bytemuck::cast_ref(cells), [0_u64; 8]);
    for (places, line) in places.iter_mut().zip(lines) {
        *places = !V::find(line, 0);
    }
    let summary: Line = bytemuck::cast(places);
    let words = !V::find(&summary, 0);
    bytes.extend_from_slice(&(number as u32).to_le_bytes());
    bytes.extend_from_slice(&words.to_le_bytes());
    push_some::<V>(bytes, &summary, words);
    for (line, places) in lines.iter().zip(places) {
        push_some::<V>(bytes, line, places);
    }
}

#[inline(always)]
fn push_some<V: Lanes>(bytes: &mut Vec<u8>, line: &Line, places: u64) {
    let end = bytes.len() + places.count_ones() as usize;
    bytes.extend_from_slice(&V::gather(line, places));
    bytes.truncate(end);
}

impl<'a> Sets<'a> {
    /// The last [`SLACK`] bytes belong to no set.
    pub fn new(bytes: &'a [u8]) -> Sets<'a> {
        Sets(bytes)
    }

    /// The number of the next set.
    #[inline(always)]
    pub fn peek(&self) -> Option<usize> {
        let number = self.0.first_chunk().filter(|_| self.0.len() > SLACK)?;
        Some(u32::from_le_bytes(*number) as usize)
    }

    /// The next set, which must exist.
    #[inline(always)]
    pub fn take<V: Lanes>(&mut self) -> CellSet {
        let words = u64::from_le_bytes(self.0[4..].as_chunks().0[0]);
        self.0 = &self.0[12..];
        let places: [u64; 8] = bytemuck::cast(self.take_some::<V>(words));
        let mut lines = [[0; 64]; 8];
        for (line, places) in lines.iter_mut().zip(places) {
            *line = self.take_some::<V>(places);
        }
        bytemuck::cast(lines)
    }

    #[inline(always)]
    fn take_some<V: Lanes>(&mut self, places: u64) -> Line {
        let mut line = [0; 64];
        V::scatter(&mut line, places, &self.0.as_chunks().0[0]);
        self.0 = &self.0[places.count_ones() as usize..];
        line
    }
}

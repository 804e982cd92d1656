//! Reads the positions of a section off a sheet, up to 64 at a time.
//!
//! A sheet has the squares of the black king side by side, and a section those of some other man,
//! its *fastest*. A *plane* has the bytes for all squares of those two, with the rest fixed. It is
//! read along the king's squares, transposed, and kept while the king goes through them.

use fourmen_kernel::layout::{Block, Line};
use fourmen_machine::simd::{Bytes, Lanes, Task};
use fourmen_rules::{Error, MAX_MEN};
use rustc_hash::FxHashMap;

use super::sheet::{Sheet, Walk};

/// A few times as many as a strip of a [tile](super::numbering::Numbering::tiles) goes through.
const KEPT: usize = 128;

pub(super) struct Planes<'a> {
    sheet: &'a Sheet,
    walk: &'a Walk<'a>,
    /// By the squares of the other men.
    places: FxHashMap<u64, usize>,
    planes: Vec<Block>,
}

/// Fills the bytes of the positions from a first one on.
pub(super) struct Read;

impl<'a> Planes<'a> {
    pub fn new(sheet: &'a Sheet, walk: &'a Walk) -> Result<Planes<'a>, Error> {
        Ok(Planes {
            sheet,
            walk,
            places: FxHashMap::default(),
            planes: Block::many(KEPT)?,
        })
    }

    /// By the square of the man at `shift`, the bytes of the positions that are otherwise as in `key`.
    #[inline(always)]
    fn line<V: Lanes>(&mut self, key: u64, shift: u32) -> Line {
        if shift == 0 {
            return self.sheet.line::<V>(key);
        }
        let rest = key & !63 & !(63 << shift);
        if let Some(&place) = self.places.get(&rest) {
            return self.planes[place].0[key as usize % 64];
        }
        if self.places.len() == KEPT {
            self.places.clear();
        }
        let place = self.places.len();
        self.places.insert(rest, place);
        let plane = &mut self.planes[place];
        for (square, line) in (0..).zip(&mut plane.0) {
            *line = self.sheet.line::<V>(rest | square << shift);
        }
        *plane = plane.transposed::<V>();
        plane.0[key as usize % 64]
    }
}

impl Task<(&mut Planes<'_>, usize, &mut [u8])> for Read {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (planes, mut first, mut bytes): (&mut Planes, usize, &mut [u8])) {
        let (numbering, shifts) = (planes.walk.numbering, &planes.walk.shifts[..]);
        let fastest = numbering.fastest();
        while !bytes.is_empty() {
            let (squares, count) = numbering.squares(first);
            let (count, mut start, mut row) = (count.min(bytes.len()), 0, Bytes::<V>::splat(0));
            // Another man steps aside where the fastest passes him, and the row goes on in another plane.
            while start < count {
                let (mut key, mut alike) = (0, u64::MAX << start);
                for (man, &shift) in shifts.iter().enumerate().take(MAX_MEN) {
                    let square = squares[man][start % 64];
                    key |= u64::from(square % 64) << (shift % 64);
                    alike &= if man == fastest {
                        u64::MAX
                    } else {
                        V::find(&squares[man], square)
                    };
                }
                let line = planes.line::<V>(key, shifts[fastest]);
                let order = (Bytes::<V>::load(&squares[fastest]) & Bytes::splat(63)).store();
                let found = Bytes::load(&V::permute(&line, &order));
                row = Bytes::splat(0).with(u8::MAX, alike).select(found, row);
                start += (alike >> start).trailing_ones() as usize;
            }
            match bytes.first_chunk_mut() {
                Some(room) => *room = row.store(),
                None => bytes[..count].copy_from_slice(&row.store()[..count]),
            }
            (first, bytes) = (first + count, &mut bytes[count..]);
        }
    }
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::layout::{Index, Pages};
    use fourmen_machine::simd::{Kernel, Simd};
    use fourmen_rules::Board;

    use super::*;
    use crate::syzygy::numbering::Numbering;
    use crate::syzygy::order::Order;

    #[test]
    fn in_every_order_they_give_the_bytes_that_are_found_one_by_one() {
        for name in ["KRvKN", "KNNvK", "KPvKP", "KPPvK"] {
            let index = Index::new(name.parse().unwrap(), Board::STANDARD);
            let mut sheet = Sheet::new(&index, (0..index.len()).collect(), Pages::zeroed).unwrap();
            let mut noise = 1_u32;
            for spaced in sheet.batches(usize::MAX).flat_map(|(_, blocks)| blocks) {
                for byte in spaced.block.0.as_flattened_mut() {
                    noise = noise.wrapping_mul(747_796_405).wrapping_add(1);
                    *byte = (noise >> 24) as u8;
                }
            }
            for order in Order::all(index.material()) {
                let numbering = Numbering::new(&order, 0);
                let (walk, first) = (sheet.walk(&numbering, false), numbering.len() / 3);
                let mut expected = vec![0; 20_001];
                sheet.gather(&walk, first, &mut expected, Simd::PORTABLE);
                for kernel in Kernel::available() {
                    let (mut planes, mut found) =
                        (Planes::new(&sheet, &walk).unwrap(), vec![0; 20_001]);
                    (Simd::new(kernel).unwrap()).run(&Read, (&mut planes, first, &mut found));
                    assert!(found == expected, "{order:?} {kernel}");
                }
            }
        }
    }
}

//! A *band* is the lines of every block for a few squares of the white king: all that some leaves
//! of the value stream are made of.

use std::borrow::Cow;

use fourmen_machine::sort;
use fourmen_rules::{Color, Error, Square, Symmetry, squares_of};

use super::Table;
use super::storage::{Form, Storage};
use crate::layout::{DeepCells, Line, Pages};

/// The bands of a packed table that are unpacked at one time, unless they would take more bytes.
const MOST_AT_ONCE: usize = 8;
const MOST_BYTES: u64 = 800_000_000;

pub(super) struct Band<'a> {
    /// One of the two is empty.
    borrowed: &'a [Line],
    unpacked: Pages<Line>,
    pub deep: Cow<'a, DeepCells>,
    lines_a_block: usize,
    /// By square: its place among a block's lines.
    places: [u8; 64],
}

/// A band's lines, ready to be looked up.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    lines: &'a [Line],
    band: &'a Band<'a>,
}

/// How many bands of a packed table are held at one time, and the bytes of each.
#[doc(hidden)]
pub fn bands_at_once(blocks: u64, symmetries: usize) -> (usize, u64) {
    let bytes = blocks * (symmetries * size_of::<Line>()) as u64;
    (
        ((MOST_BYTES / bytes.max(1)).min(MOST_AT_ONCE as u64) as usize).max(2),
        bytes,
    )
}

impl Band<'_> {
    #[inline(always)]
    pub fn lines(&self) -> Lines<'_> {
        let lines = if self.borrowed.is_empty() {
            &self.unpacked
        } else {
            self.borrowed
        };
        Lines { lines, band: self }
    }
}

impl<'a> Lines<'a> {
    #[inline(always)]
    pub fn get(self, block: usize, white: Square) -> &'a Line {
        let place = self.band.places[white.index()];
        &self.lines[block * self.band.lines_a_block + usize::from(place)]
    }
}

impl Table {
    /// A band with the lines of `kings` and of their mirror images.
    pub(super) fn band(&self, turn: Color, kings: &[Square]) -> Result<Band<'_>, Error> {
        let (mut borrowed, mut unpacked) = (&[][..], Pages::default());
        let (kings, deep) = match &self.storage {
            Storage::Plain(sides, deep) => {
                borrowed = bytemuck::cast_slice(&sides[turn]);
                (u64::MAX, Cow::Borrowed(deep))
            }
            Storage::Packed(sides) => {
                let kings = self.with_mirror_images(kings);
                let all = Vec::from_iter(0..self.index.len());
                unpacked = Pages::zeroed(all.len() * kings.count_ones() as usize)?;
                let deep = self.unpack(&sides[turn], kings, &all, &mut unpacked)?;
                (kings, Cow::Owned(deep))
            }
        };
        let mut places = [0; 64];
        for (place, king) in (0..).zip(squares_of(kings)) {
            places[king.index()] = place;
        }
        Ok(Band {
            borrowed,
            unpacked,
            deep,
            lines_a_block: kings.count_ones() as usize,
            places,
        })
    }

    /// Runs `job` for each of `kinds` on groups of the white king's squares that share a band.
    /// A job may hold two bands if there is only one kind.
    pub(super) fn for_king_groups<K: Copy + Send + Sync, R: Send>(
        &self,
        kinds: &[K],
        job: impl Fn(&[Square], K) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let board = self.board();
        let (mut groups, at_once): (Vec<u64>, _) = if self.form() == Form::Plain {
            // The lines of a rank lie close in each block, and two ranks fill the lanes of a hash.
            let ranks = |first: u8| board.mask() & 0xffff_u64 << (8 * first);
            (
                (0..board.height()).step_by(2).map(ranks).collect(),
                usize::MAX,
            )
        } else {
            let symmetries = Symmetry::group(self.material(), board).len();
            let (bands, _) = bands_at_once(self.index.len() as u64, symmetries);
            let orbit = |king| self.with_mirror_images(&[king]);
            (
                board.squares().map(orbit).collect(),
                bands * kinds.len() / 2,
            )
        };
        // Groups of one size go together, so that their jobs end together.
        sort::ascending(&mut groups, |&kings| kings);
        sort::ascending(&mut groups, |kings| kings.count_ones().into());
        groups.dedup();
        let with_kinds = |&kings| kinds.iter().map(move |&kind| (kings, kind));
        let jobs = Vec::from_iter(groups.iter().flat_map(with_kinds));
        let run = |&(kings, kind): &(u64, K)| job(&Vec::from_iter(squares_of(kings)), kind);
        let threads = self.executor.workers.threads();
        let at_once = (at_once - at_once % threads).max(at_once.min(threads));
        let run_some = |jobs| self.executor.workers.map(jobs, run);
        jobs.chunks(at_once).flat_map(run_some).collect()
    }

    fn with_mirror_images(&self, kings: &[Square]) -> u64 {
        let (board, set) = (
            self.board(),
            kings.iter().fold(0, |set, king| set | king.bit()),
        );
        Symmetry::group(self.material(), board)
            .fold(0, |all, symmetry| all | symmetry.apply_to_set(board, set))
    }
}

#[cfg(test)]
mod tests {
    use fourmen_rules::{Board, Metric, TableKey};

    use super::*;
    use crate::layout::Executor;

    #[test]
    fn each_square_meets_each_kind_once_however_many_kinds_there_are() {
        let executor = Executor::single();
        let key = TableKey::new("KRvK".parse().unwrap(), Board::STANDARD, Metric::Dtm);
        let storage = Storage::empty(Form::Packed, "".as_ref()).unwrap();
        let table = Table::new(key, storage, executor.into());
        for count in 1..=MOST_AT_ONCE {
            let mut met = vec![Vec::new(); count];
            let job = |kings: &[Square], kind: usize| Ok((kings.to_vec(), kind));
            let kinds = Vec::from_iter(0..count);
            for (kings, kind) in table.for_king_groups(&kinds, job).unwrap() {
                met[kind].extend(kings);
            }
            met.iter_mut().for_each(|kings| kings.sort());
            assert_eq!(met, vec![Vec::from_iter(Board::STANDARD.squares()); count]);
        }
    }
}

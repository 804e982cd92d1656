//! The value stream: the table unfolded, every position in the order of [`Placements`].

use std::io::{self, BufWriter, Write};

use super::Table;
use super::storage::Band;
use crate::chess::layout::{DEEP, INVALID, Slot};
use crate::chess::rules::{Color, Metric, Placements, Square, Symmetry};
use crate::simd::{Lanes, Task, prefetch};

/// Placements unfolded at a time: few, so that the next ones' lines can all be on their way.
const BATCH: usize = 8;

/// A part of the stream: a side to move and a square of the white king.
type Leaf = (Color, Square);

/// The white king of a leaf, and room for a batch of its lines.
type Piece = (Square, [u8; BATCH * 64]);

impl Table {
    /// Writes a byte for every position, in the order of [`Placements`]: 0 invalid, 1 draw,
    /// otherwise 2 + plies to mate. From 253 plies on it is the byte 255, then the plies as a
    /// little-endian u16.
    ///
    /// At a distance d to zeroing, a win is 2d + 1 and a loss 2d + 2. From 255 on it is the byte
    /// 255, then that code as a little-endian u16.
    pub fn write_stream(&self, out: impl Write) -> io::Result<()> {
        let (stream, mut out) = (Stream::new(self), BufWriter::new(out));
        for turn in Color::ALL {
            for king in self.board().squares() {
                stream.write_leaves(turn, &[king], &mut |_, bytes| out.write_all(bytes))?;
            }
        }
        out.flush()
    }
}

pub(super) struct Stream<'a> {
    table: &'a Table,
    /// For each placement of the men between the kings, in order.
    slots: Vec<Option<Slot>>,
    /// By symmetry, then by the number of a square on the board: the index of its image.
    images: [[u8; 64]; 8],
}

impl<'a> Stream<'a> {
    pub fn new(table: &'a Table) -> Stream<'a> {
        let (material, board) = (table.material(), table.board());
        let men: Vec<_> = material.pieces().skip(1).collect();
        let mut slots = Vec::new();
        Placements::of_table(material, board).for_each_between_kings(|squares| {
            slots.push(
                table
                    .index
                    .slot_of(squares.iter().copied().zip(men.iter().copied())),
            );
        });
        let mut images = [[0; 64]; 8];
        for symmetry in Symmetry::group(material, board) {
            for (image, square) in images[symmetry.bits() as usize]
                .iter_mut()
                .zip(board.squares())
            {
                *image = symmetry.apply(board, square).index() as u8;
            }
        }
        Stream {
            table,
            slots,
            images,
        }
    }

    /// How many batches a leaf is unfolded in.
    pub fn batches(&self) -> usize {
        self.slots.len().div_ceil(BATCH)
    }

    /// Writes the leaf of each of `kings` piece by piece, in turns, with its place among them.
    pub fn write_leaves(
        &self,
        turn: Color,
        kings: &[Square],
        write: &mut dyn FnMut(usize, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut leaves = Leaves::new(self, turn, kings);
        for batch in 0..self.batches() {
            leaves.unfold(batch);
            for (i, &king) in kings.iter().enumerate() {
                leaves.ask_for_next(i);
                let codes = leaves.codes(i);
                if !self.table.deep.is_empty() && codes.contains(&DEEP) {
                    write(
                        i,
                        &self.spell_out_deep((turn, king), self.slots_of(batch), codes),
                    )?;
                } else {
                    write(i, codes)?;
                }
            }
        }
        Ok(())
    }

    fn slots_of(&self, batch: usize) -> &[Option<Slot>] {
        let rest = self.slots.get(batch * BATCH..).unwrap_or_default();
        &rest[..rest.len().min(BATCH)]
    }

    /// `codes` with two more bytes after each [`DEEP`].
    fn spell_out_deep(&self, (turn, king): Leaf, slots: &[Option<Slot>], codes: &[u8]) -> Vec<u8> {
        let (table, board) = (self.table, self.table.board());
        let less = if table.metric == Metric::Dtm { 2 } else { 0 };
        let mut bytes = Vec::with_capacity(3 * codes.len());
        for (slot, line) in slots.iter().zip(codes.chunks(board.area())) {
            let Some(slot) = slot.filter(|_| line.contains(&DEEP)) else {
                bytes.extend(line);
                continue;
            };
            let deep = table.deep.of_block(turn, slot.block());
            let white = table.index.image(slot, king);
            let deep = &deep[deep.partition_point(|cell| cell.kings[0] < white)..];
            let mut by_black = [0u16; 64];
            for cell in deep.iter().take_while(|cell| cell.kings[0] == white) {
                by_black[cell.kings[1].index()] = cell.code;
            }
            for (&code, &black) in line
                .iter()
                .zip(&self.images[slot.symmetry().bits() as usize])
            {
                bytes.push(code);
                if code == DEEP {
                    bytes.extend(
                        by_black[usize::from(black)]
                            .saturating_sub(less)
                            .to_le_bytes(),
                    );
                }
            }
        }
        bytes
    }
}

/// Some leaves with one side to move, unfolded side by side a batch at a time.
pub(super) struct Leaves<'a> {
    stream: &'a Stream<'a>,
    band: Band<'a>,
    pieces: Vec<Piece>,
    batch: usize,
    /// A batch's placements, divided among the leaves.
    share: usize,
}

impl<'a> Leaves<'a> {
    pub fn new(stream: &'a Stream<'a>, turn: Color, kings: &[Square]) -> Leaves<'a> {
        Leaves {
            stream,
            band: stream.table.band(turn, kings),
            pieces: kings.iter().map(|&king| (king, [0; _])).collect(),
            batch: 0,
            share: BATCH.div_ceil(kings.len()),
        }
    }

    pub fn unfold(&mut self, batch: usize) {
        self.batch = batch;
        let job = (
            &self.band,
            self.stream.slots_of(batch),
            &mut self.pieces[..],
        );
        self.stream.table.executor.simd.run(self.stream, job);
    }

    /// The batch's codes in leaf `i`.
    pub fn codes(&self, i: usize) -> &[u8] {
        let placements = self.stream.slots_of(self.batch).len();
        &self.pieces[i].1[..placements * self.stream.table.board().area()]
    }

    /// The positions of a leaf that come before the batch.
    pub fn offset(&self) -> u64 {
        (self.batch * BATCH * self.stream.table.board().area()) as u64
    }

    /// Lets a share of the next batch's lines arrive while leaf `i` is worked on.
    #[inline]
    pub fn ask_for_next(&self, i: usize) {
        let next = self.stream.slots_of(self.batch + 1);
        for &slot in next.iter().skip(i * self.share).take(self.share).flatten() {
            for &(king, _) in &self.pieces {
                let white = self.stream.table.index.image(slot, king);
                prefetch(self.band.line(slot.block(), white));
            }
        }
    }
}

/// Writes a line of codes for each slot into each piece. A line overwrites the padding of the last.
impl Task<(&Band<'_>, &[Option<Slot>], &mut [Piece])> for Stream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (band, slots, pieces): (&Band, &[Option<Slot>], &mut [Piece])) {
        let area = self.table.board().area();
        for (i, slot) in slots.iter().enumerate() {
            for (king, buffer) in &mut *pieces {
                let line = &mut buffer[i * area..][..64];
                let Some(slot) = *slot else {
                    line.fill(INVALID);
                    continue;
                };
                let images = &self.images[slot.symmetry().bits() as usize];
                let white = self.table.index.image(slot, *king);
                line.copy_from_slice(&V::permute(band.line(slot.block(), white), images));
            }
        }
    }
}

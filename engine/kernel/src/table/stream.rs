//! The value stream: the table unfolded, every position in the order of [`Placements`].

use std::io::{self, BufWriter, Write};

use fourmen_machine::simd::{Lanes, Task, prefetch};
use fourmen_rules::{Color, Error, Metric, Placements, Square, Symmetry};

use super::Table;
use super::band::Band;
use crate::layout::{DEEP, INVALID, Slot};

/// Placements unfolded at a time: few, so that the next ones' lines can all be on their way.
const BATCH: usize = 8;

/// A *leaf* is the part of the stream with one side to move and one square of the white king.
/// This is that square, and room for a batch of its lines.
type Piece = (Square, [u8; BATCH * 64]);

/// Takes the place of a leaf among others, and its next bytes.
type PieceWriter<'a, E> = &'a mut dyn FnMut(usize, &[u8]) -> Result<(), E>;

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
                let leaf = Leaves::new(&stream, turn, &[king]).map_err(io::Error::other)?;
                leaf.write(&mut |_, bytes| out.write_all(bytes))?;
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

    fn slots_of(&self, batch: usize) -> &[Option<Slot>] {
        let rest = self.slots.get(batch * BATCH..).unwrap_or_default();
        &rest[..rest.len().min(BATCH)]
    }
}

/// Some leaves with one side to move, unfolded side by side a batch at a time.
pub(super) struct Leaves<'a> {
    stream: &'a Stream<'a>,
    turn: Color,
    band: Band<'a>,
    pieces: Vec<Piece>,
    batch: usize,
    /// A batch's placements, divided among the leaves.
    share: usize,
}

impl<'a> Leaves<'a> {
    pub fn new(stream: &'a Stream<'a>, turn: Color, kings: &[Square]) -> Result<Self, Error> {
        Ok(Leaves {
            stream,
            turn,
            band: stream.table.band(turn, kings)?,
            pieces: kings.iter().map(|&king| (king, [0; _])).collect(),
            batch: 0,
            share: BATCH.div_ceil(kings.len()),
        })
    }

    /// Writes each leaf piece by piece, in turns, with its place among them.
    pub fn write<E>(mut self, write: PieceWriter<E>) -> Result<(), E> {
        let mut spelled = Vec::new();
        for batch in 0..self.stream.batches() {
            self.unfold(batch);
            for i in 0..self.pieces.len() {
                self.ask_for_next(i);
                if !self.band.deep.is_empty() && has_deep(self.codes(i)) {
                    self.spell_out_deep(i, &mut spelled);
                    write(i, &spelled)?;
                } else {
                    write(i, self.codes(i))?;
                }
            }
        }
        Ok(())
    }

    /// The batch's codes in leaf `i`, with two more bytes after each [`DEEP`].
    fn spell_out_deep(&self, i: usize, bytes: &mut Vec<u8>) {
        let Stream { table, images, .. } = self.stream;
        let less = if table.metric == Metric::Dtm { 2 } else { 0 };
        let lines = self.codes(i).chunks(table.board().area());
        bytes.clear();
        for (slot, line) in self.stream.slots_of(self.batch).iter().zip(lines) {
            let Some(slot) = slot.filter(|_| has_deep(line)) else {
                bytes.extend_from_slice(line);
                continue;
            };
            let deep = self.band.deep.of_block(self.turn, slot.block());
            let white = table.index.image(slot, self.pieces[i].0);
            let deep = &deep[deep.partition_point(|cell| cell.kings[0] < white)..];
            let mut by_black = [0u16; 64];
            for cell in deep.iter().take_while(|cell| cell.kings[0] == white) {
                by_black[cell.kings[1].index()] = cell.code.saturating_sub(less);
            }
            // Each cell writes three bytes, and only a deep one keeps the last two.
            let (mut spelled, mut end) = ([0; 3 * 64], 0);
            for (&code, &black) in line.iter().zip(&images[slot.symmetry().bits() as usize]) {
                let [low, high] = by_black[usize::from(black % 64)].to_le_bytes();
                spelled[end..][..3].copy_from_slice(&[code, low, high]);
                end += 1 + 2 * usize::from(code == DEEP);
            }
            bytes.extend_from_slice(&spelled[..end]);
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
        let (next, lines) = (self.stream.slots_of(self.batch + 1), self.band.lines());
        for &slot in next.iter().skip(i * self.share).take(self.share).flatten() {
            for &(king, _) in &self.pieces {
                let white = self.stream.table.index.image(slot, king);
                prefetch(lines.get(slot.block(), white));
            }
        }
    }
}

/// No branch for each byte, so that it is vectorised.
#[inline]
fn has_deep(codes: &[u8]) -> bool {
    codes.iter().fold(0, |most, &code| code.max(most)) == DEEP
}

/// Writes a line of codes for each slot into each piece. A line overwrites the padding of the last.
impl Task<(&Band<'_>, &[Option<Slot>], &mut [Piece])> for Stream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (band, slots, pieces): (&Band, &[Option<Slot>], &mut [Piece])) {
        let (area, lines) = (self.table.board().area(), band.lines());
        for (i, slot) in slots.iter().enumerate() {
            for (king, buffer) in &mut *pieces {
                let line = &mut buffer[i * area..][..64];
                let Some(slot) = *slot else {
                    line.fill(INVALID);
                    continue;
                };
                let images = &self.images[slot.symmetry().bits() as usize];
                let white = self.table.index.image(slot, *king);
                line.copy_from_slice(&V::permute(lines.get(slot.block(), white), images));
            }
        }
    }
}

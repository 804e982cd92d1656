//! The value stream: the table unfolded, every position in the order of [`Placements`].

use std::io::{self, BufWriter, Write};

use sha2::{Digest, Sha256};

use super::Table;
use crate::chess::format::Fingerprint;
use crate::chess::layout::{DEEP, INVALID, Slot};
use crate::chess::rules::{Color, Placements, Square, Symmetry};
use crate::simd::{Lanes, Task, prefetch};

/// Placements unfolded at a time: few, so that the next ones' lines can all be on their way.
const BATCH: usize = 8;

/// A part of the stream: a side to move and a square of the white king.
type Leaf = (Color, Square);

/// The white king of a leaf, and room for a batch of its lines.
type Piece = (Square, [u8; BATCH * 64]);

impl Table {
    /// Writes a byte for every position, in the order of [`Placements`]: 0 invalid, 1 draw,
    /// otherwise 2 + plies. From 253 plies on it is the byte 255, then the plies as a
    /// little-endian u16.
    pub fn write_stream(&self, out: impl Write) -> io::Result<()> {
        let (stream, mut out) = (Stream::new(self), BufWriter::new(out));
        for turn in Color::ALL {
            for king in self.board().squares() {
                stream.write_leaves(turn, &[king], &mut |_, bytes| out.write_all(bytes))?;
            }
        }
        out.flush()
    }

    pub(crate) fn hash_stream(&self) -> Fingerprint {
        let stream = Stream::new(self);
        // The leaves of one rank go together, as their lines lie close in each block.
        let squares: Vec<Square> = self.board().squares().collect();
        let ranks = squares.chunks(self.board().width().into());
        let jobs = Color::ALL
            .into_iter()
            .flat_map(|turn| ranks.clone().map(move |rank| (turn, rank)));
        let digests = self.executor.workers.map(jobs, |(turn, kings)| {
            let mut hashers = vec![Sha256::new(); kings.len()];
            let hashed =
                stream.write_leaves(turn, kings, &mut |i, bytes| hashers[i].write_all(bytes));
            hashed.expect("hashing cannot fail");
            hashers
                .into_iter()
                .flat_map(Sha256::finalize)
                .collect::<Vec<u8>>()
        });
        Fingerprint(Sha256::digest(digests.concat()).into())
    }
}

struct Stream<'a> {
    table: &'a Table,
    /// For each placement of the men between the kings, in order.
    slots: Vec<Option<Slot>>,
    /// By symmetry, then by the number of a square on the board: the index of its image.
    images: [[u8; 64]; 8],
}

impl<'a> Stream<'a> {
    fn new(table: &'a Table) -> Stream<'a> {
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

    /// Writes the leaf of each of `kings` piece by piece, in turns, with its place among them.
    fn write_leaves(
        &self,
        turn: Color,
        kings: &[Square],
        write: &mut dyn FnMut(usize, &[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut pieces: Vec<Piece> = kings.iter().map(|&king| (king, [0; _])).collect();
        let mut batches = self.slots.chunks(BATCH).peekable();
        while let Some(slots) = batches.next() {
            let next = batches.peek().copied().unwrap_or_default();
            let mut upcoming = next.chunks(BATCH.div_ceil(kings.len()));
            self.table
                .executor
                .simd
                .run(self, (turn, slots, &mut pieces[..]));
            for (i, (king, buffer)) in pieces.iter().enumerate() {
                self.ask_for(turn, upcoming.next().unwrap_or_default(), kings);
                let codes = &buffer[..slots.len() * self.table.board().area()];
                if !self.table.deep.is_empty() && codes.contains(&DEEP) {
                    write(i, &self.spell_out_deep((turn, *king), slots, codes))?;
                } else {
                    write(i, codes)?;
                }
            }
        }
        Ok(())
    }

    /// Lets the lines of the next batch arrive while this one is written.
    fn ask_for(&self, turn: Color, slots: &[Option<Slot>], kings: &[Square]) {
        let blocks = self.table.blocks(turn);
        for slot in slots.iter().flatten() {
            for &king in kings {
                prefetch(&blocks[slot.block()].0[self.table.index.image(*slot, king).index()]);
            }
        }
    }

    /// `codes` with its distance after each [`DEEP`].
    fn spell_out_deep(&self, leaf: Leaf, slots: &[Option<Slot>], codes: &[u8]) -> Vec<u8> {
        let board = self.table.board();
        let mut bytes = Vec::new();
        for (i, &code) in codes.iter().enumerate() {
            let deep = slots[i / board.area()]
                .filter(|_| code == DEEP)
                .and_then(|slot| {
                    let kings = [leaf.1, board.square(i % board.area())];
                    self.table
                        .deep
                        .get(&self.table.index.cell_in(slot, leaf.0, kings))
                });
            bytes.push(code);
            if let Some(plies) = deep {
                bytes.extend(plies.to_le_bytes());
            }
        }
        bytes
    }
}

/// Writes a line of codes for each slot into each piece. A line overwrites the padding of the last.
impl Task<(Color, &[Option<Slot>], &mut [Piece])> for Stream<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(&self, (turn, slots, pieces): (Color, &[Option<Slot>], &mut [Piece])) {
        let (board, blocks) = (self.table.board(), self.table.blocks(turn));
        for (i, slot) in slots.iter().enumerate() {
            for (king, buffer) in &mut *pieces {
                let line = &mut buffer[i * board.area()..][..64];
                let Some(slot) = slot else {
                    line.fill(INVALID);
                    continue;
                };
                let images = &self.images[slot.symmetry().bits() as usize];
                let white = self.table.index.image(*slot, *king).index();
                line.copy_from_slice(&V::permute(&blocks[slot.block()].0[white], images));
            }
        }
    }
}

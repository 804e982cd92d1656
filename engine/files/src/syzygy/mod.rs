//! Syzygy's two files for an ending.
//!
//! A file has a *section* for each side to move that it stores, and with pawns for each file of the
//! leading pawn. [`results`] and [`distances`] work out on a [`sheet`] what each position needs,
//! [`choice`] picks the [`order`] of the men, [`portions`] puts the values in that order, and
//! [`coding`] compresses them. The [`reader`] goes the way back, through the [`locator`].
//!
//! # The format
//!
//! This description comes from reading [Fathom](https://github.com/jdart1/Fathom), the MIT-licensed
//! reader, and the checksum and the ends of frames from Syzygy's generator. Numbers are
//! little-endian, except the code words. Squares count from a1 = 0 to h8 = 63, rank by rank.
//!
//! A file is named for its ending with White as the stronger side; a position with the colours the
//! other way round is looked up with colours swapped and ranks mirrored. The file is made of
//! *sections*, each a list of small numbers with one for every position:
//!
//! | | sections |
//! |---|---|
//! | `.rtbw` | one for each side to move; only White's if both sides have the same men |
//! | `.rtbz` | one, for the side to move that the writer chose. For the other side a reader searches one ply |
//!
//! With pawns there are four times as many: those above for each of the board's files a to d, on
//! which the first pawn of the lead can stand. These are called *pawn files* below.
//!
//! ## What is stored
//!
//! In a `.rtbw` file the numbers 0 to 4 are loss, blessed loss, draw, cursed win and win. A cursed
//! win or a blessed loss is one that the fifty-move rule turns into a draw. A reader first tries
//! all captures, and takes the better of the best one and the stored result. So where a capture is
//! as good as any move, the file may hold any result up to the true one. Captures en passant are
//! left to the reader altogether.
//!
//! A reader turns to the `.rtbz` file only when it knows the result, and only if that is no draw
//! and no capture or pawn move wins. The stored number is a place in one of four *maps*, chosen by
//! the result, and the entry `e` there gives the distance:
//!
//! | map | distance |
//! |---|---|
//! | wins, losses | `e + 1`, or `2e + 1` if the section counts moves, which ours never do. A mated side is stored as a loss in 1 |
//! | cursed wins, blessed losses | `2e + 101` |
//!
//! Whatever no reader looks at, invalid positions included, may hold any number. That freedom is
//! why the files are small.
//!
//! ## The number of a position
//!
//! The men are divided into *groups*. Each group's placement is one digit of the position's number,
//! and the header says in which order the men come. The groups take their squares in this order:
//!
//! 1. **The lead** takes away the board's symmetry.
//!    - With pawns, it is the pawns of the side that has fewer, not counting a side with none. The
//!      squares a2, h2, a3, h3 … a7, h7, b2, g2 … e7 get the numbers 47 down to 0. The first pawn
//!      is the one with the highest number, and the board is mirrored to put it on the files a to
//!      d. Its rank varies slowest, and the other pawns are a *choice* among the lower numbers.
//!    - Without pawns, it is three men that have no twin, or else the two kings. The board is
//!      turned to put the first man in the triangle a1-d1-d4, and to put the first man that is off
//!      the diagonal a1-h8 below it. The placements with the first man off the diagonal come first,
//!      then those with the second off it, and so on. Within each case the squares ascend, the last
//!      man fastest. Three men have 31,332 placements. Two kings, which may not touch, have 462.
//! 2. **The other side's pawns** are a choice among the squares of ranks 2 to 7 that the lead has
//!    left.
//! 3. **Each further group** of identical men is a choice among the squares that the earlier groups
//!    have left.
//!
//! A *choice* of the places p₁ < p₂ < … among those available, counted from 0, has the number
//! C(p₁, 1) + C(p₂, 2) + ….
//!
//! The header gives the lead and the other pawns their places among the digits, where 0 is the
//! least significant. The further groups fill the remaining places from there upwards.
//!
//! ## Compression
//!
//! A *phrase* is a single number or two phrases end to end, up to 256 numbers in all, and a section
//! has up to 4095 of them. Its numbers are cut into phrases, and each is written as a word of a
//! canonical Huffman code. Phrases are listed by their words, the longest and lowest first; those
//! without a word come last.
//!
//! A single number has *depth* 0, and any other phrase one more than its deeper half. **fourmen
//! writes no phrase deeper than 16**, and reads any depth. The limit is that of shakmaty-syzygy
//! 0.28, a reader in Rust. It does not count again the phrases that it has already met in the list,
//! so whether it refuses a deeper file depends on their order. It never refuses a depth of 16.
//!
//! The words fill *frames* of a fixed size, from the highest bit of each byte. No word crosses into
//! the next frame, and a frame holds at most 65,536 numbers. Its last word may stand for a phrase
//! of which it holds only the start, though never in our files. To find a number, a reader starts
//! from a *signpost*. The section is divided into equal *spans*, and each has a signpost that gives
//! the frame of its middle number and the place there.
//!
//! Our frames are small. Larger ones would save few bytes, and could make Fathom's probes slower
//! than they are on the published files.
//!
//! ## Layout
//!
//! | part | holds |
//! |---|---|
//! | 4 bytes | `71 e8 23 5d` in a `.rtbw` file, `d7 66 0c a5` in a `.rtbz` file |
//! | 1 byte | 16 × the number of men, plus 1 if the sides have different men, plus 2 if there are pawns |
//! | the orders, for each pawn file | A byte for the lead's place, one for the other pawns' if there are any, and one for each man: 1 to 6 for P, N, B, R, Q, K, plus 8 for Black. The low four bits are for the first section and the high four for the second. Then padding to an even length |
//! | the descriptions | one for each section, by pawn file and then by side; see below |
//! | the maps of a `.rtbz` file | for each section that has them, four lists in the order wins, losses, cursed wins, blessed losses, each led by its length as a byte. Then padding to an even length |
//! | the signposts of each section | the frame as u32, and the place in it as u16 |
//! | the frames' lengths of each section | one less than the count of its numbers, as u16 |
//! | the frames of each section | starting at a multiple of 64 bytes. Then padding to such a multiple |
//! | 16 bytes | a checksum, which other readers ignore. They do require that the file's length leaves 16 when divided by 64 |
//!
//! A description starts with a byte of flags:
//!
//! | flag | meaning |
//! |--:|---|
//! | 1 | the distances are for Black to move |
//! | 2 | the section has maps. Without them the stored number is the entry |
//! | 4 | its wins count plies and not moves |
//! | 8 | so do its losses |
//! | 16 | the maps' lengths and entries are u16, from an even offset. Ours never are |
//! | 128 | All its numbers are the same. One byte with that number ends the description; in a `.rtbz` file it must be 0 |
//!
//! Without flag 128, these fields follow:
//!
//! | size | field |
//! |---|---|
//! | 2 bytes | the binary logarithms of a frame's bytes and of a span |
//! | 1 byte | how many lengths follow those of the real frames, so that the last signpost has a frame to name |
//! | u32 | the number of frames |
//! | 2 bytes | the bits of the longest word, at most 32, and of the shortest |
//! | u16 each | for each length from the shortest, the first phrase with such a word |
//! | u16 | the number of phrases |
//! | 3 bytes each | a phrase's two halves, 12 bits each. A second half of 4095 makes the first a single number. Then padding to an even length |
//!
//! ## The checksum
//!
//! Syzygy's generator cuts the rest of the file into pieces of 16 MiB, takes the `CityHashCrc256`
//! of each, and ends the file with the `CityHashCrc128` of those digests. Both functions are those
//! of CityHash 1.0.3. Our own files end in a [`seal`] instead, whose layout is in
//! `docs/formats.md`.

mod checksum;
mod choice;
mod coding;
mod container;
mod digits;
mod distances;
mod locator;
mod maps;
mod name;
mod numbering;
mod order;
mod planes;
mod portions;
#[cfg(feature = "faults")]
mod published;
mod reader;
mod results;
mod seal;
mod sheet;
mod spool;
mod sub_table;
mod work;

use fourmen_kernel::layout::Shared;
use fourmen_rules::Error;

pub use name::{MAX_SYZYGY_MEN, Name, SyzygyKind, key_of};
#[cfg(feature = "faults")]
pub use published::imitate_published;
pub use reader::{Reader, Stored};
pub use seal::Seal;
pub use sub_table::Results;
pub use work::Work;

impl Work<'_> {
    /// The bytes of a file, given the tables that captures lead to.
    pub fn write(&self, seal: Seal, captured: &[Shared]) -> Result<Vec<u8>, Error> {
        let sections = self.executor.workers.enter(|| match seal.name.kind {
            SyzygyKind::Wdl => results::sections(self, captured),
            SyzygyKind::Dtz => distances::sections(self),
        })?;
        Ok(seal.close(container::assemble(seal.name, sections)))
    }
}

//! The streams of a chunk: which guesses missed, by how much, and the codes of the deep cells.
//!
//! They share one zstd frame, in which each starts a new block and so gets its own Huffman code.

use std::io::{self, Write};
use std::ops::Range;

use fourmen_kernel::layout::CELLS;
use fourmen_kernel::report::fields::Fields;
use fourmen_machine::simd::{Bytes, Lanes};
use zstd::zstd_safe::{CParameter, DCtx};

use super::super::chunk::BLOCKS;
use super::model::{Channel, DOUBTS, Guess, KINDS};

/// The last two are the low and the high bytes of the long codes.
const STREAMS: usize = DOUBTS + KINDS + 2;

/// Follows the last byte of a stream, so that a whole line can be read or written there.
const SLACK: usize = 64;

pub(in super::super) struct Writer {
    /// Those of the bits and of the misses have all their room from the start.
    streams: [Vec<u8>; STREAMS],
    bits: [usize; DOUBTS],
    /// The last, unfinished word of each stream of bits.
    pending: [u64; DOUBTS],
    bytes: [usize; KINDS],
}

pub(super) struct Reader {
    data: Vec<u8>,
    /// What is left of each stream: in bits for the doubts, and else in bytes.
    left: [Range<usize>; STREAMS],
}

impl Writer {
    pub fn new() -> Writer {
        let room = |stream| match stream {
            _ if stream < DOUBTS => BLOCKS * CELLS / 8 + SLACK,
            _ if stream < DOUBTS + KINDS => BLOCKS * CELLS + SLACK,
            _ => 0,
        };
        Writer {
            streams: std::array::from_fn(|stream| vec![0; room(stream)]),
            bits: [0; _],
            pending: [0; _],
            bytes: [0; _],
        }
    }

    pub fn push_long_code(&mut self, code: u16) {
        let halves = self.streams[DOUBTS + KINDS..].iter_mut();
        (halves.zip(code.to_le_bytes())).for_each(|(stream, byte)| stream.push(byte));
    }

    /// The chunk's bytes. The writer is then ready for the next.
    pub fn finish(&mut self) -> io::Result<Vec<u8>> {
        for ((stream, bits), word) in self.streams.iter_mut().zip(self.bits).zip(self.pending) {
            stream.as_chunks_mut().0[bits / 64] = word.to_le_bytes();
        }
        let long = [self.streams[STREAMS - 1].len(); 2];
        let lengths = [&self.bits.map(|it| it.div_ceil(8))[..], &self.bytes, &long].concat();
        let head = lengths.iter().flat_map(|&it| (it as u32).to_le_bytes());
        let mut frame = zstd::Encoder::new(Vec::from_iter(head), 1)?;
        // Short matches cost more than they save, and take longer to unpack.
        frame.set_parameter(CParameter::MinMatch(7))?;
        frame.set_pledged_src_size(Some(lengths.iter().sum::<usize>() as u64))?;
        for (stream, length) in self.streams.iter().zip(lengths) {
            frame.write_all(&stream[..length])?;
            if length > SLACK {
                frame.flush()?;
            }
        }
        self.streams[DOUBTS + KINDS..]
            .iter_mut()
            .for_each(Vec::clear);
        (self.bits, self.pending, self.bytes) = Default::default();
        frame.finish()
    }
}

impl Channel for Writer {
    #[inline(always)]
    fn settle<V: Lanes>(&mut self, guess: &Guess<V>, line: &[u8; 64]) -> Bytes<V> {
        let is_valid = Bytes::splat(0).with(u8::MAX, guess.valid);
        let score = is_valid.select(Bytes::load(line), guess.score);
        let missed = !score.equals(guess.score).find(u8::MAX);
        for doubt in 0..DOUBTS {
            let cells = guess.doubt.find(doubt as u8) & guess.valid;
            let (start, bits) = (self.bits[doubt], V::extract(missed, cells));
            let wide = u128::from(bits) << (start % 64) | u128::from(self.pending[doubt]);
            self.streams[doubt].as_chunks_mut().0[start / 64] = (wide as u64).to_le_bytes();
            self.bits[doubt] += cells.count_ones() as usize;
            self.pending[doubt] = (wide >> ((self.bits[doubt] ^ start) & 64)) as u64;
        }
        let is_second = score.equals(guess.second);
        let misses = is_second
            .select(Bytes::splat(0), score - guess.origin)
            .store();
        for kind in 0..KINDS {
            let (cells, end) = (missed & guess.kinds[kind], &mut self.bytes[kind]);
            self.streams[DOUBTS + kind][*end..][..64].copy_from_slice(&V::gather(&misses, cells));
            *end += cells.count_ones() as usize;
        }
        score
    }
}

impl Reader {
    pub fn new(packed: &[u8], context: &mut DCtx) -> Option<Reader> {
        let (mut fields, mut total) = (Fields(packed), 0);
        let mut left = [const { 0..0 }; STREAMS];
        for (stream, left) in left.iter_mut().enumerate() {
            let length = Some(fields.u32()? as usize).filter(|&it| it <= BLOCKS * CELLS)?;
            let unit = if stream < DOUBTS { 8 } else { 1 };
            *left = unit * total..unit * (total + length);
            total += length;
        }
        let mut data = Vec::new();
        data.try_reserve_exact(total + SLACK).ok()?;
        (context.decompress(&mut data, fields.0) == Ok(total)).then_some(())?;
        data.extend([0; SLACK]);
        Some(Reader { data, left })
    }

    pub fn next_long_code(&mut self) -> Option<u16> {
        let [.., low, high] = &mut self.left;
        let halves = [low.next()?, high.next()?].map(|place| self.data[place]);
        Some(u16::from_le_bytes(halves))
    }

    /// Whether each stream was read to its end, and no further.
    pub fn is_used_up(&self) -> bool {
        let (bits, bytes) = self.left.split_at(DOUBTS);
        bits.iter().all(|it| it.start.next_multiple_of(8) == it.end)
            && bytes.iter().all(|it| it.start == it.end)
    }
}

impl Channel for Reader {
    #[inline(always)]
    fn settle<V: Lanes>(&mut self, guess: &Guess<V>, _: &[u8; 64]) -> Bytes<V> {
        // A damaged chunk may ask for more than there is, which `is_used_up` then tells.
        let (data, mut missed) = (&self.data[..], 0);
        let last = data.len().checked_sub(SLACK).expect("there is slack");
        let at = |place: usize| -> &[u8; SLACK] { &data[place.min(last)..].as_chunks().0[0] };
        for doubt in 0..DOUBTS {
            let cells = guess.doubt.find(doubt as u8) & guess.valid;
            let start = self.left[doubt].start;
            let bits = u128::from_le_bytes(at(start / 8).as_chunks().0[0]) >> (start % 8);
            missed |= V::deposit(bits as u64, cells);
            self.left[doubt].start += cells.count_ones() as usize;
        }
        // No branch for a line without misses: it would be mispredicted, and hold up the next line.
        let mut misses = [0; 64];
        for kind in 0..KINDS {
            let cells = missed & guess.kinds[kind];
            V::scatter(&mut misses, cells, at(self.left[DOUBTS + kind].start));
            self.left[DOUBTS + kind].start += cells.count_ones() as usize;
        }
        let (misses, zero) = (Bytes::load(&misses), Bytes::splat(0));
        let mended = misses
            .equals(zero)
            .select(guess.second, guess.origin + misses);
        zero.with(u8::MAX, missed).select(mended, guess.score)
    }
}

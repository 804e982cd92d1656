//! The codes that are too large for a byte, as a chunk of version 2 holds them.
//!
//! There is one for each byte of the chunk that is [`DEEP`], in order. They are stored as all the
//! low bytes and then all the high ones, which hardly vary.

use std::io;

use zstd::zstd_safe::DCtx;

use crate::chess::layout::{DEEP, Line};

/// The codes of one chunk, ready to be looked up.
#[derive(Default)]
pub(super) struct LongCodes {
    bytes: Vec<u8>,
    /// By line of the chunk: how many codes come before it.
    starts: Vec<u32>,
}

impl LongCodes {
    /// A zstd frame, or nothing if there are no codes.
    pub fn pack(codes: &[u16], level: i32) -> io::Result<Vec<u8>> {
        if codes.is_empty() {
            return Ok(Vec::new());
        }
        let half = |half: usize| codes.iter().map(move |code| code.to_le_bytes()[half]);
        zstd::bulk::compress(&Vec::from_iter(half(0).chain(half(1))), level)
    }

    /// `None` unless `packed` holds a code for each deep byte of the `lines`.
    pub fn unpack(packed: &[u8], lines: &[Line], context: &mut DCtx) -> Option<LongCodes> {
        if packed.is_empty() {
            return Some(LongCodes::default());
        }
        let mut total = 0;
        let starts = Vec::from_iter(lines.iter().map(|line| {
            let start = total;
            total += count_deep(line);
            start
        }));
        let mut bytes = vec![0; 2 * total as usize];
        let is_whole = context.decompress(&mut bytes[..], packed) == Ok(2 * total as usize);
        is_whole.then_some(LongCodes { bytes, starts })
    }

    /// The code of the deep byte of line `number` that follows the bytes `before`.
    pub fn get(&self, number: usize, before: &[u8]) -> Option<u16> {
        let place = (self.starts.get(number)? + count_deep(before)) as usize;
        let (low, high) = self.bytes.split_at(self.bytes.len() / 2);
        let code = u16::from_le_bytes([*low.get(place)?, *high.get(place)?]);
        (code >= DEEP.into()).then_some(code)
    }

    pub fn footprint(&self) -> u64 {
        (self.bytes.len() + size_of_val(&self.starts[..])) as u64
    }
}

#[inline]
fn count_deep(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .map(|&byte| u8::from(byte == DEEP))
        .sum::<u8>()
        .into()
}

//! The checksum with which Syzygy's generator ends a file.
//!
//! It is made of two functions of CityHash 1.0.3, by Geoff Pike and Jyrki Alakuijala. No crate has that
//! version's `CityHashCrc256`, so it is here.

use std::num::Wrapping;

use fourmen_kernel::layout::Executor;
use fourmen_rules::Error;

use super::seal::CHECKSUM_BYTES;

type Word = Wrapping<u64>;

const K0: Word = Wrapping(0xc3a5_c85c_97cb_3127);

/// The file is hashed in pieces of this size, and then their digests are.
const PIECE: usize = 1 << 24;

/// The bytes of one step, and of the shortest input.
const STEP: usize = 40;
const ROUND: usize = 6 * STEP;

/// The steps whose words go through the CRC in one call.
const BATCH: usize = 6 * 128;

/// Of all of a file but its last 16 bytes.
pub(super) fn checksum(bytes: &[u8], executor: &Executor) -> Result<[u8; CHECKSUM_BYTES], Error> {
    let digests = executor.try_map(bytes.chunks(PIECE), |piece| Ok(crc_256(piece)))?;
    Ok(crc_128(digests.as_flattened().as_flattened()))
}

fn crc_128(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    match bytes.len() {
        ..=900 => cityhash_rs::cityhash_103_128(bytes)
            .rotate_left(64)
            .to_le_bytes(),
        _ => bytemuck::cast::<_, [_; 2]>(crc_256(bytes))[1],
    }
}

fn crc_256(bytes: &[u8]) -> [[u8; 8]; 4] {
    if bytes.len() >= ROUND {
        return seeded(bytes, 0);
    }
    let mut padded = [0; ROUND];
    padded[..bytes.len()].copy_from_slice(bytes);
    seeded(&padded, !(bytes.len() as u32))
}

fn seeded(bytes: &[u8], seed: u32) -> [[u8; 8]; 4] {
    let word =
        |at: usize| Wrapping(bytemuck::pod_read_unaligned::<u64>(&bytes[at..at + 8]).to_le());
    let length = Wrapping(bytes.len() as u64);
    let starts = [mix(word(96) + K0, length), word(120) * K0 + length];
    let mut lanes = [
        word(56) + K0,
        word(96) + K0,
        starts[0],
        starts[1],
        word(184) + Wrapping(seed.into()),
        starts[0] + starts[1],
    ];
    let (steps, rest) = bytes.as_chunks::<STEP>();
    let last = bytes.last_chunk().filter(|_| !rest.is_empty());
    let in_rounds = steps.len() / 6 * 6;
    let (mut crcs, mut trails) = ([seed, 0, 0, 0, 0], [[0_u64; BATCH]; 5]);
    for (first, batch) in (0..).step_by(BATCH).zip(
        steps
            .chunks(BATCH)
            .chain([last.map_or(&[][..], std::slice::from_ref)]),
    ) {
        for (i, step) in batch.iter().enumerate() {
            lanes = advance(lanes, step, first + i < in_rounds && i % 2 == 0);
            (trails.iter_mut().zip(lanes)).for_each(|(trail, lane)| trail[i] = lane.0.to_le());
        }
        for (crc, trail) in crcs.iter_mut().zip(&trails) {
            *crc = !crc32c::crc32c_append(!*crc, bytemuck::cast_slice(&trail[..batch.len()]));
        }
    }
    finish(starts, lanes, crcs).map(|it| it.0.to_le_bytes())
}

/// Each lane takes the next one, turned, and a word of the input. The last takes the first.
#[inline(always)]
fn advance(lanes: [Word; 6], step: &[u8; STEP], is_light: bool) -> [Word; 6] {
    const TURNS: [u32; 5] = [41, 27, 41, 33, 25];
    let factor = if is_light { Wrapping(1) } else { K0 };
    std::array::from_fn(|i| match step.as_chunks().0.get(i) {
        Some(&word) => {
            let turned = lanes[i + 1].0.rotate_right(TURNS[i] ^ u32::from(is_light));
            Wrapping(turned) * factor + Wrapping(u64::from_le_bytes(word))
        }
        None => lanes[0],
    })
}

fn finish(starts: [Word; 2], lanes: [Word; 6], crcs: [u32; 5]) -> [Word; 4] {
    let crcs = crcs.map(|it| Wrapping(u64::from(it)));
    let (low, high) = (crcs[2] + (crcs[1] << 32), crcs[4] + (crcs[3] << 32));
    let (a, b) = (mix(lanes[0], high), lanes[1] + low);
    let c = mix(lanes[2], crcs[0]) + crcs[3];
    let high = high + lanes[4];
    let e = mix(a, mix(lanes[3], lanes[4] + starts[0])) + high;
    let g = mix(high, crcs[3] + mix(low, lanes[5])) + c;
    let first = e + mix(b, c) + a + g + low;
    let stir = |word: Word| fold(word * K0) * K0;
    let second = stir(a + g) + b;
    let third = stir(second) + c;
    let sum = starts[1] + second + first;
    [first, sum, sum + third, sum + third + stir(third + e)]
}

fn mix(low: Word, high: Word) -> Word {
    const FACTOR: Word = Wrapping(0x9ddf_ea08_eb38_2d69);
    fold((high ^ fold((low ^ high) * FACTOR)) * FACTOR) * FACTOR
}

fn fold(word: Word) -> Word {
    word ^ (word >> 47)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(length: usize) -> Vec<u8> {
        (0..length).map(|i| (i * i / 7 + i) as u8).collect()
    }

    /// The digests are those that Syzygy's own code gives.
    #[test]
    fn it_is_the_generators_for_every_kind_of_length() {
        let of_file =
            |length| u128::from_be_bytes(checksum(&pattern(length), &Executor::single()).unwrap());
        assert_eq!(
            [64, 256, 960, 64_000, PIECE + 64].map(of_file),
            [
                0x7c09503735e7cd6fa9723907485c404b,
                0x4cf8f3c6842a592ab7f2ed8878294d87,
                0xb2dee47c4091b4621ef627f29596688e,
                0xc6fc241615eeb6df3c363e6087c425c8,
                0x183b185b954280233b4e458db8a451f8,
            ]
        );
        let of_digests = |length| u128::from_be_bytes(crc_128(&pattern(length)));
        assert_eq!(
            [160, 896, 928].map(of_digests),
            [
                0x07fc8144c1a13e637c9b3355f96ebca0,
                0xfeb748c81401eb0638d94e8748ce770f,
                0x18db06768b76b9b01931610443269735,
            ]
        );
    }
}

//! SHA-256 (FIPS 180-4) of several messages at once, on x86-64.
//!
//! One hash is a single chain of instructions, each waiting for the last, so the `sha2` crate leaves
//! most of the processor idle. It would take longer over a table than the solve does.

/// Written out, so that the words stay in registers and the terms that come late are added last.
macro_rules! sixteen_times {
    (|$t:ident| $body:block) => {
        sixteen_times!($t, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($t:ident, $body:block, $($each:literal)*) => {
        $({ let $t: usize = $each; $body })*
    };
}

mod lanes;
mod pairs;

use std::array::from_fn;

use bytemuck::cast;

use super::{Kernel, Simd, lacks_sha_instructions};

const MOST_MESSAGES: usize = 16;
const BLOCK: usize = 64;

/// A message waits for the last one to have its turn, unless it has so many bytes.
const BACKLOG: usize = 2048;

const START: State = fractions_of_roots(2);
const ROUND_CONSTANTS: [u32; 64] = fractions_of_roots(3);

type State = [u32; 8];
type Blocks<'a> = &'a [[u8; BLOCK]];

/// It exists only where the instructions of its method were detected.
pub struct Sha256s {
    method: Method,
    messages: usize,
    states: [State; MOST_MESSAGES],
    waiting: [Vec<u8>; MOST_MESSAGES],
    lengths: [u64; MOST_MESSAGES],
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Method {
    SixteenLanes,
    Pairs,
    EightLanes,
}

impl Method {
    /// The quickest first, if there are enough messages.
    const ALL: [Method; 3] = [Method::SixteenLanes, Method::Pairs, Method::EightLanes];

    fn is_detected(self) -> bool {
        super::avx2::is_detected()
            && match self {
                Method::SixteenLanes => is_x86_feature_detected!("avx512f"),
                Method::Pairs => !lacks_sha_instructions(),
                Method::EightLanes => true,
            }
    }
}

impl Sha256s {
    /// `None` for one message or too many, and for the portable kernel.
    pub fn new(simd: Simd, messages: usize) -> Option<Sha256s> {
        let fills_lanes = messages > MOST_MESSAGES / 2 && simd.0 == Kernel::Avx512;
        let pays =
            |&it: &Method| it != Method::SixteenLanes || fills_lanes || lacks_sha_instructions();
        let mut methods = Method::ALL.into_iter().filter(pays);
        let is_wanted = simd.0 != Kernel::Portable && (2..=MOST_MESSAGES).contains(&messages);
        methods.find_map(|it| Sha256s::by(it, messages).filter(|_| is_wanted))
    }

    fn by(method: Method, messages: usize) -> Option<Sha256s> {
        method.is_detected().then(|| Sha256s {
            method,
            messages,
            states: [START; _],
            waiting: Default::default(),
            lengths: [0; _],
        })
    }

    /// Quickest if the messages take turns and grow alike.
    #[inline]
    pub fn update(&mut self, message: usize, bytes: &[u8]) {
        self.waiting[message].extend_from_slice(bytes);
        self.lengths[message] += bytes.len() as u64;
        if message + 1 == self.messages || self.waiting[message].len() >= BACKLOG {
            self.take_whole_blocks();
        }
    }

    pub fn finish(mut self) -> Vec<[u8; 32]> {
        for (bytes, length) in self.waiting[..self.messages].iter_mut().zip(self.lengths) {
            bytes.push(0x80);
            bytes.resize((bytes.len() + 8).next_multiple_of(BLOCK) - 8, 0);
            bytes.extend((8 * length).to_be_bytes());
        }
        self.take_whole_blocks();
        let states = self.states[..self.messages].iter();
        states.map(|it| cast(it.map(u32::to_be_bytes))).collect()
    }

    fn take_whole_blocks(&mut self) {
        let blocks: [Blocks; MOST_MESSAGES] = from_fn(|it| self.waiting[it].as_chunks().0);
        // SAFETY: `by` detected the method's instructions.
        unsafe {
            match self.method {
                Method::SixteenLanes => lanes::compress_sixteen(&mut self.states, &blocks),
                Method::Pairs => {
                    for (states, blocks) in groups(&mut self.states, &blocks) {
                        pairs::compress(states, blocks);
                    }
                }
                Method::EightLanes => {
                    for (states, blocks) in groups(&mut self.states, &blocks) {
                        lanes::compress_eight(states, blocks);
                    }
                }
            }
        }
        for bytes in &mut self.waiting[..self.messages] {
            bytes.drain(..bytes.len() / BLOCK * BLOCK);
        }
    }
}

/// The messages, `N` at a time, but for those groups that have no block.
fn groups<'a, const N: usize>(
    states: &'a mut [State],
    blocks: &'a [Blocks<'a>],
) -> impl Iterator<Item = (&'a mut [State; N], &'a [Blocks<'a>; N])> {
    let all = states
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(blocks.as_chunks::<N>().0);
    all.filter(|(_, blocks)| blocks.iter().any(|it| !it.is_empty()))
}

/// The first 32 bits after the point in a root of each of the first primes.
const fn fractions_of_roots<const N: usize>(degree: u32) -> [u32; N] {
    let (mut fractions, mut found, mut number) = ([0; N], 0, 2u128);
    while found < N {
        let mut divisor = 2;
        while number % divisor != 0 {
            divisor += 1;
        }
        if divisor == number {
            let (mut root, mut bit) = (0u128, 1 << 35);
            while bit > 0 {
                if (root | bit).pow(degree) <= number << (32 * degree) {
                    root |= bit;
                }
                bit >>= 1;
            }
            fractions[found] = root as u32;
            found += 1;
        }
        number += 1;
    }
    fractions
}

#[cfg(test)]
mod tests {
    use sha2::{Digest, Sha256};

    use super::*;

    #[test]
    fn messages_of_any_lengths_have_the_digests_of_the_sha2_crate_by_every_method() {
        let lengths = [0, 1, 55, 56, 63, 64, 119, 120, 2048, 5000, 20_000];
        for method in Method::ALL.into_iter().filter(|it| it.is_detected()) {
            for count in 2..=MOST_MESSAGES {
                let mut hashers = Sha256s::by(method, count).unwrap();
                let messages = Vec::from_iter((0..count).map(|lane| {
                    let length = lengths[(count + lane) % lengths.len()];
                    Vec::from_iter((0..length).map(|i: usize| (i * i / 7 + lane) as u8))
                }));
                let pieces = (0..count).map(|lane| messages[lane].chunks(100 + 161 * lane));
                let mut pieces = Vec::from_iter(pieces);
                for lane in (0..count).cycle().take(200 * count) {
                    hashers.update(lane, pieces[lane].next().unwrap_or_default());
                }
                let expected = messages.iter().map(|it| Sha256::digest(it).into());
                assert_eq!(
                    hashers.finish(),
                    Vec::<[u8; 32]>::from_iter(expected),
                    "{method:?}"
                );
            }
        }
    }
}

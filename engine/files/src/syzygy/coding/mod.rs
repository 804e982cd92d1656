//! How a section's values are compressed. Nothing here knows chess.
//!
//! A *phrase* is a single value, or two phrases end to end. The values are cut into the phrases of
//! a [`dictionary`], and those are written in a [`huffman`] code, in small *frames* that each decode
//! by themselves. The writer gives a *wish* for each position, which may leave its value open.

mod decoder;
mod dictionary;
mod encoder;
mod huffman;
mod matcher;
mod training;
mod wish;

pub(super) use decoder::{Decoder, Description};
pub(super) use encoder::{Coded, FrameLimits, encode};
pub(super) use training::{EXCERPT, estimate, spread};
pub(super) use wish::{ANY, Alphabet, Wishes};

/// The most values in a phrase.
const LONGEST: usize = 256;

/// The number that no phrase has. As a second half it marks a single value.
const NO_PHRASE: u16 = 0xfff;

/// In a section's flags: all its values are one.
const CONSTANT: u8 = 0x80;

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use fourmen_kernel::layout::Executor;
    use fourmen_kernel::report::fields::Fields;
    use fourmen_rules::Error;

    use super::*;

    const ALPHABET: Alphabet = Alphabet {
        values: 5,
        ceilings: true,
    };

    impl Wishes for &[u8] {
        fn len(&self) -> usize {
            <[u8]>::len(self)
        }

        fn read(&self, range: Range<usize>) -> Result<Vec<u8>, Error> {
            Ok(self[range].to_vec())
        }
    }

    /// The values that come back, and the bytes of their frames.
    fn there_and_back(wishes: &[u8]) -> (Vec<u8>, usize) {
        let executor = Executor::single();
        let limits = FrameLimits {
            largest: 64,
            may_be_constant: |_| true,
        };
        let coded = encode(&wishes, ALPHABET, limits, &executor, &|| Ok(())).unwrap();
        let description = Description::read(coded.flags, &mut Fields(&coded.description)).unwrap();
        let parts = [&coded.signposts, &coded.frame_lengths, &coded.frames];
        assert_eq!(
            description.sizes(wishes.len()),
            parts.map(|it| it.len() as u64)
        );
        let (frames, mut values) = ([&coded.frames[..], &[0; 8]].concat(), vec![9; wishes.len()]);
        let decoder = Decoder::new(&description, &coded.frame_lengths, &frames).unwrap();
        for (first, some) in (0..).step_by(999).zip(values.chunks_mut(999)) {
            decoder.decode(first, some).unwrap();
        }
        (values, coded.frames.len())
    }

    #[test]
    fn every_wish_is_met() {
        for (len, run) in [(1, 1), (300, 1), (50_001, 3), (1_100_000, 70_001)] {
            let wish = |i: u64| ((i / run + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % 11;
            let wishes = Vec::from_iter((0..len).map(|i| wish(i) as u8));
            let is_met = |(&wish, value)| ALPHABET.met_by(value).any(|it| it == wish);
            assert!(
                wishes.iter().zip(there_and_back(&wishes).0).all(is_met),
                "{len}"
            );
        }
    }

    #[test]
    fn open_wishes_take_no_room() {
        let wishes = [ANY, Alphabet::exactly(2), ALPHABET.at_most(3)].repeat(1000);
        assert!(there_and_back(&wishes) == (vec![2; 3000], 0));
    }
}

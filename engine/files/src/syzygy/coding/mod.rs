//! How a section's values are compressed. Nothing here knows chess.
//!
//! A *phrase* is a single value, or two phrases end to end. The values are cut into the phrases of
//! a [`dictionary`], and those are written in a [`huffman`] code, in small *frames* that each decode
//! by themselves. The writer gives a *wish* for each position, which may leave its value open.

mod decoder;
mod demands;
mod description;
mod dictionary;
mod encoder;
mod huffman;
mod matcher;
mod training;
mod wish;

pub(super) use decoder::{Decoder, Parts, Spelled, Spot};
pub(super) use description::Description;
pub(super) use encoder::{Coded, FrameLimits, encode};
pub(super) use training::{EXCERPT, estimate, spread};
pub(super) use wish::{ANY, Alphabet, Wishes};

/// The most values in a phrase.
const LONGEST: usize = 256;

/// The greatest depth of a phrase that is written. shakmaty-syzygy may refuse a file with more.
const DEEPEST: u8 = 16;

/// The number that no phrase has. As a second half it marks a single value.
const NO_PHRASE: u16 = 0xfff;

/// In a section's flags: all its values are one.
const CONSTANT: u8 = 0x80;

#[cfg(test)]
mod tests {
    use std::borrow::Cow;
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

        fn read(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, Error> {
            Ok(self[range].into())
        }
    }

    /// The values that come back, and what they were coded as.
    fn there_and_back(wishes: &[u8], alphabet: Alphabet) -> (Vec<u8>, Coded) {
        let executor = Executor::single();
        let limits = FrameLimits {
            largest: 64,
            may_be_constant: |_| true,
        };
        let coded = encode(&wishes, alphabet, limits, &executor, &|| Ok(())).unwrap();
        let description = Description::read(coded.flags, &mut Fields(&coded.description)).unwrap();
        let parts = [&coded.signposts, &coded.frame_lengths, &coded.frames];
        assert_eq!(
            description.sizes(wishes.len() as u64),
            parts.map(|it| it.len() as u64)
        );
        let (frames, mut values) = (
            [&coded.frames[..], &[0; 16]].concat(),
            vec![9; wishes.len()],
        );
        let decoder = Decoder::new(&description).unwrap();
        let (parts, spelled) = (
            [&coded.signposts[..], &coded.frame_lengths, &frames],
            decoder.spelled(),
        );
        for (first, some) in (0..).step_by(999).zip(values.chunks_mut(999)) {
            spelled.decode(parts, first, some).unwrap();
            assert_eq!(
                decoder.spot(parts, || first).unwrap().value(),
                Some(some[0].into())
            );
        }
        let greatest = decoder.check(parts, values.len() as u64);
        assert_eq!(greatest, values.iter().max().map(|&it| it.into()));
        (values, coded)
    }

    #[test]
    fn every_wish_is_met() {
        for (len, run) in [(1, 1), (300, 1), (50_001, 3), (1_100_000, 70_001)] {
            let wish = |i: u64| ((i / run + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % 11;
            let wishes = Vec::from_iter((0..len).map(|i| wish(i) as u8));
            let is_met = |(&wish, value)| ALPHABET.met_by(value).any(|it| it == wish);
            assert!(
                wishes
                    .iter()
                    .zip(there_and_back(&wishes, ALPHABET).0)
                    .all(is_met),
                "{len}"
            );
        }
    }

    #[test]
    fn open_wishes_take_no_room() {
        let wishes = [ANY, Alphabet::exactly(2), ALPHABET.at_most(3)].repeat(1000);
        let (values, coded) = there_and_back(&wishes, ALPHABET);
        assert!(values == [2; 3000] && coded.frames.is_empty());
    }

    /// Of the phrases as a description lists them.
    fn depth(entries: &[[u8; 3]], i: usize) -> u8 {
        let [a, b, c] = entries[i].map(usize::from);
        match [a | (b & 15) << 8, b >> 4 | c << 4] {
            [_, 0xfff] => 0,
            [first, second] => 1 + depth(entries, first).max(depth(entries, second)),
        }
    }

    /// Ever longer starts of one sequence make a phrase grow a little in each round.
    #[test]
    fn phrases_nest_16_deep_and_no_deeper() {
        let alphabet = Alphabet {
            values: 240,
            ceilings: false,
        };
        let values = Vec::from_iter((1..=240).flat_map(|end| (0..end).chain(0..end)));
        let wishes = Vec::from_iter(values.iter().map(|&it| Alphabet::exactly(it)));
        let (read, coded) = there_and_back(&wishes, alphabet);
        let lengths = usize::from(coded.description[7] - coded.description[8]) + 1;
        let entries = coded.description[11 + 2 * lengths..].as_chunks().0;
        let depths = (0..entries.len()).map(|i| depth(entries, i));
        assert_eq!(depths.max(), Some(16));
        assert!(read == values);
    }

    #[test]
    fn a_frame_may_end_within_its_last_phrase() {
        // The word 0 stands for the values 3 and 4, and the word 1 for a 3. Two frames have three values each.
        let head = [3, 3, 0, 2, 0, 0, 0, 1, 1, 0, 0, 3, 0];
        let bytes = [
            &head[..],
            &[1, 0x20, 0],
            &[3, 0xf0, 0xff],
            &[4, 0xf0, 0xff, 0],
        ]
        .concat();
        let decoder = Decoder::new(&Description::read(0, &mut Fields(&bytes)).unwrap()).unwrap();
        let (parts, mut values) = ([&[1, 0, 0, 0, 1, 0][..], &[2, 0, 2, 0], &[0; 32]], [0; 6]);
        decoder.spelled().decode(parts, 0, &mut values).unwrap();
        assert_eq!(values, [3, 4, 3, 3, 4, 3]);
        assert_eq!(
            (
                decoder.spot(parts, || 3).unwrap().value(),
                decoder.check(parts, 6)
            ),
            (Some(3), Some(4))
        );
        assert_eq!(decoder.check(parts, 7), None);
    }

    #[test]
    fn a_wrong_signpost_or_a_frame_too_many_fails_the_check() {
        // Each word is the value 3. Two frames have six values each, and a signpost stands at every fourth.
        let check = |frames: u8, signposts: [[u8; 6]; 3]| {
            let bytes = [3, 2, 0, frames, 0, 0, 0, 1, 1, 0, 0, 1, 0, 3, 0xf0, 0xff, 0];
            let decoder = Decoder::new(&Description::read(0, &mut Fields(&bytes)).unwrap());
            let lengths = &[5, 0, 5, 0, 5, 0];
            (decoder.unwrap()).check([signposts.as_flattened(), lengths, &[0; 40]], 12)
        };
        let sound = [[0, 0, 0, 0, 2, 0], [1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 4, 0]];
        assert_eq!([2, 3].map(|it| check(it, sound)), [Some(3), None]);
        for post in 0..3 {
            let mut signposts = sound;
            signposts[post][4] ^= 1;
            assert_eq!(check(2, signposts), None, "{post}");
        }
    }

    #[test]
    fn a_description_with_a_size_out_of_range_is_refused() {
        let is_read = |[frame_bits, span_bits, longest, shortest]: [u8; 4]| {
            let head = [frame_bits, span_bits, 0, 1, 0, 0, 0, longest, shortest];
            Description::read(0, &mut Fields(&[&head[..], &[0; 80]].concat())).is_some()
        };
        assert!(is_read([3, 1, 1, 1]) && is_read([16, 31, 32, 1]));
        for sizes in [
            [2, 8, 1, 1],
            [6, 32, 1, 1],
            [6, 8, 33, 1],
            [6, 8, 4, 5],
            [6, 8, 4, 0],
        ] {
            assert!(!is_read(sizes), "{sizes:?}");
        }
    }

    /// Rare values get words that are too long for the first table of skips.
    #[test]
    fn long_words_are_skipped_as_they_are_read() {
        let alphabet = Alphabet {
            values: 240,
            ceilings: false,
        };
        let noise = |i: u64| (i * i * i).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let value = |it: u64| if it.is_multiple_of(40) { it / 40 % 240 } else { it / 40 % 5 } as u8;
        let values = Vec::from_iter((0..200_000).map(noise).map(value));
        let wishes = Vec::from_iter(values.iter().map(|&it| Alphabet::exactly(it)));
        let (read, coded) = there_and_back(&wishes, alphabet);
        assert!(read == values && coded.description[7] > 12);
    }

    #[test]
    fn the_deepest_phrase_that_the_format_allows_is_read() {
        // Phrase 255 is the value 7, and each other is the next and then that. Two have words.
        let entry = |first: u32, second: u32| (first | second << 12).to_le_bytes();
        let entries = (1..=255).map(|next| entry(next, 255));
        let mut bytes = vec![3, 8, 0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1];
        (entries.chain([entry(7, NO_PHRASE.into())])).for_each(|it| bytes.extend(&it[..3]));
        assert_eq!(depth(bytes[13..].as_chunks().0, 0), 255);
        let description = Description::read(0, &mut Fields(&bytes)).unwrap();
        let (decoder, mut values) = (Decoder::new(&description).unwrap(), [0; LONGEST]);
        let parts = [&[0, 0, 0, 0, 128, 0][..], &[255, 0], &[0; 24]];
        decoder.spelled().decode(parts, 0, &mut values).unwrap();
        assert_eq!(values, [7; LONGEST]);
    }
}

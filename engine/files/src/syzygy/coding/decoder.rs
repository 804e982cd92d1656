//! From the bytes of a section to its values. Whatever makes no sense gives `None`.

use std::hint::select_unpredictable;

use fourmen_machine::simd::prefetch;

use super::description::{Description, Frames};
use super::{LONGEST, NO_PHRASE};

/// So many of a word's first bits are looked up for its length, and for the words that can be skipped at once.
const PEEK: u32 = 8;
const STRIDE: u32 = 12;

/// The same where the first word is longer than that. Those are the lowest words, so their table is short.
const LONG_STRIDE: u32 = 15;

/// The value of a phrase that has several.
const MIXED: u16 = u16::MAX;

/// A section's signposts, its frames' lengths, and its frames with at least 16 more bytes.
pub type Parts<'a> = [&'a [u8]; 3];

pub enum Decoder {
    Constant(u16),
    Frames(Box<Code>),
}

pub struct Code {
    frame_bits: u8,
    span_bits: u8,
    frames: usize,
    /// By the first bits of a word: the least length that it can have.
    lengths: [u8; 1 << PEEK],
    /// By the next bits: 16 times the values of the whole words among them, plus their bits. The entries for
    /// [`LONG_STRIDE`] follow those for [`STRIDE`].
    skips: Vec<u16>,
    /// By length: the lowest word, in the top bits.
    lowest: [u64; 64],
    /// By length: what a word is short of its phrase's number.
    offsets: [u32; 64],
    /// By phrase: how many values it has.
    counts: Vec<u16>,
    phrases: Vec<Phrase>,
}

#[derive(Clone, Copy, Default)]
struct Phrase {
    halves: [u16; 2],
    /// The values in the first half.
    split: u16,
    /// The only one, or [`MIXED`]. Most long phrases have only one, which saves the way down.
    value: u16,
}

/// Reads the words of one frame.
pub struct Words<'a> {
    code: &'a Code,
    frame: &'a [u8],
    /// How many of its bytes have gone into `bits`.
    read: usize,
    /// The next ones from the top, and how many there are.
    bits: u64,
    left: usize,
}

/// Where one value is. Its frame is on the way from memory.
pub enum Spot<'a> {
    Constant(u16),
    Frame(Words<'a>, usize),
}

/// A decoder with every phrase spelled out, for long runs of values that fit a byte.
pub struct Spelled<'a> {
    decoder: &'a Decoder,
    phrases: Vec<Vec<u8>>,
}

impl Decoder {
    pub fn new(description: &Description) -> Option<Decoder> {
        match description {
            &Description::Constant(value) => Some(Decoder::Constant(value.into())),
            Description::Frames(frames) => Some(Decoder::Frames(Code::new(frames)?.into())),
        }
    }

    /// Of the value with this number.
    #[inline(always)]
    pub fn spot<'a>(&'a self, parts: Parts<'a>, number: impl FnOnce() -> u64) -> Option<Spot<'a>> {
        let code = match self {
            &Decoder::Constant(value) => return Some(Spot::Constant(value)),
            Decoder::Frames(code) => code,
        };
        let (frame, place) = code.find(parts, number())?;
        let words = code.words(parts, frame)?;
        // Words are read some bytes ahead, and so into the line after the frame.
        prefetch(words.frame.first()?);
        prefetch(words.frame.last()?);
        Some(Spot::Frame(words, place))
    }

    /// The greatest value, if every frame and every signpost of a section of so many makes sense.
    pub fn check(&self, parts: Parts, values: u64) -> Option<u16> {
        let code = match self {
            &Decoder::Constant(value) => return Some(value),
            Decoder::Frames(code) => code,
        };
        let (mut start, mut middle) = (0, 1 << code.span_bits >> 1);
        let mut is_used = vec![false; code.counts.len()];
        for frame in 0..code.frames {
            let (mut words, length) = (code.words(parts, frame)?, frame_length(parts, frame)?);
            let mut left = length;
            while left > 0 {
                let phrase = words.next()?;
                left = left.saturating_sub(usize::from(*code.counts.get(phrase)?));
                is_used[phrase] = true;
            }
            while middle < values.min(start + length as u64) {
                (code.find(parts, middle)? == (frame, (middle - start) as usize)).then_some(())?;
                middle += 1 << code.span_bits;
            }
            start += length as u64;
        }
        let last = code.find(parts, values - 1)?;
        let is_at_end = |length| start == values && last == (code.frames - 1, length - 1);
        frame_length(parts, last.0).filter(|&it| is_at_end(it))?;
        let used = (0..is_used.len()).filter(|&phrase| is_used[phrase]);
        used.flat_map(|phrase| code.values_of(phrase)).max()
    }

    pub fn spelled(&self) -> Spelled<'_> {
        let phrases = match self {
            Decoder::Constant(_) => Vec::new(),
            Decoder::Frames(code) => (0..code.counts.len())
                .map(|phrase| code.values_of(phrase).map(|it| it as u8).collect())
                .collect(),
        };
        Spelled {
            decoder: self,
            phrases,
        }
    }
}

impl Spot<'_> {
    #[inline]
    pub fn value(self) -> Option<u16> {
        let (mut words, mut place) = match self {
            Spot::Constant(value) => return Some(value),
            Spot::Frame(words, place) => (words, place),
        };
        loop {
            words.skip(&mut place)?;
            let phrase = words.next()?;
            match place.checked_sub(usize::from(*words.code.counts.get(phrase)?)) {
                Some(rest) => place = rest,
                None => return Some(words.code.value_in(phrase, place as u16)),
            }
        }
    }
}

impl Spelled<'_> {
    /// Fills `values` with those from `first` on.
    pub fn decode(&self, parts: Parts, first: u64, mut values: &mut [u8]) -> Option<()> {
        let code = match self.decoder {
            &Decoder::Constant(value) => {
                values.fill(value as u8);
                return Some(());
            }
            Decoder::Frames(code) => code,
        };
        let (mut frame, mut passed) = code.find(parts, first)?;
        while !values.is_empty() {
            let (mut words, mut left) = (code.words(parts, frame)?, frame_length(parts, frame)?);
            while left > 0 && !values.is_empty() {
                let phrase = self.phrases.get(words.next()?)?;
                // A frame's last word may stand for a phrase of which it has only the start.
                let phrase = &phrase[..phrase.len().min(left)];
                left -= phrase.len();
                if let Some(wanted) = phrase.get(passed..) {
                    let count = wanted.len().min(values.len());
                    (values.split_off_mut(..count)?).copy_from_slice(&wanted[..count]);
                }
                passed = passed.saturating_sub(phrase.len());
            }
            frame += 1;
        }
        Some(())
    }
}

impl Code {
    fn new(frames: &Frames) -> Option<Code> {
        let mut code = Code {
            frame_bits: frames.frame_bits,
            span_bits: frames.span_bits,
            frames: frames.count,
            lengths: [0; _],
            skips: Vec::new(),
            lowest: [0; _],
            offsets: [0; _],
            counts: vec![0; frames.phrases.len()],
            phrases: vec![Phrase::default(); frames.phrases.len()],
        };
        let (shortest, mut lowest) = (usize::from(frames.shortest), 0);
        let mut longer = *frames.firsts.last()?;
        for (i, &first) in frames.firsts.iter().enumerate().rev() {
            let length = shortest + i;
            lowest = (lowest + u32::from(first.checked_sub(longer)?)) / 2;
            (u64::from(lowest) >> length == 0).then_some(())?;
            code.lowest[length] = u64::from(lowest) << (64 - length);
            code.offsets[length] = u32::from(first).wrapping_sub(lowest);
            longer = first;
        }
        for (start, length) in (0..).zip(&mut code.lengths) {
            let highest = start << (64 - PEEK) | u64::MAX >> PEEK;
            *length = (shortest..).find(|&it| highest >= code.lowest[it])? as u8;
        }
        (0..frames.phrases.len()).try_for_each(|it| code.learn(&frames.phrases, it, LONGEST))?;
        let starts =
            |stride: u32| (0..1 << stride).map(move |it: u64| (it << (64 - stride), stride));
        let long = starts(LONG_STRIDE).take_while(|&(bits, _)| code.is_long(bits));
        code.skips = Vec::from_iter(
            starts(STRIDE)
                .chain(long)
                .map(|(bits, stride)| code.skip_of(bits, stride)),
        );
        Some(code)
    }

    #[inline(always)]
    fn is_long(&self, bits: u64) -> bool {
        bits < self.lowest[STRIDE as usize]
    }

    fn skip_of(&self, bits: u64, stride: u32) -> u16 {
        let (mut values, mut used) = (0, 0);
        loop {
            let (phrase, length) = self.word(bits << used);
            match self
                .counts
                .get(phrase)
                .filter(|_| used + length <= stride as usize)
            {
                Some(count) => (values, used) = (values + count, used + length),
                None => return 16 * values + used as u16,
            }
        }
    }

    /// The phrase of the word at the top of some bits, which a damaged file need not have, and its length.
    #[inline(always)]
    fn word(&self, bits: u64) -> (usize, usize) {
        let mut length = usize::from(self.lengths[(bits >> (64 - PEEK)) as usize]);
        while bits < self.lowest[length % 64] {
            length += 1;
        }
        let word = (bits >> 32 << (length % 64) >> 32) as u32;
        (
            word.wrapping_add(self.offsets[length % 64]) as usize,
            length,
        )
    }

    /// Works out a phrase from its halves. One that holds itself runs out of `depth`.
    fn learn(&mut self, entries: &[[u8; 3]], i: usize, depth: usize) -> Option<()> {
        let &[a, b, c] = entries.get(i)?;
        let entry = u32::from_le_bytes([a, b, c, 0]);
        let halves = [entry as u16 & 0xfff, (entry >> 12) as u16];
        if self.counts[i] > 0 {
            return Some(());
        } else if halves[1] == NO_PHRASE {
            (self.counts[i], self.phrases[i].value) = (1, halves[0]);
            return Some(());
        }
        let ([first, second], depth) = (halves.map(usize::from), depth.checked_sub(1)?);
        self.learn(entries, first, depth)?;
        self.learn(entries, second, depth)?;
        let (split, value) = (self.counts[first], self.phrases[first].value);
        let value = if value == self.phrases[second].value {
            value
        } else {
            MIXED
        };
        self.counts[i] = split + self.counts[second];
        self.phrases[i] = Phrase {
            halves,
            split,
            value,
        };
        (usize::from(self.counts[i]) <= LONGEST).then_some(())
    }

    /// The frame that has a value, and its place there.
    #[inline(always)]
    fn find(&self, parts: Parts, number: u64) -> Option<(usize, usize)> {
        let &[a, b, c, d, e, f] = parts[0]
            .as_chunks()
            .0
            .get((number >> self.span_bits) as usize)?;
        let (mut frame, span) = (
            u32::from_le_bytes([a, b, c, d]) as usize,
            1 << self.span_bits,
        );
        let mut place =
            i64::from(u16::from_le_bytes([e, f])) + (number as i64 & (span - 1)) - span / 2;
        while place < 0 {
            frame = frame.checked_sub(1)?;
            place += frame_length(parts, frame)? as i64;
        }
        let mut place = place as usize;
        while let Some(rest) = place.checked_sub(frame_length(parts, frame)?) {
            (frame, place) = (frame + 1, rest);
        }
        Some((frame, place))
    }

    #[inline(always)]
    fn words<'a>(&'a self, parts: Parts<'a>, frame: usize) -> Option<Words<'a>> {
        let bytes = parts[2]
            .get(frame << self.frame_bits..)
            .filter(|_| frame < self.frames)?;
        Some(Words {
            code: self,
            frame: bytes.get(..(1 << self.frame_bits) + 16)?,
            read: 0,
            bits: 0,
            left: 0,
        })
    }

    #[inline(always)]
    fn value_in(&self, phrase: usize, mut place: u16) -> u16 {
        let mut phrase = self.phrases[phrase];
        while phrase.value == MIXED {
            let is_second = place >= phrase.split;
            place -= select_unpredictable(is_second, phrase.split, 0);
            let half = select_unpredictable(is_second, phrase.halves[1], phrase.halves[0]);
            phrase = self.phrases[usize::from(half)];
        }
        phrase.value
    }

    fn values_of(&self, phrase: usize) -> impl Iterator<Item = u16> {
        (0..self.counts[phrase]).map(move |place| self.value_in(phrase, place))
    }
}

impl Words<'_> {
    /// The number of the next phrase.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.fill()?;
        let (phrase, length) = self.code.word(self.bits);
        self.pass(length);
        Some(phrase)
    }

    /// Passes the words that end before a `place`, which then counts from the next word.
    #[inline(always)]
    fn skip(&mut self, place: &mut usize) -> Option<()> {
        loop {
            self.fill()?;
            for _ in 0..56 / LONG_STRIDE {
                let (short, long) = (
                    self.bits >> (64 - STRIDE),
                    (1 << STRIDE) + (self.bits >> (64 - LONG_STRIDE)),
                );
                let start = select_unpredictable(self.code.is_long(self.bits), long, short);
                let skip = usize::from(*self.code.skips.get(start as usize)?);
                if (skip / 16).wrapping_sub(1) >= *place {
                    return Some(());
                }
                *place -= skip / 16;
                self.pass(skip % 16);
            }
        }
    }

    /// To at least 56 bits, with no branch to be guessed wrongly.
    #[inline(always)]
    fn fill(&mut self) -> Option<()> {
        self.bits |=
            u64::from_be_bytes(*self.frame.get(self.read..)?.first_chunk()?) >> (self.left % 64);
        (self.read, self.left) = (self.read + (63 - self.left) / 8, self.left | 56);
        Some(())
    }

    #[inline(always)]
    fn pass(&mut self, bits: usize) {
        (self.bits, self.left) = (self.bits << (bits % 64), self.left - bits);
    }
}

/// How many values a frame has.
#[inline(always)]
fn frame_length(parts: Parts, frame: usize) -> Option<usize> {
    Some(usize::from(u16::from_le_bytes(*parts[1].as_chunks().0.get(frame)?)) + 1)
}

#[cfg(test)]
mod tests {
    use fourmen_kernel::report::fields::Fields;

    use super::*;

    #[test]
    fn short_words_and_long_ones_are_skipped_up_to_the_last_few() {
        // A word is some zeros and a one, and its value is 14 less their number.
        let mut bytes = vec![5, 8, 0, 1, 0, 0, 0, 14, 1];
        bytes.extend(
            (2..=14)
                .rev()
                .chain([0])
                .flat_map(|first| [first, 0])
                .chain([15, 0]),
        );
        bytes.extend((0..15).flat_map(|value| [value, 0xf0, 0xff]).chain([0]));
        let decoder = Decoder::new(&Description::read(0, &mut Fields(&bytes)).unwrap()).unwrap();
        let lengths = [1, 13, 2, 1, 12, 14, 5, 1, 1, 9].repeat(4);
        let (mut frame, mut end) = ([0; 48], 0);
        for length in &lengths {
            end += length;
            frame[(end - 1) / 8] |= 0x80 >> ((end - 1) % 8);
        }
        let parts = [&[0, 0, 0, 0, 128, 0][..], &[39, 0], &frame];
        for (number, length) in (0..).zip(lengths) {
            let spot = || decoder.spot(parts, || number).unwrap();
            assert_eq!(spot().value(), Some(15 - length as u16));
            let Spot::Frame(mut words, mut place) = spot() else {
                panic!("it has frames")
            };
            words.skip(&mut place).unwrap();
            assert!(place < 4, "{place} words are left before {number}");
        }
    }
}

//! From the wishes of a section to its bytes.

use fourmen_kernel::layout::Executor;
use fourmen_machine::sort;
use fourmen_rules::Error;

use super::dictionary::Dictionary;
use super::matcher::Matcher;
use super::training::train;
use super::wish::{Alphabet, Wishes};
use super::{CONSTANT, NO_PHRASE, huffman};

/// The wishes that one job cuts into phrases. It is fixed, since a phrase ends with its job.
const JOB: usize = 1 << 20;

/// The most values in a frame.
const FRAME_VALUES: usize = 1 << 16;

/// A probe decodes half a frame, so a frame is made just large enough for this many phrases.
const FRAME_PHRASES: u64 = 48;

/// A probe walks from a signpost to its frame, and there is one for about so many frames.
const SIGNPOST_FRAMES: usize = 8;

/// The parts of a section, which a file keeps apart.
#[derive(Default)]
pub struct Coded {
    pub flags: u8,
    pub description: Vec<u8>,
    pub signposts: Vec<u8>,
    pub frame_lengths: Vec<u8>,
    pub frames: Vec<u8>,
}

/// What a kind of file allows.
#[derive(Clone, Copy)]
pub struct FrameLimits {
    /// In bytes.
    pub largest: usize,
    /// Whether a value can be stored once for all.
    pub may_be_constant: fn(u8) -> bool,
}

/// An error from `go_on` stops it.
pub fn encode(
    wishes: &dyn Wishes,
    alphabet: Alphabet,
    limits: FrameLimits,
    executor: &Executor,
    go_on: &(dyn Fn() -> Result<(), Error> + Sync),
) -> Result<Coded, Error> {
    let (len, mut dictionary) = (wishes.len(), train(wishes, alphabet, executor)?);
    let matcher = Matcher::new(&dictionary);
    let texts = executor.workers.map((0..len).step_by(JOB), |first| {
        let some = go_on().and_then(|()| wishes.read(first..len.min(first + JOB)))?;
        let mut text = executor.simd.run(&matcher, (&[&some[..]], JOB)).remove(0);
        text.shrink_to_fit();
        Ok(text)
    });
    let texts = texts.into_iter().collect::<Result<Vec<_>, Error>>()?;
    dictionary.count_uses(&texts);
    let numbers = dictionary.retain(|phrase| phrase.uses > 0);
    let mut singles = dictionary.phrases.iter().filter(|it| it.halves.is_none());
    if let (Some(only), None) = (singles.next(), singles.next())
        && (limits.may_be_constant)(only.values[0])
    {
        return Ok(Coded {
            flags: CONSTANT,
            description: only.values.clone(),
            ..Coded::default()
        });
    }

    let code = Code::new(&dictionary);
    let frame_bytes = code.frame_bytes(&dictionary).min(limits.largest);
    let last = code.words.len() - 1;
    let words = Vec::from_iter(numbers.iter().map(|&it| code.words[last.min(it.into())]));
    let (frames, mut lengths) = pack(texts, &words, frame_bytes);
    let span = SIGNPOST_FRAMES * wishes.len() / lengths.len();
    let span_bits = span.ilog2();
    let signposts = signposts(&mut lengths, 1 << span_bits);
    let count = frames.len() / frame_bytes;
    let sizes = [
        frame_bytes.ilog2(),
        span_bits,
        (lengths.len() - count) as u32,
    ]
    .map(|it| it as u8);
    let stored = |&length: &usize| ((length - 1) as u16).to_le_bytes();
    Ok(Coded {
        flags: 0,
        description: [
            &sizes[..],
            &(count as u32).to_le_bytes(),
            &code.to_bytes(&dictionary),
        ]
        .concat(),
        signposts,
        frame_lengths: lengths.iter().flat_map(stored).collect(),
        frames,
    })
}

/// A canonical code in which the longest words are the lowest.
struct Code {
    /// The phrases as the file lists them: by word, and then those that are only parts of others.
    listed: Vec<usize>,
    /// By phrase.
    words: Vec<Word>,
}

#[derive(Clone, Copy, Default)]
struct Word {
    bits: u32,
    length: u8,
    /// Of its phrase.
    values: u16,
}

impl Code {
    fn new(dictionary: &Dictionary) -> Code {
        let phrases = &dictionary.phrases;
        let lengths = huffman::lengths(&Vec::from_iter(phrases.iter().map(|it| it.uses)));
        let mut listed = Vec::from_iter(0..phrases.len());
        sort::descending(&mut listed, |&phrase| lengths[phrase].into());
        let (mut words, mut next) = (vec![Word::default(); phrases.len()], 0_u64);
        for &phrase in listed.iter().filter(|&&phrase| lengths[phrase] > 0) {
            let length = lengths[phrase];
            words[phrase] = Word {
                bits: (next >> (32 - length)) as u32,
                length,
                values: phrases[phrase].values.len() as u16,
            };
            next += 1 << (32 - length);
        }
        Code { listed, words }
    }

    fn frame_bytes(&self, dictionary: &Dictionary) -> usize {
        let uses = dictionary.phrases.iter().map(|phrase| phrase.uses);
        let bits =
            (uses.clone().zip(&self.words)).map(|(uses, word)| uses * u64::from(word.length));
        let bytes = FRAME_PHRASES * bits.sum::<u64>() / uses.sum::<u64>() / 8;
        (bytes as usize).next_power_of_two().max(32)
    }

    fn to_bytes(&self, dictionary: &Dictionary) -> Vec<u8> {
        let lengths = self.listed.iter().map(|&phrase| self.words[phrase].length);
        let lengths = Vec::from_iter(lengths.filter(|&length| length > 0));
        let (longest, shortest) = (lengths[0], lengths[lengths.len() - 1]);
        let firsts = (shortest..=longest).map(|length| lengths.partition_point(|&it| it > length));
        let mut bytes = vec![longest, shortest];
        bytes.extend((firsts.chain([self.listed.len()])).flat_map(|it| (it as u16).to_le_bytes()));
        let mut places = vec![0; self.listed.len()];
        (self.listed.iter().zip(0..)).for_each(|(&phrase, place)| places[phrase] = place);
        for phrase in self.listed.iter().map(|&it| &dictionary.phrases[it]) {
            let [first, second]: [u32; 2] = match phrase.halves {
                Some(halves) => halves.map(|half| places[usize::from(half)]),
                None => [phrase.values[0].into(), NO_PHRASE.into()],
            };
            bytes.extend(&(first | second << 12).to_le_bytes()[..3]);
        }
        bytes.resize(bytes.len().next_multiple_of(2), 0);
        bytes
    }
}

/// The frames end to end, and the number of values in each.
fn pack(texts: Vec<Vec<u16>>, words: &[Word], frame_bytes: usize) -> (Vec<u8>, Vec<usize>) {
    let (mut bytes, mut lengths) = (Vec::new(), Vec::new());
    let (mut used, mut values, mut pending) = (0, 0, 0_u64);
    for text in texts {
        for word in text.iter().map(|&phrase| words[usize::from(phrase)]) {
            let (length, more) = (usize::from(word.length), usize::from(word.values));
            if used + length > 8 * frame_bytes || values + more > FRAME_VALUES {
                lengths.push(values);
                (used, values, pending) = (0, 0, 0);
            }
            let start = lengths.len() * frame_bytes;
            if used == 0 {
                // With room for the last write of eight bytes.
                bytes.resize(start + frame_bytes + 8, 0);
            }
            pending |= u64::from(word.bits) << (64 - length - used % 8);
            bytes[start + used / 8..][..8].copy_from_slice(&pending.to_be_bytes());
            pending <<= (used % 8 + length) / 8 * 8;
            (used, values) = (used + length, values + more);
        }
    }
    lengths.push(values);
    bytes.truncate(lengths.len() * frame_bytes);
    (bytes, lengths)
}

/// For the middle of each span of values, its frame and its place there. The last middle may lie
/// past the end, so frames that do not exist are added to the `lengths` to hold it.
fn signposts(lengths: &mut Vec<usize>, span: usize) -> Vec<u8> {
    let (mut bytes, mut frame, mut start) = (Vec::new(), 0, 0);
    for first in (0..lengths.iter().sum()).step_by(span) {
        let middle = first + span / 2;
        while middle >= start + lengths[frame] {
            (start, frame) = (start + lengths[frame], frame + 1);
            if frame == lengths.len() {
                lengths.push(FRAME_VALUES);
            }
        }
        bytes.extend((frame as u32).to_le_bytes());
        bytes.extend(((middle - start) as u16).to_le_bytes());
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signpost_names_the_frame_and_place_of_its_middle_even_past_the_end() {
        // The middles are the values 4, 12 and 20, and the frames start at 0, 3, 10 and 17.
        let mut lengths = vec![3, 7, 7];
        let expected = [[1, 0, 0, 0, 1, 0], [2, 0, 0, 0, 2, 0], [3, 0, 0, 0, 3, 0]];
        assert_eq!(signposts(&mut lengths, 8), expected.concat());
        assert_eq!(lengths, [3, 7, 7, FRAME_VALUES]);
    }
}

//! From the bytes of a section to its values. Whatever makes no sense gives `None`.

use fourmen_kernel::report::fields::Fields;

use super::{CONSTANT, LONGEST, NO_PHRASE};

/// What a file's head says of one section.
pub enum Description<'a> {
    Constant(u8),
    Frames(Frames<'a>),
}

pub struct Frames<'a> {
    frame_bytes: usize,
    span: usize,
    count: usize,
    /// Those that have only a length.
    extra: usize,
    shortest: u8,
    /// By length of word, from the shortest: the first phrase with such a word.
    firsts: Vec<u64>,
    phrases: &'a [[u8; 3]],
}

impl<'a> Description<'a> {
    pub fn read(flags: u8, fields: &mut Fields<'a>) -> Option<Description<'a>> {
        if flags & CONSTANT != 0 {
            return fields.u8().map(Description::Constant);
        }
        let [frame_bits, span_bits, extra] = fields.bytes()?;
        let (count, [longest, shortest]) = (fields.u32()?, fields.bytes()?);
        let is_sane = (3..=16).contains(&frame_bits) && (1..32).contains(&span_bits);
        if !is_sane || !(1..=longest).contains(&shortest) || longest > 32 {
            return None;
        }
        let firsts = (shortest..=longest).map(|_| fields.u16().map(u64::from));
        let firsts = firsts.collect::<Option<_>>()?;
        let phrases = usize::from(fields.u16()?);
        Some(Description::Frames(Frames {
            frame_bytes: 1 << frame_bits,
            span: 1 << span_bits,
            count: count as usize,
            extra: extra.into(),
            shortest,
            firsts,
            phrases: fields.take(3 * phrases + phrases % 2)?.as_chunks().0,
        }))
    }

    /// The bytes of the signposts, the frames' lengths and the frames, for so many values.
    pub fn sizes(&self, values: usize) -> [u64; 3] {
        match self {
            Description::Constant(_) => [0; 3],
            Description::Frames(it) => [
                6 * values.div_ceil(it.span) as u64,
                2 * (it.count as u64 + it.extra as u64),
                it.count as u64 * it.frame_bytes as u64,
            ],
        }
    }
}

pub struct Decoder<'a> {
    frames: &'a [u8],
    frame_bytes: usize,
    /// The first value of each frame, and then the end.
    starts: Vec<usize>,
    /// From the shortest words on.
    words: Vec<Words>,
    phrases: Vec<Vec<u8>>,
}

/// Those of one length.
struct Words {
    length: u32,
    /// The lowest, in the top bits.
    lowest: u64,
    first_phrase: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(description: &Description, lengths: &[u8], frames: &'a [u8]) -> Option<Decoder<'a>> {
        let it = match description {
            Description::Frames(it) => it,
            &Description::Constant(value) => return Some(Decoder::constant(value)),
        };
        let mut starts = vec![0];
        for &length in lengths.as_chunks().0.get(..it.count)? {
            starts.push(starts[starts.len() - 1] + usize::from(u16::from_le_bytes(length)) + 1);
        }
        let (mut words, mut lowest, mut longer) = (Vec::new(), 0, it.firsts[it.firsts.len() - 1]);
        for (i, &first_phrase) in it.firsts.iter().enumerate().rev() {
            let length = u32::from(it.shortest) + i as u32;
            lowest = (lowest + first_phrase.checked_sub(longer)?) / 2;
            longer = first_phrase;
            words.insert(
                0,
                Words {
                    length,
                    lowest: lowest << (64 - length),
                    first_phrase,
                },
            );
        }
        let mut phrases = vec![Vec::new(); it.phrases.len()];
        (0..phrases.len()).try_for_each(|i| spell(it.phrases, i, LONGEST, &mut phrases))?;
        Some(Decoder {
            frames,
            frame_bytes: it.frame_bytes,
            starts,
            words,
            phrases,
        })
    }

    /// Fills `values` with those from `first` on.
    pub fn decode(&self, mut first: usize, mut values: &mut [u8]) -> Option<()> {
        if self.words.is_empty() {
            values.fill(self.phrases[0][0]);
            return Some(());
        }
        let mut frame = self.starts.partition_point(|&start| start <= first) - 1;
        while !values.is_empty() {
            let (mut at, end) = (self.starts[frame], *self.starts.get(frame + 1)?);
            let mut bit = 8 * frame * self.frame_bytes;
            while at < end && !values.is_empty() {
                let phrase = self.phrase_at(&mut bit)?;
                if let Some(wanted) = phrase.get(first - at..) {
                    let count = wanted.len().min(values.len());
                    (values.split_off_mut(..count)?).copy_from_slice(&wanted[..count]);
                    first += count;
                }
                at += phrase.len();
            }
            (at <= end && bit <= 8 * (frame + 1) * self.frame_bytes).then_some(())?;
            frame += 1;
        }
        Some(())
    }

    #[inline]
    fn phrase_at(&self, bit: &mut usize) -> Option<&[u8]> {
        let code = u64::from_be_bytes(*self.frames.get(*bit / 8..)?.first_chunk()?) << (*bit % 8);
        let words = self.words.iter().find(|words| code >= words.lowest)?;
        *bit += words.length as usize;
        let phrase = words.first_phrase + ((code - words.lowest) >> (64 - words.length));
        Some(self.phrases.get(phrase as usize)?)
    }

    fn constant(value: u8) -> Decoder<'a> {
        Decoder {
            frames: &[],
            frame_bytes: 0,
            starts: Vec::new(),
            words: Vec::new(),
            phrases: vec![vec![value]],
        }
    }
}

/// Works out the values of a phrase. One that holds itself runs out of `depth`.
fn spell(entries: &[[u8; 3]], i: usize, depth: usize, phrases: &mut [Vec<u8>]) -> Option<()> {
    let &[a, b, c] = entries.get(i)?;
    let entry = u32::from_le_bytes([a, b, c, 0]) as usize;
    let halves = [entry & 0xfff, entry >> 12];
    if !phrases[i].is_empty() {
        return Some(());
    } else if halves[1] == usize::from(NO_PHRASE) {
        phrases[i] = vec![a];
    } else {
        let depth = depth.checked_sub(1)?;
        (halves.iter()).try_for_each(|&half| spell(entries, half, depth, phrases))?;
        phrases[i] = halves.map(|half| &phrases[half][..]).concat();
    }
    (phrases[i].len() <= LONGEST).then_some(())
}

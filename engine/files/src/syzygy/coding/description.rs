//! What a file's head says of one section. Whatever makes no sense gives `None`.

use fourmen_kernel::report::fields::Fields;

use super::CONSTANT;

pub enum Description {
    Constant(u8),
    Frames(Frames),
}

pub struct Frames {
    pub(super) frame_bits: u8,
    pub(super) span_bits: u8,
    pub(super) count: usize,
    /// Those that have only a length.
    extra: usize,
    pub(super) shortest: u8,
    /// By length of word, from the shortest: the first phrase with such a word.
    pub(super) firsts: Vec<u16>,
    pub(super) phrases: Vec<[u8; 3]>,
}

impl Description {
    pub fn read(flags: u8, fields: &mut Fields) -> Option<Description> {
        if flags & CONSTANT != 0 {
            return fields.u8().map(Description::Constant);
        }
        let [frame_bits, span_bits, extra] = fields.bytes()?;
        let (count, [longest, shortest]) = (fields.u32()?, fields.bytes()?);
        let is_sane = (3..=16).contains(&frame_bits) && (1..32).contains(&span_bits);
        if !is_sane || !(1..=longest).contains(&shortest) || longest > 32 {
            return None;
        }
        let firsts = (shortest..=longest).map(|_| fields.u16());
        let firsts = firsts.collect::<Option<_>>()?;
        let phrases = usize::from(fields.u16()?);
        Some(Description::Frames(Frames {
            frame_bits,
            span_bits,
            count: count as usize,
            extra: extra.into(),
            shortest,
            firsts,
            phrases: fields
                .take(3 * phrases + phrases % 2)?
                .as_chunks()
                .0
                .to_vec(),
        }))
    }

    /// The bytes of the signposts, the frames' lengths and the frames, for so many values.
    pub fn sizes(&self, values: u64) -> [u64; 3] {
        match self {
            Description::Constant(_) => [0; 3],
            Description::Frames(it) => [
                6 * values.div_ceil(1 << it.span_bits),
                2 * (it.count as u64 + it.extra as u64),
                (it.count as u64) << it.frame_bits,
            ],
        }
    }
}

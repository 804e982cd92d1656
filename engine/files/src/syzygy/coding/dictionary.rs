//! The phrases of a section.

use super::wish::Alphabet;

#[derive(Clone)]
pub(super) struct Phrase {
    /// Earlier phrases. A single value has none.
    pub halves: Option<[u16; 2]>,
    pub values: Vec<u8>,
    /// 0 for a single value, and else one more than that of the deeper half.
    pub depth: u8,
    /// How often it was last chosen.
    pub uses: u64,
}

pub(super) struct Dictionary {
    pub alphabet: Alphabet,
    pub phrases: Vec<Phrase>,
}

impl Dictionary {
    /// Of single values. The one that the `sample` most often asks for will fill the open wishes.
    pub fn new(alphabet: Alphabet, sample: &[&[u8]]) -> Dictionary {
        let mut asked = [0; 256];
        (sample.iter().copied().flatten()).for_each(|&wish| asked[usize::from(wish)] += 1);
        let single = |value| Phrase {
            halves: None,
            values: vec![value],
            depth: 0,
            uses: asked[usize::from(Alphabet::exactly(value))],
        };
        Dictionary {
            alphabet,
            phrases: (0..alphabet.values).map(single).collect(),
        }
    }

    pub fn count_uses(&mut self, texts: &[Vec<u16>]) {
        let mut uses = vec![0; self.phrases.len()];
        for text in texts {
            text.iter().for_each(|&it| uses[usize::from(it)] += 1);
        }
        (self.phrases.iter_mut().zip(uses)).for_each(|(phrase, uses)| phrase.uses = uses);
    }

    pub fn joined(&self, halves: [u16; 2], uses: u64) -> Phrase {
        let [first, second] = halves.map(|half| &self.phrases[usize::from(half)]);
        Phrase {
            halves: Some(halves),
            values: [&first.values[..], &second.values].concat(),
            depth: 1 + first.depth.max(second.depth),
            uses,
        }
    }

    /// Keeps the phrases that are `wanted` and all their parts. Returns the new number of each.
    pub fn retain(&mut self, wanted: impl Fn(&Phrase) -> bool) -> Vec<u16> {
        let mut kept = Vec::from_iter(self.phrases.iter().map(wanted));
        for (i, phrase) in self.phrases.iter().enumerate().rev() {
            for half in phrase.halves.into_iter().flatten() {
                kept[usize::from(half)] |= kept[i];
            }
        }
        let mut numbers = Vec::with_capacity(kept.len());
        for (mut phrase, is_kept) in std::mem::take(&mut self.phrases).into_iter().zip(kept) {
            numbers.push(self.phrases.len() as u16);
            if is_kept {
                phrase.halves = (phrase.halves).map(|it| it.map(|half| numbers[usize::from(half)]));
                self.phrases.push(phrase);
            }
        }
        numbers
    }
}

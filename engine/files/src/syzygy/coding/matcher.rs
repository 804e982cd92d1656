//! Cuts wishes into phrases: at each step the longest that meets them, and then the most used.
//!
//! An open wish would make a trie branch. Here it costs nothing: a *sieve* of 512 phrases is one
//! vector with a bit for each, and every wish strikes out those that fail it.

use bytemuck::{Pod, Zeroable};
use fourmen_machine::simd::{Lanes, Task};
use fourmen_machine::sort;

use super::LONGEST;
use super::dictionary::{Dictionary, Phrase};
use super::wish::Alphabet;

const SIEVE_PHRASES: usize = 512;

/// The wishes that are applied before looking whether any phrase is left.
const STEP: usize = 8;

pub(super) struct Matcher {
    end: u8,
    /// The best first.
    sieves: Vec<Sieve>,
}

struct Sieve {
    /// The number and the length of each phrase.
    phrases: Vec<(u16, u16)>,
    /// By place, then by wish: the phrases that meet it there, or have ended before.
    survivors: Vec<Bits>,
    /// By step: the phrases that go no further.
    ended: Vec<Bits>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bits([u64; 8]);

impl Matcher {
    pub fn new(dictionary: &Dictionary) -> Matcher {
        let mut phrases = Vec::from_iter((0..).zip(&dictionary.phrases));
        sort::descending(&mut phrases, |(_, phrase)| phrase.uses);
        sort::descending(&mut phrases, |(_, phrase)| phrase.values.len() as u64);
        let sieve = |phrases| Sieve::new(phrases, dictionary.alphabet);
        Matcher {
            end: dictionary.alphabet.end(),
            sieves: phrases.chunks(SIEVE_PHRASES).map(sieve).collect(),
        }
    }

    #[inline(always)]
    fn best<V: Lanes>(&self, wishes: &[u8; LONGEST]) -> (u16, u16) {
        let width = usize::from(self.end) + 1;
        for sieve in &self.sieves {
            let mut left = V::splat(u64::MAX);
            let steps = wishes.as_chunks::<STEP>().0.iter().zip(&sieve.ended);
            for (i, (wishes, ended)) in steps.enumerate() {
                let step = &sieve.survivors[i * STEP * width..][..STEP * width];
                for (place, &wish) in wishes.iter().enumerate() {
                    left = left.and(V::from_words(step[place * width + usize::from(wish)].0));
                }
                if left.and_not(V::from_words(ended.0)).occupied() == 0 {
                    break;
                }
            }
            if let Some(word) = left
                .to_words()
                .get(left.occupied().trailing_zeros() as usize)
            {
                let lane = left.occupied().trailing_zeros();
                return sieve.phrases[(64 * lane + word.trailing_zeros()) as usize];
            }
        }
        unreachable!("a single value meets every wish")
    }
}

/// Takes wishes, and how many of them the phrases must cover at least.
impl Task<(&[u8], usize)> for Matcher {
    type Output = Vec<u16>;

    #[inline(always)]
    fn run<V: Lanes>(&self, (wishes, count): (&[u8], usize)) -> Vec<u16> {
        let (mut text, mut done, mut last) = (Vec::new(), 0, [0; LONGEST]);
        while done < count {
            let rest = &wishes[done..];
            let next = rest.first_chunk().unwrap_or_else(|| {
                last.fill(self.end);
                last[..rest.len()].copy_from_slice(rest);
                &last
            });
            let (phrase, len) = self.best::<V>(next);
            text.push(phrase);
            done += usize::from(len);
        }
        text
    }
}

impl Sieve {
    fn new(phrases: &[(u16, &Phrase)], alphabet: Alphabet) -> Sieve {
        let width = usize::from(alphabet.end()) + 1;
        let places = phrases[0].1.values.len().next_multiple_of(STEP);
        let (mut survivors, mut ended) = (Vec::with_capacity(places * width), Bits::zeroed());
        let (mut by_value, mut longer) =
            (vec![Bits::zeroed(); alphabet.values.into()], phrases.len());
        for place in 0..places {
            while longer > 0 && phrases[longer - 1].1.values.len() <= place {
                longer -= 1;
                ended.set(longer);
            }
            by_value.fill(Bits::zeroed());
            for (i, (_, phrase)) in phrases[..longer].iter().enumerate() {
                by_value[usize::from(phrase.values[place])].set(i);
            }
            survivors.resize((place + 1) * width, ended);
            for (value, having) in (0..alphabet.values).zip(&by_value) {
                for wish in alphabet.met_by(value) {
                    survivors[place * width + usize::from(wish)].add(having);
                }
            }
        }
        let entry = |&(number, phrase): &(u16, &Phrase)| (number, phrase.values.len() as u16);
        let ended_by = |step| {
            let (mut ended, places) = (Bits::zeroed(), step * STEP);
            let longer = phrases.partition_point(|(_, it)| it.values.len() > places);
            (longer..phrases.len()).for_each(|i| ended.set(i));
            ended
        };
        Sieve {
            ended: (1..=places / STEP).map(ended_by).collect(),
            phrases: phrases.iter().map(entry).collect(),
            survivors,
        }
    }
}

impl Bits {
    fn set(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    fn add(&mut self, other: &Bits) {
        (self.0.iter_mut().zip(other.0)).for_each(|(word, other)| *word |= other);
    }
}

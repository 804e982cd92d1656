//! Cuts wishes into phrases: at each step the longest that meets them, and then the most used.
//!
//! An open wish would make a trie branch. Here it costs nothing: a *sieve* of 512 phrases is one
//! vector with a bit for each, and every [demand](super::demands) strikes out those that fail it.

use bytemuck::{Pod, Zeroable};
use fourmen_machine::simd::{Lanes, Task, prefetch};
use fourmen_machine::sort;

use super::LONGEST;
use super::demands::{Demands, STEP, WINDOW};
use super::dictionary::{Dictionary, Phrase};
use super::wish::Alphabet;

const SIEVE_PHRASES: usize = 512;

pub(super) struct Matcher {
    alphabet: Alphabet,
    /// The best first.
    sieves: Vec<Sieve>,
}

struct Sieve {
    /// The number and the length of each phrase.
    phrases: Vec<(u16, u16)>,
    /// By place, then by wish: the phrases that meet it there, or have ended before. The last
    /// entry stands for all later places, and has every phrase.
    survivors: Vec<Bits>,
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
            alphabet: dictionary.alphabet,
            sieves: phrases.chunks(SIEVE_PHRASES).map(sieve).collect(),
        }
    }

    /// The number and the length of the phrase that starts at `place`.
    #[inline(always)]
    fn best<V: Lanes>(&self, demands: &Demands, place: usize) -> (u16, u16) {
        let (first, origin) = (demands.first_from(place), demands.origin(place));
        for Sieve { phrases, survivors } in &self.sieves {
            let Some(last) = survivors.len().checked_sub(1) else {
                continue;
            };
            let (mut left, mut next) = (V::splat(u64::MAX), first);
            loop {
                let (entries, end) = demands.step(next);
                for &entry in entries {
                    left = left.and(V::from_words(
                        survivors[last.min((entry - origin) as usize)].0,
                    ));
                }
                let ended = V::from_words(survivors[last.min((end - origin) as usize)].0);
                if left.and_not(ended).occupied() == 0 {
                    break;
                }
                next += STEP;
            }
            let lane = left.occupied().trailing_zeros() as usize;
            if let Some(word) = left.to_words().get(lane) {
                return phrases[64 * lane + word.trailing_zeros() as usize];
            }
        }
        unreachable!("a single value meets every wish")
    }
}

/// Takes some runs of wishes, and how many of each the phrases must cover. Gives the phrases of each.
impl Task<(&[&[u8]], usize)> for Matcher {
    type Output = Vec<Vec<u16>>;

    #[inline(always)]
    fn run<V: Lanes>(&self, (runs, most): (&[&[u8]], usize)) -> Self::Output {
        let (mut texts, mut demands) = (Vec::new(), Demands::new(self.alphabet));
        for (i, wishes) in runs.iter().enumerate() {
            if let Some(next) = runs.get(i + 1) {
                next.iter().step_by(64).for_each(prefetch);
            }
            let (mut text, mut done, count) = (Vec::with_capacity(128), 0, most.min(wishes.len()));
            while done < count {
                let (first, end) = (done, count.min(done + WINDOW));
                demands.list::<V>(&wishes[first..wishes.len().min(end + LONGEST)]);
                while done < end {
                    let (phrase, len) = self.best::<V>(&demands, done - first);
                    text.push(phrase);
                    done += usize::from(len);
                }
            }
            texts.push(text);
        }
        texts
    }
}

impl Sieve {
    fn new(phrases: &[(u16, &Phrase)], alphabet: Alphabet) -> Sieve {
        let width = usize::from(alphabet.end()) + 1;
        let places = phrases[0].1.values.len();
        let (mut survivors, mut ended) = (Vec::with_capacity(places * width + 1), Bits::zeroed());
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
        (0..longer).for_each(|i| ended.set(i));
        survivors.push(ended);
        Sieve {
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

#[cfg(test)]
mod tests {
    use fourmen_machine::simd::{Kernel, Simd};

    use super::*;

    #[test]
    fn each_phrase_is_the_longest_and_most_used_that_meets_its_wishes() {
        let alphabet = Alphabet {
            values: 3,
            ceilings: true,
        };
        let (mut dictionary, mut noise) = (Dictionary::new(alphabet, &[]), 1_u32);
        let mut below = |end: usize| {
            noise = noise.wrapping_mul(747_796_405).wrapping_add(1);
            (noise >> 8) as usize % end
        };
        while dictionary.phrases.len() < 2 * SIEVE_PHRASES + 50 {
            let count = dictionary.phrases.len();
            let phrase = dictionary.joined(
                [below(count), below(count)].map(|it| it as u16),
                10 + count as u64,
            );
            dictionary
                .phrases
                .extend(Some(phrase).filter(|it| it.values.len() <= LONGEST));
        }
        // Stretches in which every wish counts, and others in which few do.
        let wish = |i: usize| match below(1 + i / 300 % 4 * 30) {
            0 => below(alphabet.end().into()) as u8,
            _ => 0,
        };
        let wishes = Vec::from_iter((0..2 * WINDOW + 77).map(wish));
        let (mut expected, mut rest) = (Vec::new(), &wishes[..]);
        while !rest.is_empty() {
            let meets = |(&value, &wish): (&u8, &u8)| alphabet.met_by(value).any(|it| it == wish);
            let fits = |it: &Phrase| {
                it.values.len() <= rest.len() && it.values.iter().zip(rest).all(meets)
            };
            let fitting = (0..).zip(&dictionary.phrases).filter(|(_, it)| fits(it));
            let rank = |&(number, it): &(u16, &Phrase)| (it.values.len(), it.uses, !number);
            let (number, phrase) = fitting.max_by_key(rank).unwrap();
            expected.push(number);
            rest = &rest[phrase.values.len()..];
        }
        for kernel in Kernel::available() {
            let job = (&[&wishes[..]][..], usize::MAX);
            let found = (Simd::new(kernel).unwrap()).run(&Matcher::new(&dictionary), job);
            assert!(found == [&expected[..]], "{kernel}");
        }
    }
}

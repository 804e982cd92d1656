//! Grows a dictionary on excerpts. Each round cuts some into phrases, joins the neighbours that
//! meet most often, and drops the phrases that have fallen out of use.

use std::cmp::Reverse;

use fourmen_kernel::layout::Executor;
use fourmen_rules::Error;
use rustc_hash::FxHashSet;

use super::dictionary::{Dictionary, Phrase};
use super::matcher::Matcher;
use super::wish::{Alphabet, Wishes};
use super::{DEEPEST, LONGEST, NO_PHRASE, huffman};

/// The wishes of an excerpt. Phrases start in all but the last [`LONGEST`].
pub const EXCERPT: usize = STRIDE + LONGEST;
const STRIDE: usize = 1024;

/// The excerpts of the first rounds, in which phrases are still few and short.
const FIRST_EXCERPTS: usize = 32;

/// All those of a section of five men.
const MOST_EXCERPTS: usize = 1 << 17;

/// A phrase takes three bytes in a file.
const PHRASE_BITS: u64 = 24;

/// The uses in the whole section from which a phrase earns its bytes.
const WORTHWHILE: u64 = 8;

/// How much work a dictionary gets.
struct Effort {
    phrases: usize,
    rounds: usize,
    /// The text of a round, for each phrase that there is.
    uses_a_phrase: usize,
}

/// The dictionary for a section.
pub(super) fn train(
    wishes: &dyn Wishes,
    alphabet: Alphabet,
    executor: &Executor,
) -> Result<Dictionary, Error> {
    let len = wishes.len();
    let excerpt = |start: usize| wishes.read(start..len.min(start + EXCERPT));
    let excerpts = Result::<Vec<_>, _>::from_iter(spread(len).take(MOST_EXCERPTS).map(excerpt))?;
    let excerpts = Vec::from_iter(excerpts.iter().map(|it| &it[..]));
    let effort = Effort {
        phrases: NO_PHRASE.into(),
        rounds: 20,
        uses_a_phrase: 48,
    };
    let mut training = Training::new(&excerpts, len, alphabet, executor);
    // A round on all of a sparse section would cost as much as the final cut, for few phrases.
    training.most_excerpts = (excerpts.len() / 8).max(256).min(excerpts.len());
    training.run(&effort);
    // Only now, so that the limit changes no section that would have kept to it anyway.
    training.dictionary.retain(|phrase| phrase.depth <= DEEPEST);
    Ok(training.dictionary)
}

/// About how many bits a section of `len` values would take, from a small dictionary. It serves to
/// compare the orders of the men.
pub fn estimate(excerpts: &[&[u8]], len: usize, alphabet: Alphabet, executor: &Executor) -> u64 {
    let mut training = Training::new(excerpts, len, alphabet, executor);
    training.run(&Effort {
        phrases: 512,
        rounds: 10,
        uses_a_phrase: 16,
    });
    training.cut(excerpts.len());
    let uses = Vec::from_iter(training.dictionary.phrases.iter().map(|it| it.uses));
    let bits = |(&uses, length): (&u64, u8)| uses * u64::from(length);
    let text: u64 = uses.iter().zip(huffman::lengths(&uses)).map(bits).sum();
    text * len as u64 / (excerpts.len() * STRIDE) as u64 + PHRASE_BITS * uses.len() as u64
}

/// Where all the excerpts of `len` values start, in an order in which any run of them lies evenly.
pub fn spread(len: usize) -> impl Iterator<Item = usize> {
    // Steps of the golden ratio, made odd so that they reach every place.
    let places = len.div_ceil(STRIDE).next_power_of_two();
    let step = (places * 618 / 1000) | 1;
    let starts = (0..places).map(move |i| i * step % places * STRIDE);
    starts.filter(move |&start| start < len)
}

struct Training<'a> {
    dictionary: Dictionary,
    excerpts: &'a [&'a [u8]],
    /// In one round.
    most_excerpts: usize,
    next_excerpt: usize,
    /// Of the whole section.
    len: usize,
    executor: &'a Executor,
}

impl<'a> Training<'a> {
    fn new(
        excerpts: &'a [&'a [u8]],
        len: usize,
        alphabet: Alphabet,
        executor: &'a Executor,
    ) -> Training<'a> {
        Training {
            dictionary: Dictionary::new(alphabet, &excerpts[..excerpts.len().min(FIRST_EXCERPTS)]),
            excerpts,
            most_excerpts: excerpts.len(),
            next_excerpt: 0,
            len,
            executor,
        }
    }

    fn run(&mut self, effort: &Effort) {
        let (mut phrases_an_excerpt, mut new) = (STRIDE, 8);
        for _ in 0..effort.rounds {
            let wanted = effort.uses_a_phrase * (self.dictionary.phrases.len() + 64);
            let count = (wanted / phrases_an_excerpt)
                .max(FIRST_EXCERPTS)
                .min(self.most_excerpts);
            let texts = self.cut(count);
            phrases_an_excerpt = texts.iter().map(Vec::len).sum::<usize>().div_ceil(count);
            let worthwhile = WORTHWHILE * (count * STRIDE) as u64 / self.len as u64;
            self.grow(&texts, new, worthwhile.max(2), effort.phrases);
            new = (new + new / 2).min(effort.phrases / 4);
        }
    }

    /// Cuts the next excerpts into phrases, and counts those.
    fn cut(&mut self, count: usize) -> Vec<Vec<u16>> {
        let excerpts = self.excerpts.iter().cycle().skip(self.next_excerpt);
        let excerpts = Vec::from_iter(excerpts.take(count).copied());
        self.next_excerpt = (self.next_excerpt + count) % self.excerpts.len();
        let matcher = Matcher::new(&self.dictionary);
        let texts = self
            .executor
            .map(&matcher, excerpts.chunks(32).map(|some| (some, STRIDE)));
        let texts = Vec::from_iter(texts.into_iter().flatten());
        self.dictionary.count_uses(&texts);
        texts
    }

    /// Adds up to `new` phrases that are used at least `least` times, and then keeps the `most` best.
    fn grow(&mut self, texts: &[Vec<u16>], new: usize, least: u64, most: usize) {
        let dictionary = &mut self.dictionary;
        let mut pairs = count_pairs(texts, dictionary, least);
        pairs.sort_unstable_by_key(|&(uses, halves)| (Reverse(uses), halves));
        let mut known = FxHashSet::from_iter(dictionary.phrases.iter().map(|it| it.values.clone()));
        let joined = (pairs.into_iter()).map(|(uses, halves)| dictionary.joined(halves, uses));
        let is_new = |phrase: &Phrase| known.insert(phrase.values.clone());
        let joined = Vec::from_iter(joined.filter(is_new).take(new));
        // An old phrase may be a little rarer than the new ones, whose counts overlap.
        let mut bar = joined.last().map_or(least, |it| it.uses) * 4 / 5;
        dictionary.phrases.extend(joined);
        loop {
            dictionary.retain(|phrase| phrase.halves.is_none() || phrase.uses >= bar);
            if dictionary.phrases.len() <= most {
                return;
            }
            bar += 1 + bar / 32;
        }
    }
}

/// The neighbours that meet at least `least` times and are short enough to join, with that count.
fn count_pairs(texts: &[Vec<u16>], dictionary: &Dictionary, least: u64) -> Vec<(u64, [u16; 2])> {
    let phrases = &dictionary.phrases;
    let room = |phrase: &Phrase| Vec::with_capacity(phrase.uses as usize);
    let mut followers = Vec::from_iter(phrases.iter().map(room));
    for text in texts {
        (text.windows(2)).for_each(|pair| followers[usize::from(pair[0])].push(pair[1]));
    }
    let len = |phrase: u16| phrases[usize::from(phrase)].values.len();
    let (mut pairs, mut counts) = (Vec::new(), vec![0_u32; phrases.len()]);
    for (first, followers) in (0..).zip(followers) {
        followers
            .iter()
            .for_each(|&it| counts[usize::from(it)] += 1);
        for second in followers {
            let count = std::mem::take(&mut counts[usize::from(second)]).into();
            if count >= least && len(first) + len(second) <= LONGEST {
                pairs.push((count, [first, second]));
            }
        }
    }
    pairs
}

//! Shows a round the cells of the exits that have its value, as if it had just found them.

use fourmen_machine::simd::{Lanes, Task, prefetch};

use super::frontier::Quota;
use super::round::Findings;
use super::span::Span;
use super::sparse::{Sets, Words};

pub(super) struct Replay<'a>(pub &'a Quota);

impl Task<(Span<'_>, Sets<'_>)> for Replay<'_> {
    type Output = Findings;

    #[inline(always)]
    fn run<V: Lanes>(&self, (span, mut sets): (Span, Sets)) -> Findings {
        let (mut list, mut words) = (self.0.list(), Words::default());
        while let Some(i) = sets.peek() {
            sets.take::<V>(&mut words);
            span.lost
                .get(i + 2)
                .or(span.open.get(i + 2))
                .into_iter()
                .for_each(prefetch);
            // It touches no more than the next round will read.
            match span.lost.get_mut(i) {
                Some(lost) => {
                    (words.iter()).for_each(|(white, black)| lost.0[white.index()] |= black)
                }
                None => (words.iter())
                    .for_each(|(white, black)| span.open[i].0[white.index()] &= !black),
            }
            span.changed[i] = true;
            list.add(span.nodes().start + i, words.len(), words.iter());
        }
        Findings {
            words: list.finish(),
            ..Findings::default()
        }
    }
}

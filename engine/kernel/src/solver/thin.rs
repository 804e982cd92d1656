//! A round that works word by word, from the opponent's frontier.

use fourmen_machine::simd::{Lanes, Task};
use fourmen_rules::Square;

use super::frontier::Word;
use super::recorder::Recorder;
use super::round::{Findings, Round};
use super::span::Span;
use crate::layout::CellSet;

/// The words that a round has decided, filed by node.
pub(super) struct Thin<'a> {
    round: &'a Round<'a>,
    /// By live node: the place of its first entry, or 0.
    firsts: Vec<u32>,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    /// The place of the node's next entry, or 0.
    next: u32,
    white: Square,
    black: u64,
}

impl<'a> Thin<'a> {
    pub fn new(round: &'a Round<'a>, traced: &[Findings]) -> Thin<'a> {
        let mut firsts = vec![0; round.live.len()];
        let mut entries =
            Vec::with_capacity(1 + traced.iter().map(|it| it.words.len()).sum::<usize>());
        entries.push(Entry::default());
        for &Word { node, white, black } in traced.iter().flat_map(|it| &it.words) {
            let next = std::mem::replace(&mut firsts[node as usize], entries.len() as u32);
            entries.push(Entry { next, white, black });
        }
        Thin {
            round,
            firsts,
            entries,
        }
    }
}

/// Advances the given share of the cells of each node.
impl Task<(Span<'_>, &CellSet)> for Thin<'_> {
    type Output = Findings;

    #[inline(always)]
    fn run<V: Lanes>(&self, (span, share): (Span, &CellSet)) -> Findings {
        let firsts = &self.firsts[span.nodes()];
        let mut recorder = Recorder::new(self.round, span);
        for (i, &first) in firsts.iter().enumerate().filter(|(_, first)| **first != 0) {
            let (mut cells, mut whites, mut place) = (CellSet::EMPTY, 0, first);
            while place != 0 {
                let Entry { next, white, black } = self.entries[place as usize];
                let black = black & share.0[white.index()];
                recorder.span.close_word(i, white, black);
                cells.0[white.index()] |= black;
                whites |= u64::from(black != 0) << white.index();
                place = next;
            }
            recorder.record::<V>(i, whites, &cells);
        }
        recorder.finish::<V>()
    }
}

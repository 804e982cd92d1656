//! Enters what one job of a round finds: in the table or the journal, and in the next frontier.

use fourmen_machine::simd::{Lanes, prefetch};
use fourmen_rules::squares_of;

use super::frontier::WordList;
use super::journal::Scribe;
use super::round::{Findings, Round};
use super::span::Span;
use crate::layout::{CellSet, DEEP, DeepCell, byte_of};

pub(super) struct Recorder<'a> {
    round: &'a Round<'a>,
    pub span: Span<'a>,
    pub findings: Findings,
    scribe: Option<Scribe<'a>>,
    /// The node that is still to be painted, the squares of its white king, and its cells. The
    /// table is far larger than any cache, and its lines arrive while the next node is worked out.
    unpainted: (usize, u64, CellSet),
    words: WordList<'a>,
}

impl<'a> Recorder<'a> {
    #[inline(always)]
    pub fn new(round: &'a Round<'a>, span: Span<'a>) -> Recorder<'a> {
        Recorder {
            round,
            span,
            findings: Findings::default(),
            scribe: round.journal.map(|journal| journal.scribe(round.code)),
            unpainted: (0, 0, CellSet::EMPTY),
            words: round.quota.list(),
        }
    }

    /// Takes the decided `cells` of the span's node `i`. Their white king is on the `whites`.
    #[inline(always)]
    pub fn record<V: Lanes>(&mut self, i: usize, whites: u64, cells: &CellSet) {
        let (
            Round {
                index, live, code, ..
            },
            node,
        ) = (self.round, self.span.nodes().start + i);
        let mut count = 0;
        for white in squares_of(whites) {
            count += u64::from(cells.0[white.index()].count_ones());
            if let Some(block) = self.span.codes.get(i) {
                prefetch(&block.0[white.index()]);
            }
        }
        self.findings.positions += count * live.weight(node, index);
        let words = squares_of(whites).map(|white| (white, cells.0[white.index()]));
        self.words.add(node, whites.count_ones() as usize, words);
        if let Some(scribe) = &mut self.scribe {
            return scribe.note::<V>(node, whites, cells);
        }
        self.paint::<V>();
        self.unpainted = (i, whites, *cells);
        if byte_of(*code) == DEEP {
            list_deep(cells, *code, &mut self.span.deep[i]);
        }
    }

    #[inline(always)]
    pub fn finish<V: Lanes>(mut self) -> Findings {
        self.paint::<V>();
        self.scribe.iter_mut().for_each(Scribe::finish);
        self.findings.words = self.words.finish();
        self.findings
    }

    #[inline(always)]
    fn paint<V: Lanes>(&mut self) {
        let ((i, whites, cells), byte) = (&self.unpainted, byte_of(self.round.code));
        if let Some(block) = self.span.codes.get_mut(*i) {
            for white in squares_of(*whites) {
                V::paint(&mut block.0[white.index()], cells.0[white.index()], byte);
            }
        }
    }
}

#[cold]
fn list_deep(cells: &CellSet, code: u16, deep: &mut Vec<DeepCell>) {
    deep.extend(cells.cells().map(|kings| DeepCell { kings, code }));
}

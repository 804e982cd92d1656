//! Plays a round: as a [`Thin`] one if the opponent's last decided little, and else as a [`Dense`] one.

use fourmen_machine::simd::Task;

use super::dense::Dense;
use super::frontier::{Frontier, Word};
use super::replay::Replay;
use super::round::{Findings, Round};
use super::segments::segments;
use super::span::{Span, State};
use super::thin::Thin;
use super::trace::Tracer;
use crate::layout::{CellSet, Executor};

/// Tracing back this many moves, a word each, takes about as long as one node of a dense round.
/// The words lie scattered, and such a cache line costs several times as much as one read in order.
const TRACES_A_NODE: usize = 12;

/// What the steps of the king count as.
const KING_TRACES: usize = 4;

/// What a round has done.
pub(super) struct Tally {
    pub positions: u64,
    pub words_read: u64,
}

impl Round<'_> {
    /// Plays the round over all of the mover's nodes, after the opponent's `frontier`.
    pub fn play(
        &self,
        frontier: &Frontier,
        state: &mut State,
        lost: &mut [CellSet],
        executor: &Executor,
    ) -> Tally {
        let (mut findings, traced) = match self.thin_enough(frontier, &state.any_open) {
            Some(lists) => {
                let tracer = Tracer {
                    round: self,
                    open: &state.open,
                };
                let traced = executor.map(&tracer, lists.iter().map(Vec::as_slice));
                let thin = Thin::new(self, &traced);
                let read = traced.into_iter().map(|it| it.words_read).sum();
                (self.advance(&thin, state, lost, executor), read)
            }
            None => {
                let dense = Dense {
                    round: self,
                    changed: &frontier.changed,
                };
                (self.advance(&dense, state, lost, executor), 0)
            }
        };
        let mut rest = Span::new(state, lost);
        let replays = self.exits.0.iter().filter_map(|batch| {
            let sets = batch.with(self.value)?;
            Some((rest.split_off(batch.nodes(self.live.len())), sets))
        });
        findings.extend(executor.map(&Replay(&self.quota), replays));

        let tally = Tally {
            positions: findings.iter().map(|it| it.positions).sum(),
            words_read: traced + findings.iter().map(|it| it.words_read).sum::<u64>(),
        };
        let lists = findings.into_iter().map(|it| it.words);
        state.frontier.words =
            (!self.quota.is_exceeded()).then(|| lists.filter(|it| !it.is_empty()).collect());
        tally
    }

    /// The words of the frontier, if tracing them back is likely to be quicker than a dense round.
    fn thin_enough<'a>(
        &self,
        frontier: &'a Frontier,
        any_open: &[bool],
    ) -> Option<&'a [Vec<Word>]> {
        let lists = frontier.words.as_deref()?;
        let nodes = any_open[..self.live.len()].iter().filter(|&&it| it).count();
        let mut traces = 0;
        let mut fits = |word: &Word| {
            let (by_men, by_king) = self.moves.linked_from(word.node as usize);
            traces += by_men.len() + by_king.len() + KING_TRACES;
            traces <= TRACES_A_NODE * nodes
        };
        lists.iter().flatten().all(&mut fits).then_some(lists)
    }

    /// Runs `task` on the live nodes.
    fn advance<T>(
        &self,
        task: &T,
        state: &mut State,
        lost: &mut [CellSet],
        executor: &Executor,
    ) -> Vec<Findings>
    where
        T: for<'a> Task<(Span<'a>, &'a CellSet), Output = Findings> + Sync,
    {
        let mut findings = Vec::new();
        // A segment writes only its own cells, and sees the others' work only in the next round.
        let parts = segments(self.live.len(), executor.segments).flatten();
        for (nodes, share) in parts.filter(|(_, share)| !executor.drops(share)) {
            let jobs = Span::new(state, lost).split_off(nodes).into_jobs(executor);
            findings.extend(executor.map(task, jobs.map(|span| (span, &share))));
        }
        findings
    }
}

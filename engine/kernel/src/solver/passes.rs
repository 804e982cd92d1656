//! The solve of one stage: White's pass, and then Black's.

use std::sync::Mutex;

use fourmen_rules::{ByColor, Color, Error, Metric, Plies, Value, Wdl};

use super::Solver;
use super::counts::{Counts, Phase, Progress, lock};
use super::frontier::{Frontier, Quota};
use super::graph::Graph;
use super::parts::Solved;
use super::reach::Goal;
use super::round::Round;
use super::side::Side;
use crate::layout::{CellSet, Index, Pages, Spares, code_of};

pub(super) struct Passes<'a> {
    solver: &'a Solver<'a>,
    index: &'a Index,
    counts: &'a Mutex<Counts>,
    sides: ByColor<Side>,
    /// By the parity of the distance, then by node of the loser: the cells lost in this pass.
    lost: [Pages<CellSet>; 2],
    longest_wins: ByColor<Option<u16>>,
}

impl<'a> Passes<'a> {
    pub fn new(
        solver: &'a Solver<'a>,
        index: &'a Index,
        ByColor([white, black]): ByColor<Graph>,
        spares: &Spares,
        counts: &'a Mutex<Counts>,
    ) -> Result<Passes<'a>, Error> {
        let executor = solver.executor;
        let mut sides = ByColor::new(
            Side::new(white, spares, solver)?,
            Side::new(black, spares, solver)?,
        );
        let mut nodes = 0;
        for side in &mut sides.0 {
            let valid = side.open(true, index, executor);
            lock(counts).valid += valid;
            nodes = nodes.max(side.state.open.len());
        }
        // A mated side is an even distance from its mate, but any distance from a zeroing move.
        let odd = if solver.metric == Metric::Dtm {
            0
        } else {
            nodes
        };
        Ok(Passes {
            solver,
            index,
            counts,
            sides,
            lost: [spares.zeroed(nodes)?, spares.zeroed(odd)?],
            longest_wins: ByColor::default(),
        })
    }

    pub fn solve(mut self) -> Result<Solved, Error> {
        let (index, executor) = (self.index, self.solver.executor);
        // A lone king gives no check.
        let can_win = |color: &Color| index.axes().iter().any(|man| man.color == *color);
        for (earlier_passes, winner) in Color::ALL.into_iter().filter(can_win).enumerate() {
            // The loser's open cells carry over from the other pass: what it wins it cannot lose.
            // The winner's must be whole again, for they tell mate from stalemate.
            if earlier_passes > 0 {
                self.sides[winner].open(false, index, executor);
                self.lost
                    .iter_mut()
                    .for_each(|lost| lost.fill(CellSet::EMPTY));
            }
            self.pass(winner)?;
        }
        lock(self.counts).blocks += self.sides[Color::White].live.blocks.len();
        Ok(Solved {
            sides: self.sides,
            longest_wins: self.longest_wins,
        })
    }

    /// Finds every position that `winner` wins.
    fn pass(&mut self, winner: Color) -> Result<(), Error> {
        let last_replay = (self.sides[winner].exits.longest(Wdl::Win))
            .max(self.sides[!winner].exits.longest(Wdl::Loss));
        // The mates may be anywhere.
        let state = &mut self.sides[winner].state;
        state.frontier = Frontier::everywhere(state.open.len());
        for plies in 0.. {
            self.solver.executor.check_cancelled()?;
            let last = ByColor(self.sides.0.each_mut().map(|it| it.state.frontier.take()));
            // The loser goes first, since it must not see the wins at its own distance.
            self.round(!winner, Value::Loss(Plies(plies)), &last[winner]);
            self.round(winner, Value::Win(Plies(plies)), &last[!winner]);
            let mut journals = self.sides.0.iter().flat_map(|side| &side.journal);
            journals.try_for_each(|journal| journal.check())?;
            let is_idle = |side: &Side| side.state.frontier.is_empty();
            if self.sides.0.iter().all(is_idle) && plies >= last_replay {
                break;
            }
        }
        Ok(())
    }

    /// Finds the positions of a decided `value`, given the opponent's `frontier` at the
    /// distance before. With the distance to mate, every second round has nothing to do.
    fn round(&mut self, mover: Color, value: Value, frontier: &Frontier) {
        let (side, opponent) = self.sides.split_mut(mover);
        if frontier.is_empty() && !side.exits.has(value) {
            return;
        }
        let plies = value.plies().map_or(0, |plies| plies.0);
        let (parity, seeks_wins) = (usize::from(plies % 2), value > Value::Draw);
        let (cells, present, newly_lost): (&[CellSet], _, &mut [CellSet]) = if seeks_wins {
            (&self.lost[1 - parity], &frontier.changed, &mut [])
        } else {
            let state = &opponent.state;
            (&state.open, &state.any_open, &mut self.lost[parity])
        };
        let round = Round {
            index: self.index,
            quota: Quota::new(side.live.len()),
            live: &side.live,
            moves: &side.moves,
            exits: &side.exits,
            journal: side.journal.as_ref(),
            value,
            code: code_of(value, self.solver.metric),
            goal: Goal {
                board: self.index.board(),
                mover,
                with_double_steps: side.moves.has_double_steps,
                cells,
                present,
            },
        };
        let tally = round.play(frontier, &mut side.state, newly_lost, self.solver.executor);

        let mut counts = lock(self.counts);
        counts.rounds += 1;
        counts.operations += tally.words_read;
        counts.decided.add(value, tally.positions);
        if seeks_wins && tally.positions > 0 {
            self.longest_wins[mover] = Some(plies);
        }
        (self.solver.on_round)(&self.progress(plies, &counts));
    }

    fn progress(&self, plies: u16, counts: &Counts) -> Progress {
        Progress {
            material: self.index.material(),
            board: self.index.board(),
            metric: self.solver.metric,
            rounds: counts.rounds,
            plies,
            deepest: counts.decided.deepest(),
            operations: counts.operations,
            phase: Phase::Solving,
            percent: (self.index.material().has_pawns())
                .then(|| (100 * counts.blocks / self.index.len()) as u8),
        }
    }
}

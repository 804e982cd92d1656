//! The solve of one stage: White's pass, and then Black's.

use super::counts::{Counts, Progress};
use super::graph::Graph;
use super::reach::Goal;
use super::round::Round;
use super::side::{Side, WhichCells};
use super::{Solver, census};
use crate::chess::error::Error;
use crate::chess::layout::{CellSet, DeepCells, Index, Pages, Part, Stage};
use crate::chess::rules::{ByColor, Color};
use crate::stopwatch::Stopwatch;

pub(super) struct Passes<'a> {
    solver: &'a Solver<'a>,
    index: &'a Index,
    counts: &'a mut Counts,
    sides: ByColor<Side>,
    /// By node of the loser: the cells that its last round decided.
    lost: Pages<CellSet>,
    deep: DeepCells,
    longest_wins: ByColor<Option<u16>>,
}

impl<'a> Passes<'a> {
    pub fn new(
        solver: &'a Solver<'a>,
        index: &'a Index,
        ByColor([white, black]): ByColor<Graph>,
        counts: &'a mut Counts,
    ) -> Result<Passes<'a>, Error> {
        let executor = solver.executor;
        let mut sides = ByColor::new(Side::new(white)?, Side::new(black)?);
        let mut nodes = 0;
        for side in &mut sides.0 {
            counts.valid += side.open(WhichCells::First, index, executor);
            nodes = nodes.max(side.state.open.len());
        }
        Ok(Passes {
            solver,
            index,
            counts,
            sides,
            lost: Pages::zeroed(nodes)?,
            deep: DeepCells::new(),
            longest_wins: ByColor::default(),
        })
    }

    pub fn solve(mut self, stage: &Stage) -> Result<Part, Error> {
        let (index, executor) = (self.index, self.solver.executor);
        // A lone king gives no check.
        let can_win = |color: &Color| index.axes().iter().any(|man| man.color == *color);
        for (earlier_passes, winner) in Color::ALL.into_iter().filter(can_win).enumerate() {
            // The loser's open cells carry over from the other pass: what it wins it cannot lose.
            // The winner's must be whole again, for they tell mate from stalemate.
            if earlier_passes > 0 {
                self.sides[winner].open(WhichCells::Valid, index, executor);
            }
            self.pass(winner)?;
        }
        if self.solver.with_census {
            let stopwatch = Stopwatch::start();
            self.counts.unique_defence_draws +=
                census::unique_defence_draws(index, &mut self.sides, executor);
            self.counts.bishop_split = census::bishop_split(index, &self.sides);
            self.counts.census_micros += stopwatch.micros();
        }
        Ok(Part {
            ranges: stage.clone(),
            blocks: self.sides.map(|side| side.state.codes),
            deep: self.deep,
            longest_wins: self.longest_wins,
        })
    }

    /// Finds every position that `winner` wins.
    fn pass(&mut self, winner: Color) -> Result<(), Error> {
        self.sides[winner].state.changed.fill(true);
        let last_replay =
            (self.sides[winner].exits.longest(1)).max(self.sides[!winner].exits.longest(0));
        for plies in 0.. {
            self.solver.executor.check_cancelled()?;
            let mover = if plies % 2 == 1 { winner } else { !winner };
            self.round(mover, plies);
            (self.solver.on_round)(&self.progress(plies));
            let is_idle = !self.sides[mover].state.changed.contains(&true);
            if is_idle && plies >= last_replay {
                break;
            }
        }
        Ok(())
    }

    fn round(&mut self, mover: Color, plies: u16) {
        let (side, opponent) = self.sides.split_mut(mover);
        let seeks_wins = plies % 2 == 1;
        let (cells, present, newly_lost): (&[CellSet], _, &mut [CellSet]) = if seeks_wins {
            (&self.lost, &opponent.state.changed, &mut [])
        } else {
            let state = &opponent.state;
            (&state.open, &state.any_open, &mut self.lost)
        };
        let round = Round {
            index: self.index,
            due: side.due(&opponent.state.changed),
            live: &side.live,
            moves: &side.moves,
            exits: &side.exits,
            plies,
            goal: Goal {
                board: self.index.board(),
                mover,
                cells,
                present,
            },
        };
        side.state.changed.fill(false);
        let tally = round.play(&mut side.state, newly_lost, self.solver.executor);

        self.deep.extend(tally.deep);
        self.counts.rounds += 1;
        self.counts.operations += tally.sets_read * 64;
        if tally.positions > 0 {
            self.counts.add_decided(plies, tally.positions);
            if seeks_wins {
                self.longest_wins[mover] = Some(plies);
            }
        }
    }

    fn progress(&self, plies: u16) -> Progress {
        Progress {
            material: self.index.material(),
            board: self.index.board(),
            rounds: self.counts.rounds,
            plies,
            deepest: self.counts.deepest(),
            operations: self.counts.operations,
        }
    }
}

//! Retrograde analysis, 4096 positions at a time. `docs/engine.md` walks through it.
//!
//! 1. [`graph`] turns the moves of all men but the kings into links between blocks, and [`exits`]
//!    fetches the blocks of other tables that those links lead to.
//! 2. A *pass* finds all that one side wins: [`round`] 0 the mates, round 1 the wins in one ply,
//!    and so on to the fixpoint. White's pass comes first, then Black's.
//! 3. What neither pass decides is drawn.

mod census;
mod exits;
mod graph;
mod links;
mod painter;
mod reach;
mod round;
mod segments;
mod side;
mod span;

use std::sync::Arc;

use exits::Exits;
use graph::Moves;
use reach::Goal;
use round::Round;
use side::{Side, WhichCells};

use crate::chess::error::Error;
use crate::chess::format::BishopSplit;
use crate::chess::layout::{CellSet, DeepCells, Executor, Index, Pages};
use crate::chess::rules::{Board, Color, Material};
use crate::chess::table::Table;
use crate::chess::tablebase::{Progress, Source};

/// A material that a capture or promotion leads to, with its values.
pub(crate) struct Conversion {
    pub material: Material,
    pub source: Source,
}

impl Conversion {
    /// Whether the table has the colours the other way round.
    fn is_flipped(&self) -> bool {
        self.source.index().material() != self.material
    }
}

/// The solve of one table.
pub(crate) struct Solver {
    index: Index,
    executor: Arc<Executor>,
    sides: [Side; 2],
    deep: DeepCells,
    /// By side to move.
    longest_wins: [Option<u16>; 2],
    counts: Counts,
}

/// The figures of a solve.
#[derive(Clone, Default)]
pub(crate) struct Counts {
    pub valid: u64,
    pub histogram: Vec<u64>,
    pub unique_defence_draws: u64,
    pub bishop_split: Option<BishopSplit>,
    pub rounds: u64,
    pub operations: u64,
}

impl Counts {
    /// The largest distance, in plies.
    pub fn deepest(&self) -> Option<u16> {
        self.histogram
            .len()
            .checked_sub(1)
            .map(|plies| plies as u16)
    }
}

impl Solver {
    /// Solves a table, given the `conversions` of each side.
    pub fn solve(
        (material, board): (Material, Board),
        conversions: &[Vec<Conversion>; 2],
        executor: &Arc<Executor>,
        on_round: impl Fn(&Progress),
    ) -> Result<Solver, Error> {
        let mut solver = Solver::new(Index::new(material, board), conversions, executor)?;
        let nodes = solver
            .sides
            .iter()
            .map(|side| side.state.open.len())
            .fold(0, usize::max);
        let mut lost = Pages::zeroed(nodes);
        for winner in Color::ALL {
            // A lone king gives no check.
            if solver.index.axes().iter().any(|man| man.color == winner) {
                solver.pass(winner, &mut lost, &on_round);
            }
        }
        Ok(solver)
    }

    /// All the figures, some of which take one more pass over the table.
    pub fn counts(&mut self) -> Counts {
        let Solver {
            index,
            sides,
            executor,
            ..
        } = self;
        Counts {
            unique_defence_draws: census::unique_defence_draws(index, sides, executor),
            bishop_split: census::bishop_split(index, sides),
            ..self.counts.clone()
        }
    }

    pub fn into_table(self) -> Table {
        let codes = self.sides.map(|side| side.state.codes);
        Table::new(
            self.index,
            codes,
            self.deep,
            self.longest_wins,
            self.executor,
        )
    }

    fn new(
        index: Index,
        conversions: &[Vec<Conversion>; 2],
        executor: &Arc<Executor>,
    ) -> Result<Solver, Error> {
        let link = |mover: Color| Moves::new(&index, mover, &conversions[mover as usize], executor);
        let moves = executor.workers.map(Color::ALL, link);
        let [white_exits, black_exits] = Color::ALL.map(|turn| {
            let mover = !turn as usize;
            Exits::fetch(turn, &conversions[mover], &moves[mover].exits, executor)
        });
        let [white, black] = <[Moves; 2]>::try_from(moves)
            .ok()
            .expect("one for each colour");
        let mut sides = [
            Side::new(Color::White, white, white_exits?),
            Side::new(Color::Black, black, black_exits?),
        ];
        let valid = sides
            .iter_mut()
            .map(|side| side.open(WhichCells::First, &index, executor))
            .sum();
        let counts = Counts {
            valid,
            ..Counts::default()
        };
        let (deep, longest_wins) = Default::default();
        Ok(Solver {
            index,
            executor: executor.clone(),
            sides,
            deep,
            longest_wins,
            counts,
        })
    }

    /// Finds every position that `winner` wins.
    fn pass(&mut self, winner: Color, lost: &mut [CellSet], on_round: impl Fn(&Progress)) {
        // The loser's open cells carry over from the other pass: what it wins it cannot lose.
        // The winner's must be whole again, for they tell mate from stalemate.
        if self.counts.rounds > 0 {
            self.sides[winner as usize].open(WhichCells::Valid, &self.index, &self.executor);
        }
        self.sides[winner as usize].state.changed.fill(true);
        self.sides[winner as usize].schedule_exits(1);
        self.sides[!winner as usize].schedule_exits(0);
        for plies in 0.. {
            let mover = if plies % 2 == 1 { winner } else { !winner };
            self.round(mover, plies, lost);
            on_round(&self.progress(plies));
            let is_idle = !self.sides[mover as usize].state.changed.contains(&true);
            let mut replays = self.sides.iter().flat_map(|side| &side.state.replay_at);
            if is_idle && replays.all(Option::is_none) {
                break;
            }
        }
    }

    fn round(&mut self, mover: Color, plies: u16, lost: &mut [CellSet]) {
        let [white, black] = &mut self.sides;
        let (side, opponent) = if mover == Color::White {
            (white, black)
        } else {
            (black, white)
        };
        let seeks_wins = plies % 2 == 1;
        let (cells, present, newly_lost): (&[CellSet], _, &mut [CellSet]) = if seeks_wins {
            (lost, &opponent.state.changed, &mut [])
        } else {
            (&opponent.state.open, &opponent.state.any_open, lost)
        };
        let goal = Goal {
            board: self.index.board(),
            mover,
            cells,
            present,
        };
        let due = side.due(&opponent.state.changed);
        let Side {
            moves,
            exits,
            state,
            ..
        } = side;
        state.changed.fill(false);
        let round = Round {
            index: &self.index,
            moves,
            exits,
            plies,
            goal,
            due,
        };
        let tally = round.play(state, newly_lost, &self.executor);

        self.deep.extend(tally.deep);
        self.counts.rounds += 1;
        self.counts.operations += tally.sets_read * 64;
        if tally.positions > 0 {
            let histogram = &mut self.counts.histogram;
            histogram.resize(histogram.len().max(usize::from(plies) + 1), 0);
            histogram[usize::from(plies)] += tally.positions;
            if seeks_wins {
                self.longest_wins[mover as usize] = Some(plies);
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

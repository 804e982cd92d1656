//! The other ways to solve a study, and how much each of them matters.

use std::collections::HashMap;

use fourmen_kernel::table::Candidate;
use fourmen_rules::{Color, Error, Move, Position, Value, Wdl};

use super::course::Course;
use super::detour::{Detours, LATE};
use crate::chess::tablebase::Tablebase;

/// How many of the opponent's moves are searched for a way back into a drawn line.
const DRAW_HORIZON: usize = 3;

/// A move that keeps the result, where a line plays another. From [`Tablebase::duals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dual {
    /// The place in the line of the position that has the move.
    pub ply: usize,
    /// The move.
    pub mv: Move,
    /// How it stands to the line.
    pub kind: DualKind,
}

/// How a [`Dual`] stands to its line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DualKind {
    /// It is another solution: the opponent cannot force play back into the line.
    Independent,
    /// The opponent can force play back into the line, but no time is lost on the way.
    Transposition,
    /// The opponent can force play back into the line, and it gets there later than the line does.
    TimeLoss,
    /// The search for the answer would be too long.
    Unknown,
}

impl Tablebase {
    /// Whether each side would get a better result, without the fifty-move rule, if the other had to move.
    pub fn is_mutual_zugzwang(&self, position: &Position) -> Result<bool, Error> {
        let value = self.probe(position)?;
        let after_pass = position.passed().map(|it| self.probe(&it)).transpose()?;
        Ok(Candidate::new(position.turn(), value, after_pass).is_mutual_zugzwang())
    }

    /// The duals of the `solver` along a `line`, in which each position follows from the one before,
    /// without the fifty-move rule. Positions before the ply `from` are only places to come back to.
    ///
    /// A win must get past the line in the end, so coming back to any part of it is a loss of time. A
    /// draw need not, so there only the part still to come counts, within three of the opponent's moves.
    /// It is an error if a kind is unknown that more memory might have told.
    ///
    /// ```
    /// # use fourmen_engine::chess::{Color, DualKind, Position, Tablebase};
    /// let start: Position = "8/k1P5/8/1K6/8/8/8/8 w".parse()?;
    /// let line = [start, start.play(start.parse_move("c8=R")?)];
    /// let duals = Tablebase::default().duals(&line, 0, Color::White)?;
    /// assert_eq!((start.san(duals[0].mv).as_str(), duals[0].kind), ("Kc6", DualKind::Independent));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn duals(&self, line: &[Position], from: usize, solver: Color) -> Result<Vec<Dual>, Error> {
        let mut course = Course::default();
        for position in line {
            course.push(*position, self.probe(position)?);
        }
        let (duals, shortage) = self.duals_along(&course, from, solver)?;
        shortage.map_or(Ok(duals), Err)
    }

    /// [`Tablebase::duals`], with any lack of memory beside them.
    pub(crate) fn duals_along(
        &self,
        course: &Course,
        from: usize,
        solver: Color,
    ) -> Result<(Vec<Dual>, Option<Error>), Error> {
        let line = course.positions();
        if line.len() < 2 {
            return Ok((Vec::new(), None));
        }
        let (mut duals, mut detours) = (Vec::new(), Detours::new(self, course));
        // The last moves have the shortest searches, and the earlier ones use what those find.
        for (ply, pair) in line.windows(2).enumerate().skip(from).rev() {
            if pair[0].turn() != solver {
                continue;
            }
            let goal = self.probe(&pair[0])?.category();
            for (mv, after, value) in self.mates_after(&pair[0])?.into_iter().rev() {
                if after == pair[1] || value.back_up().category() != goal || goal == Wdl::Loss {
                    continue;
                }
                let kind = match value {
                    Value::Loss(distance) => {
                        DualKind::of(|ply| detours.exists(after, distance, ply), ply + 1)?
                    }
                    _ => {
                        let mut pursuit = Pursuit::new(self, course, ply + 1);
                        DualKind::of(
                            |ply| Ok(Some(!pursuit.catches(after, ply, DRAW_HORIZON)?)),
                            ply + 1,
                        )?
                    }
                };
                duals.push(Dual { ply, mv, kind });
            }
        }
        duals.reverse();
        let has_unknown = duals.iter().any(|dual| dual.kind == DualKind::Unknown);
        Ok((duals, detours.shortage.filter(|_| has_unknown)))
    }

    /// Each move, best first, with the position after it and the value of that. A study ends where
    /// the men are too few to mate.
    pub(crate) fn mates_after(
        &self,
        position: &Position,
    ) -> Result<Vec<(Move, Position, Value)>, Error> {
        let moves = self.analyse(position)?.moves.into_iter();
        let moves = moves.filter(|_| !position.material().is_dead());
        Ok(Vec::from_iter(moves.filter_map(|it| {
            Some((it.mv, it.position, it.after.mate?))
        })))
    }
}

impl DualKind {
    /// `gets_by` says whether the solver can avoid a late return, if the move is made at some ply.
    fn of(
        mut gets_by: impl FnMut(usize) -> Result<Option<bool>, Error>,
        ply: usize,
    ) -> Result<DualKind, Error> {
        let without_return = gets_by(LATE)?;
        if without_return == Some(true) {
            return Ok(DualKind::Independent);
        }
        Ok(match (gets_by(ply)?, without_return) {
            (Some(false), _) => DualKind::TimeLoss,
            (Some(true), Some(_)) => DualKind::Transposition,
            _ => DualKind::Unknown,
        })
    }
}

/// Can the opponent force a drawn game into the rest of a line, and late?
struct Pursuit<'a> {
    tablebase: &'a Tablebase,
    line: &'a Course,
    /// Where the rest of it starts.
    first_ply: usize,
    known: HashMap<(Position, usize, usize), bool>,
}

impl<'a> Pursuit<'a> {
    fn new(tablebase: &'a Tablebase, line: &'a Course, first_ply: usize) -> Self {
        Pursuit {
            tablebase,
            line,
            first_ply,
            known: HashMap::new(),
        }
    }

    fn catches(
        &mut self,
        position: Position,
        ply: usize,
        moves_left: usize,
    ) -> Result<bool, Error> {
        let plies = self.line.plies_of(&position);
        if let Some(&own_ply) = plies.get(plies.partition_point(|&it| it < self.first_ply)) {
            return Ok(ply > own_ply);
        }
        let is_opponents_turn = position.turn() == self.line.positions()[self.first_ply].turn();
        if is_opponents_turn && moves_left == 0
            || !self.line.may_be_met_from(&position, self.first_ply)
        {
            return Ok(false);
        }
        if let Some(&known) = self.known.get(&(position, ply, moves_left)) {
            return Ok(known);
        }
        let moves = self.tablebase.mates_after(&position)?;
        // The opponent needs one drawing move that leads there, and the solver one that does not.
        let mut is_caught = !is_opponents_turn && !moves.is_empty();
        for &(_, next, _) in moves.iter().filter(|it| it.2 == Value::Draw) {
            let left = moves_left - usize::from(is_opponents_turn);
            if self.catches(next, ply.saturating_add(1), left)? == is_opponents_turn {
                is_caught = is_opponents_turn;
                break;
            }
        }
        self.known.insert((position, ply, moves_left), is_caught);
        Ok(is_caught)
    }
}

//! The other ways to solve a study, and how much each of them matters.

use std::collections::HashMap;

use fourmen_kernel::table::Candidate;
use fourmen_prover::{Bounds, Case, Wish};
use fourmen_rules::{Color, Error, Game, Move, Obstacle, Position, Value, Wdl};

use super::course::Course;
use super::detour::{Detours, LATE, UNMEASURED};
use super::inquiry::FiftyMoves;
use super::outlook::Outlook;
use super::ranking::{Ranking, RatedMove};
use crate::chess::tablebase::{Allowance, Extent, Tablebase};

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
    /// The opponent can force play back into the line. A proof does not tell whether time is lost.
    Return,
    /// The search for the answer would be too long.
    Unknown,
}

/// The duals of a line, and what the search for them left open.
#[derive(Default)]
pub(crate) struct Duals {
    pub duals: Vec<Dual>,
    /// More memory might have told the kind of one.
    pub shortage: Option<Error>,
    /// The plies with a move whose result or kind was not proved.
    pub unproved: Vec<(usize, Obstacle)>,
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
            course.push(*position, &Outlook::of_mate(self.probe(position)?));
        }
        let found = self.duals_along(&course, (from, solver), &Allowance::none())?;
        found.shortage.map_or(Ok(found.duals), Err)
    }

    /// [`Tablebase::duals`], with proofs where there are no tables, and with what it leaves open.
    pub(crate) fn duals_along(
        &self,
        course: &Course,
        (from, solver): (usize, Color),
        allowance: &Allowance,
    ) -> Result<Duals, Error> {
        let (line, mut found) = (course.positions(), Duals::default());
        if line.len() < 2 {
            return Ok(found);
        }
        let mut detours = Detours::new(self, course);
        // The last moves have the shortest searches, and the earlier ones use what those find.
        for (ply, pair) in line.windows(2).enumerate().skip(from).rev() {
            if pair[0].turn() != solver {
                continue;
            }
            let ranking = self.study_ranking(&pair[0], &allowance.sparing(2))?;
            let goal = ranking.value.at_least;
            let mut others = ranking.moves;
            others.retain(|it| {
                it.position != pair[1] && it.worth.at_most >= goal && goal != Wdl::Loss
            });
            let mut obstacle = ranking
                .obstacle
                .filter(|_| others.iter().any(|it| it.worth.at_least < goal));
            for other in others.iter().rev().filter(|it| it.worth.at_least >= goal) {
                let kind = match (other.after.mate, other.after.depth(&other.position)) {
                    (Some(Value::Draw), _) => {
                        let mut pursuit = Pursuit::new(self, course, ply + 1, allowance.sparing(2));
                        let gets_by =
                            |ply| Ok(Some(!pursuit.catches(other.position, ply, DRAW_HORIZON)?));
                        DualKind::of(gets_by, ply + 1)
                    }
                    (_, None) if allowance.covers(&pair[0]) => {
                        self.prove_detour(course, (&pair[0], other), &allowance.sparing(2))
                    }
                    (_, depth) => {
                        let depth = depth.unwrap_or(UNMEASURED);
                        DualKind::of(|ply| detours.exists(other.position, depth, ply), ply + 1)
                    }
                };
                let kind = match kind {
                    Err(Error::Unproved(cause)) => {
                        obstacle = Some(cause);
                        DualKind::Unknown
                    }
                    kind => kind?,
                };
                found.duals.push(Dual {
                    ply,
                    mv: other.mv,
                    kind,
                });
            }
            found.unproved.extend(obstacle.map(|it| (ply, it)));
        }
        found.duals.reverse();
        let has_unknown = found
            .duals
            .iter()
            .any(|dual| dual.kind == DualKind::Unknown);
        found.shortage = detours.shortage.filter(|_| has_unknown);
        Ok(found)
    }

    /// Whether a winning move still wins if to reach a position of the line is to draw.
    fn prove_detour(
        &self,
        course: &Course,
        (position, other): (&Position, &RatedMove),
        allowance: &Allowance,
    ) -> Result<DualKind, Error> {
        if !course.may_be_met_from(&other.position, 0) {
            return Ok(DualKind::Independent);
        }
        let mut case = Case::avoiding(position, course.positions());
        case.moves.retain(|it| it.mv == other.mv);
        case.moves[0].assume(Bounds {
            at_least: Wdl::Draw,
            at_most: Wdl::Win,
        });
        self.prove(&mut case, Wish::Moves, &allowance.extent(Extent::AllMoves))?;
        match (case.obstacle, case.bounds().at_least) {
            (Some(obstacle), _) => Err(Error::Unproved(obstacle)),
            (_, Wdl::Win) => Ok(DualKind::Independent),
            _ => Ok(DualKind::Return),
        }
    }

    /// The ranking without the rule. A study ends where the men are too few to mate.
    pub(crate) fn study_ranking(
        &self,
        position: &Position,
        allowance: &Allowance,
    ) -> Result<Ranking, Error> {
        let mut ranking = self.rate(&Game::from(*position), FiftyMoves::Ignore, allowance)?;
        ranking.moves.retain(|_| !position.material().is_dead());
        Ok(ranking)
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
    allowance: Allowance,
    known: HashMap<(Position, usize, usize), bool>,
}

impl<'a> Pursuit<'a> {
    fn new(
        tablebase: &'a Tablebase,
        line: &'a Course,
        first_ply: usize,
        allowance: Allowance,
    ) -> Self {
        Pursuit {
            tablebase,
            line,
            first_ply,
            allowance,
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
        let Ranking {
            moves, obstacle, ..
        } = self.tablebase.study_ranking(&position, &self.allowance)?;
        obstacle.map_or(Ok(()), |it| Err(Error::Unproved(it)))?;
        // The opponent needs one drawing move that leads there, and the solver one that does not.
        let mut is_caught = !is_opponents_turn && !moves.is_empty();
        for next in moves
            .iter()
            .filter(|it| it.after.at_least == Wdl::Draw)
            .map(|it| it.position)
        {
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

//! Can the winner get to mate without coming back to a line?
//!
//! This is the game solved again near the line, with its positions barred. A position is *cleared*
//! once the winner has one move into a cleared position, or the loser has no other. The search goes
//! to the fastest mates first, and what is still not cleared when it has nowhere left to go never
//! will be. A circle clears nothing, so dawdling does not count as getting round.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fourmen_rules::{Error, Metric, Move, Plies, Position, Wdl};
use rustc_hash::FxHashMap;

use super::course::Course;
use crate::chess::tablebase::{Allowance, Tablebase};

/// The positions that one question may open, and that all the questions about a line may. Once those
/// are spent, the easy questions are still answered.
const MOST_PER_QUESTION: usize = 200_000;
const MOST_PER_LINE: usize = 1_000_000;
const LEAST_PER_QUESTION: usize = 2000;
/// How many positions a search gains between two looks at the budget.
const STEP: usize = 512;

/// A position, and the ply of the line at which it is reached. Coming back to the line is allowed
/// at that position's own ply or sooner, so every ply past the end is as good as [`LATE`].
type Visit = (Position, usize);

/// A ply at which every position of the line is barred.
pub const LATE: usize = usize::MAX;

/// The distance of a position whose source has none.
pub const UNMEASURED: Plies = Plies(u16::MAX);

pub struct Detours<'a> {
    tablebase: &'a Tablebase,
    line: &'a Course,
    known: FxHashMap<Visit, bool>,
    positions_left: usize,
    guard: Box<dyn FnMut(usize) -> Result<(), Error> + 'a>,
    /// How many positions the guard has allowed.
    allowed: usize,
    /// Its refusal, if it has ever made one.
    pub shortage: Option<Error>,
}

struct Node {
    visit: Visit,
    is_winners_turn: bool,
    is_cleared: bool,
    is_opened: bool,
    /// The moves still to be looked at, the next one last.
    untried: Vec<(Move, Plies)>,
    /// The nodes that are waiting for this one to be cleared.
    waiting: Vec<usize>,
}

#[derive(Default)]
struct Search {
    nodes: Vec<Node>,
    index: FxHashMap<Visit, usize>,
    /// The nodes with a move to look at, by the distance to mate after it.
    agenda: BinaryHeap<(Reverse<Plies>, usize)>,
}

impl<'a> Detours<'a> {
    /// The `line` has a position.
    pub fn new(tablebase: &'a Tablebase, line: &'a Course) -> Self {
        Detours {
            tablebase,
            line,
            known: FxHashMap::default(),
            positions_left: MOST_PER_LINE,
            guard: Box::new(tablebase.guard(&line.positions()[0], Metric::Dtm)),
            allowed: STEP,
            shortage: None,
        }
    }

    /// Whether a `lost` position, reached at this ply, is lost without a late return to the line.
    /// `None` if the search would be too long.
    pub fn exists(
        &mut self,
        lost: Position,
        distance: Plies,
        ply: usize,
    ) -> Result<Option<bool>, Error> {
        let root = self.visit(lost, ply);
        if let Some(answer) = self.settle(root, distance) {
            return Ok(Some(answer));
        }
        let mut search = Search::default();
        search.add(root, distance, false);
        let limit = self
            .positions_left
            .clamp(LEAST_PER_QUESTION, MOST_PER_QUESTION);
        while !search.nodes[0].is_cleared
            && search.nodes.len() <= limit
            && self.has_room(search.nodes.len())?
            && let Some((_, node)) = search.agenda.pop()
        {
            self.advance(&mut search, node)?;
        }
        self.positions_left = self.positions_left.saturating_sub(search.nodes.len());
        let is_exhausted = search.agenda.is_empty() && !search.nodes[0].is_cleared;
        let settled = search
            .nodes
            .iter()
            .filter(|node| node.is_cleared || is_exhausted);
        self.known
            .extend(settled.map(|node| (node.visit, node.is_cleared)));
        Ok(self.known.get(&root).copied())
    }

    /// What is known makes way for a search. A node takes twice the room of a position that is known.
    fn has_room(&mut self, nodes: usize) -> Result<bool, Error> {
        let positions = 2 * nodes + self.known.len();
        if positions > self.allowed {
            match (self.guard)(positions + STEP) {
                Ok(()) => self.allowed = positions + STEP,
                Err(shortage @ Error::NotEnoughMemory { .. }) => {
                    self.shortage = Some(shortage);
                    return Ok(!std::mem::take(&mut self.known).is_empty());
                }
                Err(other) => return Err(other),
            }
        }
        Ok(true)
    }

    fn visit(&self, position: Position, ply: usize) -> Visit {
        let is_in_time = self.line.last_decided().is_some_and(|last| ply <= last);
        (position, if is_in_time { ply } else { LATE })
    }

    /// The answer where it takes no search. Best play only ever brings the mate nearer, so it meets
    /// no position of the line that is as far from mate as this one.
    fn settle(&self, (position, ply): Visit, distance: Plies) -> Option<bool> {
        if let Some(&own_ply) = self.line.plies_of(&position).last() {
            return Some(ply <= own_ply);
        }
        match self.line.may_be_met_within(&position, distance) {
            true => self.known.get(&(position, ply)).copied(),
            false => Some(true),
        }
    }

    /// Looks at one more move of a node.
    fn advance(&self, search: &mut Search, at: usize) -> Result<(), Error> {
        let node = &mut search.nodes[at];
        if node.is_cleared {
            return Ok(());
        }
        let ((position, ply), is_winners_turn) = (node.visit, node.is_winners_turn);
        if !std::mem::replace(&mut node.is_opened, true) {
            node.untried = self.moves(&position, is_winners_turn)?;
        }
        let Some((mv, distance)) = node.untried.pop() else {
            if !is_winners_turn {
                search.clear(at);
            }
            return Ok(());
        };
        let visit = self.visit(position.play(mv), ply.saturating_add(1));
        let is_cleared = self.settle(visit, distance).or_else(|| {
            let known = search.index.get(&visit).copied();
            let child = known.unwrap_or_else(|| search.add(visit, distance, !is_winners_turn));
            let child = &mut search.nodes[child];
            child.waiting.extend((!child.is_cleared).then_some(at));
            child.is_cleared.then_some(true)
        });
        match (is_winners_turn, is_cleared) {
            (true, Some(true)) => search.clear(at),
            (true, _) | (false, Some(true)) => search.schedule(at),
            // The loser keeps to a defence for as long as it is not cleared.
            (false, _) => {}
        }
        Ok(())
    }

    /// The winner's winning moves or the loser's moves, the best last.
    fn moves(
        &self,
        position: &Position,
        is_winners_turn: bool,
    ) -> Result<Vec<(Move, Plies)>, Error> {
        let moves = self
            .tablebase
            .study_ranking(position, &Allowance::none())?
            .moves;
        let kept = moves
            .into_iter()
            .rev()
            .filter(|it| it.worth.at_least == if is_winners_turn { Wdl::Win } else { Wdl::Loss })
            .map(|it| (it.mv, it.after.depth(&it.position).unwrap_or(UNMEASURED)));
        // `collect` would keep the room that the positions took.
        let mut moves = Vec::from_iter(kept);
        moves.shrink_to_fit();
        Ok(moves)
    }
}

impl Search {
    fn add(&mut self, visit: Visit, distance: Plies, is_winners_turn: bool) -> usize {
        let at = self.nodes.len();
        self.nodes.push(Node {
            visit,
            is_winners_turn,
            is_cleared: false,
            is_opened: false,
            untried: Vec::new(),
            waiting: Vec::new(),
        });
        self.index.insert(visit, at);
        self.agenda.push((Reverse(distance), at));
        at
    }

    fn schedule(&mut self, at: usize) {
        let next = self.nodes[at]
            .untried
            .last()
            .map_or(Plies(0), |&(_, distance)| distance);
        self.agenda.push((Reverse(next), at));
    }

    fn clear(&mut self, at: usize) {
        let mut cleared = vec![at];
        while let Some(at) = cleared.pop() {
            let node = &mut self.nodes[at];
            (node.is_cleared, node.untried) = (true, Vec::new());
            for parent in std::mem::take(&mut node.waiting) {
                match self.nodes[parent].is_winners_turn {
                    true => cleared.push(parent),
                    false => self.schedule(parent),
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use fourmen_rules::Value;

    use super::*;
    use crate::chess::answer::outlook::Outlook;

    #[test]
    fn room_is_asked_for_a_step_ahead_and_what_is_known_makes_way_once() {
        let (tablebase, mut line, asked) = (
            Tablebase::default(),
            Course::default(),
            RefCell::new(Vec::new()),
        );
        let position: Position = "k2/3/1RK w".parse().unwrap();
        line.push(position, &Outlook::of_mate(Value::Draw));
        let mut detours = Detours::new(&tablebase, &line);
        detours.guard = Box::new(|positions| {
            asked.borrow_mut().push(positions);
            let (material, board) = (position.material(), position.board());
            let shortage = Error::NotEnoughMemory {
                material,
                board,
                needed: 1,
                available: 0,
            };
            (positions < 1500).then_some(()).ok_or(shortage)
        });
        detours
            .known
            .extend([0, 1].map(|ply| ((position, ply), true)));
        let answers = [255, 256, 512, 513, 514].map(|nodes| detours.has_room(nodes).unwrap());
        assert_eq!(answers, [true, true, true, true, false]);
        assert_eq!(*asked.borrow(), [514 + STEP, 1028 + STEP, 1028 + STEP]);
    }
}

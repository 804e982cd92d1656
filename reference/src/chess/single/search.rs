//! Which positions are needed: those that quiet moves reach, and what lies behind their zeroing
//! moves. A zeroing move is never undone, so the recursion through them ends.

use std::collections::HashMap;

use super::region::{Node, Region};
use crate::chess::rules::legal_moves;
use crate::chess::zeroing::{self, Outcome, Rules as _};
use crate::chess::{self, Kind, Position, Rules as _, Value};

pub(super) struct Search {
    pub rule_plies: u16,
    cap: usize,
    /// By key. Only final outcomes go in, so giving up leaves nothing wrong behind.
    known: HashMap<u128, Outcome>,
}

impl Search {
    pub fn new(rule_plies: u16, cap: usize) -> Search {
        Search {
            rule_plies,
            cap,
            known: HashMap::new(),
        }
    }

    pub fn held(&self) -> usize {
        self.known.len()
    }

    /// `None` if the cap is passed.
    pub fn outcome(&mut self, position: &Position) -> Option<Outcome> {
        self.outcome_within(position, 0)
    }

    /// The callers hold `pending` positions that are not valued yet.
    fn outcome_within(&mut self, start: &Position, pending: usize) -> Option<Outcome> {
        if let Some(&outcome) = self.known.get(&start.key()) {
            return Some(outcome);
        }
        let mut region = Region::new(start);
        while let Some(position) = region.next_to_visit() {
            let pending = pending + region.len();
            if self.held() + pending > self.cap {
                return None;
            }
            let node = self.visit(&position, &mut region, pending)?;
            region.push(node);
        }
        self.known.extend(region.outcomes());
        Some(self.known[&start.key()])
    }

    /// Values the moves that leave the region, and adds to it the positions after the others.
    fn visit(&mut self, position: &Position, region: &mut Region, pending: usize) -> Option<Node> {
        if chess::Standard.is_dead(position) {
            return Some(Node::settled(Outcome::game_over(Value::Draw)));
        }
        let mut moves = legal_moves(&chess::Standard, position);
        if moves.is_empty() {
            let ending = chess::Standard.value_without_moves(position);
            return Some(Node::settled(Outcome::game_over(ending)));
        }
        // No win costs less than 1, so after one that does the other moves do not matter.
        if moves.iter().any(|(_, after)| is_mate(after)) {
            let mated = Outcome::game_over(Value::Loss(0));
            return Some(Node::settled(mated.by_quiet_move()));
        }
        moves.sort_by_key(|(_, after)| material_lead(after));
        let mut node = Node::default();
        let mut quiet = Vec::new();
        for (played, after) in moves {
            if !zeroing::Standard.is_zeroing(played) {
                quiet.push(after);
                continue;
            }
            let behind = self.outcome_within(&after, pending)?;
            let worth = zeroing::Standard.worth(self.rule_plies, position, played, behind);
            if worth.value == Value::Win(1) {
                return Some(Node::settled(worth));
            }
            node.offer(worth);
        }
        for after in quiet {
            match self.known.get(&after.key()) {
                Some(outcome) => node.offer(outcome.by_quiet_move()),
                None => node.successors.push(region.number(&after)),
            }
        }
        Some(node)
    }
}

fn is_mate(position: &Position) -> bool {
    chess::Standard.in_check(position, position.to_move)
        && legal_moves(&chess::Standard, position).is_empty()
}

/// For the side to move. It only orders the moves: the greediest is the likeliest to win.
fn material_lead(position: &Position) -> i32 {
    let men = position.men().iter();
    men.map(|(man, _)| {
        let pawns = match man.kind {
            Kind::King => 0,
            Kind::Queen => 9,
            Kind::Rook => 5,
            Kind::Bishop | Kind::Knight => 3,
            Kind::Pawn => 1,
        };
        if man.color == position.to_move {
            pawns
        } else {
            -pawns
        }
    })
    .sum()
}

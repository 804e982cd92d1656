//! Finds the unsolved slices that a hoped-for proof needs, by playing it out.
//!
//! The prover plays one move that keeps the hope, and the adversary any that leads to what is still
//! in doubt. Only a sample of that play is followed: what it misses is found by the next walk.

use std::collections::BTreeMap;

use fourmen_rules::Position;
use rustc_hash::FxHashSet;

use super::goal::{Goal, PROVER};
use super::graph::{Graph, Id};
use super::guess::{Tier, worth};
use super::means::{Halt, Means};
use super::slice::{Layout, Slice};
use super::values::{Distances, Parity, Values};

/// In the units of [`rounds`](super::rounds).
const POSITION_COST: u64 = 200;

/// About what a position takes, with those that it adds to the pool.
const POSITION_BYTES: u64 = 1000;

/// The positions between two looks at the clock and the memory.
const STEP: usize = 1024;

/// How many times more positions a walk visits than usual. A broad one also heeds the clock in full.
pub type Breadth = usize;

/// A position, and the plies that its clock leaves.
pub type Place = (Position, u16);

/// What is known of the positions of one slice in one tier.
#[derive(Clone, Copy)]
pub enum Sight<'a> {
    Distances(&'a Distances),
    Values(&'a Values, &'a Layout),
}

/// A step out of a slice.
#[derive(Clone, Copy)]
pub enum Lead {
    /// Into a solved one.
    Into(Position),
    /// Into one that needs solving.
    Unsolved(Slice),
}

/// The walk through one slice.
pub struct Walk<'a> {
    pub graph: &'a Graph,
    /// The first in which the proof holds, and the one before as it [counts](Graph::tier_in) here.
    pub tiers: [Tier; 2],
    /// In each of those.
    pub sights: [Sight<'a>; 2],
    pub breadth: Breadth,
}

/// A move.
pub struct Choice {
    pub after: Position,
    pub is_exit: bool,
    /// Whether it is good for the prover in the walk's tier, and in the one before.
    is_hoped: bool,
    is_surer: bool,
    /// The plies to the exit that is in doubt.
    plies: u16,
}

impl Sight<'_> {
    /// The plies that the attacker needs, as far as they are known, if it wins.
    pub fn plies(self, goal: Goal, position: &Position) -> Option<u16> {
        match self {
            Sight::Distances(distances) => distances.of(goal.attacker(), position),
            Sight::Values(values, layout) => values
                .is_won(goal.attacker(), layout, position)
                .then_some(0),
        }
    }

    pub fn is_good(self, goal: Goal, (position, left): &Place) -> bool {
        self.plies(goal, position).is_some_and(|it| it <= *left) == (goal == Goal::Win)
    }
}

/// How many positions a walk visits in a slice of so many blocks: about a solve's worth.
fn visits(blocks: u64) -> usize {
    (24 + blocks as usize / 2).min(20_000)
}

impl Walk<'_> {
    /// Walks on from the `pool`. Gives the ways out, and the work done.
    pub fn run(
        &self,
        slice: Slice,
        mut pool: Vec<Place>,
        means: &Means,
    ) -> Result<(Vec<Lead>, u64), Halt> {
        let (mut seen, mut leads, mut moves) = (FxHashSet::default(), Vec::new(), Vec::new());
        let (most, mut chance) = (
            self.breadth * visits(slice.blocks(self.graph.board())),
            1_u64,
        );
        let mut room = self.graph.ledger.room();
        let is_timed = self.breadth > 1 && self.graph.rule.is_some();
        let name = |&(position, left): &Place| (position, left * u16::from(is_timed));
        while !pool.is_empty() && seen.len() < most {
            chance = chance.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            let mut next = Some(pool.swap_remove((chance >> 33) as usize % pool.len()));
            while let Some((position, left)) =
                next.take().filter(|it| it.1 > 0 && seen.insert(name(it)))
            {
                if seen.len().is_multiple_of(STEP) {
                    means.check()?;
                    room.take(STEP as u64 * POSITION_BYTES, means)?;
                }
                moves.clear();
                position.for_each_move(|mv, after| moves.push((after, position.is_zeroing(mv))));
                // The best comes last, and is followed at once.
                for choice in self.followed(&(position, left), &moves, position.turn() == PROVER) {
                    match choice.is_exit {
                        true => self.leave(&position, &choice.after, &mut leads),
                        false => pool.extend(next.replace((choice.after, left - 1))),
                    }
                }
            }
        }
        Ok((leads, seen.len() as u64 * POSITION_COST))
    }

    /// Of the `moves`, each with whether it is an exit, those in doubt, or the best if the prover `needs_one`.
    pub fn followed(
        &self,
        (position, left): &Place,
        moves: &[(Position, bool)],
        needs_one: bool,
    ) -> Vec<Choice> {
        let (goal, mut choices) = (self.graph.goal, Vec::new());
        for &(after, is_exit) in moves {
            let [is_hoped, is_surer] = [0, 1].map(|back| match is_exit {
                true => self.graph.is_good_exit(position, &after, self.tiers[back]),
                false => self.sights[back].is_good(goal, &(after, left - 1)),
            });
            let in_doubt = self.sights[usize::from(goal == Goal::Hold)];
            let plies = (!is_exit).then(|| in_doubt.plies(goal, &after)).flatten();
            choices.push(Choice {
                after,
                is_exit,
                is_hoped,
                is_surer,
                plies: plies.unwrap_or(0),
            });
        }
        let is_attacker = position.turn() == goal.attacker();
        let length = |it: &Choice| {
            if is_attacker {
                -i32::from(it.plies)
            } else {
                it.plies.into()
            }
        };
        if !needs_one {
            choices.retain(|it| it.is_hoped && !it.is_surer);
            choices.sort_by_key(length);
            return choices;
        }
        let pieces = Slice::of(position).piece_count();
        let best = choices
            .into_iter()
            .filter(|it| it.is_hoped)
            .max_by_key(|it| {
                let slice = Slice::of(&it.after);
                let lead = worth(slice, PROVER) - worth(slice, !PROVER);
                let is_solved = self.graph.layer(slice, self.tiers[0]).is_some();
                (
                    it.is_surer,
                    slice.piece_count() < pieces,
                    length(it),
                    is_solved,
                    lead,
                )
            });
        Vec::from_iter(best.filter(|it| !it.is_surer))
    }

    /// Notes where an exit that is in doubt leads.
    pub fn leave(&self, before: &Position, after: &Position, leads: &mut Vec<Lead>) {
        let (graph, slice) = (self.graph, Slice::of(after));
        if graph.promotion([Slice::of(before), slice]).is_some() {
            return;
        }
        let is_solved = graph.layer(slice, self.tiers[0]).is_some();
        let is_retaken = |reply: &Position| graph.is_good_exit(after, reply, self.tiers[0]);
        let replies = if is_solved || after.turn() != PROVER {
            Vec::new()
        } else {
            graph.replies(before, after)
        };
        match replies.into_iter().find(is_retaken) {
            Some(reply) => self.leave(after, &reply, leads),
            None if is_solved => leads.push(Lead::Into(*after)),
            None => leads.push(Lead::Unsolved(slice)),
        }
    }
}

/// What a walk has found.
#[derive(Default)]
pub struct Finds {
    /// Each slice that needs solving, with the node that leads to it.
    pub unsolved: Vec<(Id, Slice)>,
    /// The positions to walk on from, by stage, slice and the surer of their tiers.
    waiting: BTreeMap<(usize, Slice, Tier), Vec<Position>>,
}

impl Graph {
    /// Follows the `leads` out of `root` through all later stages.
    pub fn walk_on(
        &mut self,
        root: Id,
        leads: Vec<Lead>,
        ([tier, surer], breadth): ([Tier; 2], Breadth),
        means: &Means,
    ) -> Result<Finds, Halt> {
        let mut finds = Finds::default();
        self.note(root, leads, surer, &mut finds);
        while let Some((&(stage, ..), _)) = finds.waiting.last_key_value() {
            let first = finds.waiting.keys().find(|key| key.0 == stage).copied();
            let mut slices = Vec::new();
            for ((_, slice, surer), entries) in
                finds.waiting.split_off(&first.expect("the last is one"))
            {
                // The distances are exact for one side to move.
                let (white, black) = entries
                    .into_iter()
                    .partition(|it| breadth == 1 || it.turn() == PROVER);
                slices.extend(
                    [white, black]
                        .into_iter()
                        .filter(|it: &Vec<_>| !it.is_empty())
                        .map(|it| (slice, surer, it)),
                );
            }
            let walks = means
                .executor
                .workers
                .map(slices, |(slice, surer, entries)| {
                    let id = self.find(slice).expect("it is solved");
                    self.walk_through(id, entries, ([tier, surer], breadth), means)
                        .map(|it| (id, surer, it))
                });
            for walk in walks {
                let (id, surer, (leads, links, work)) = walk?;
                self.work += work;
                for link in links {
                    self.link(id, link);
                }
                self.note(id, leads, surer, &mut finds);
            }
        }
        Ok(finds)
    }

    fn note(&self, from: Id, leads: Vec<Lead>, surer: Tier, finds: &mut Finds) {
        let known = finds.unsolved.len();
        for lead in leads {
            match lead {
                Lead::Into(position) => {
                    let slice = Slice::of(&position);
                    finds
                        .waiting
                        .entry((slice.stage(), slice, self.tier_in(slice, surer)))
                        .or_default()
                        .push(position);
                }
                Lead::Unsolved(slice) if finds.unsolved[known..].contains(&(from, slice)) => {}
                Lead::Unsolved(slice) => finds.unsolved.push((from, slice)),
            }
        }
    }

    /// Gives the ways out of a node, its links, and the work done.
    fn walk_through(
        &self,
        id: Id,
        entries: Vec<Position>,
        ([tier, surer], breadth): ([Tier; 2], Breadth),
        means: &Means,
    ) -> Result<(Vec<Lead>, Vec<Id>, u64), Halt> {
        means.check()?;
        // The distances are those of the tier in which the attacker wins.
        let [ranked, other] = if self.goal == Goal::Win {
            [tier, surer]
        } else {
            [surer, tier]
        };
        let (node, left) = (self.node(id), self.limit().unwrap_or(u16::MAX));
        let (None, Some(layer)) = (&node.table, &node.layers[other]) else {
            return Ok(Default::default());
        };
        let outlets = self.outlets(id, ranked, means);
        let parity = Parity::for_limit(entries[0].turn(), left);
        let (distances, solving) = self.distances(&outlets, (ranked, parity), &[], means)?;
        let exact = || self.distances(&self.outlets(id, other, means), (other, parity), &[], means);
        let exact = (breadth > 1 && self.rule.is_some())
            .then(exact)
            .transpose()?;
        let second = (exact.as_ref()).map_or(Sight::Values(&layer.values, &outlets.layout), |it| {
            Sight::Distances(&it.0)
        });
        let mut sights = [Sight::Distances(&distances), second];
        sights.rotate_left(usize::from(self.goal == Goal::Hold));
        let walk = Walk {
            graph: self,
            tiers: [tier, surer],
            sights,
            breadth,
        };
        let (leads, walking) = walk.run(
            node.slice,
            entries.into_iter().map(|it| (it, left)).collect(),
            means,
        )?;
        Ok((
            leads,
            outlets.links,
            solving + walking + exact.as_ref().map_or(0, |it| it.1),
        ))
    }
}

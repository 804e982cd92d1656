//! A search's proof, as advice to the [auditor](super::audit).

use fourmen_rules::{Error, Metric, Position, Value};

use super::audit::Strategy;
use super::goal::{Goal, PROVER};
use super::graph::Graph;
use super::guess::SURE;
use super::means::{Halt, Means};
use super::search::Root;
use super::slice::Slice;
use super::values::{Distances, Parity};

/// Looks a position up in a stored table.
pub type Probe<'a> = &'a (dyn Fn(&Position, Metric) -> Result<Value, Error> + Sync);

pub struct Advice<'a> {
    pub graph: &'a Graph,
    pub root: &'a Root,
    pub probe: Probe<'a>,
    pub means: &'a Means<'a>,
    /// Of the slice in hand.
    pub distances: Option<Distances>,
    pub stored: Option<Metric>,
    pub is_read: bool,
}

impl Strategy for Advice<'_> {
    /// The stage, the slice and the parity.
    type Part = (usize, Slice, Parity);

    fn part(&self, position: &Position, left: u32) -> Self::Part {
        let (slice, parity) = (
            Slice::of(position),
            Parity::for_limit(position.turn(), left as u16),
        );
        (
            slice.stage(),
            slice,
            self.graph.rule.map_or(Parity(PROVER), |_| parity),
        )
    }

    fn enter(&mut self, (_, slice, parity): Self::Part) -> Result<(), Halt> {
        (self.distances, self.stored) = (None, None);
        let (graph, is_root) = (self.graph, slice == Slice::of(&self.root.position));
        self.is_read = !is_root && graph.nodes.iter().any(|it| it.promotion(slice).is_some());
        let Some(id) = graph
            .find(slice)
            .filter(|_| is_root || graph.layer(slice, SURE).is_some())
        else {
            return Ok(());
        };
        if let Some((_, metric)) = &graph.node(id).table {
            self.stored = Some(*metric);
        } else {
            let barred = if is_root { &self.root.barred[..] } else { &[] };
            let outlets = graph.outlets(id, SURE, self.means);
            self.distances = Some(
                graph
                    .distances(&outlets, (SURE, parity), barred, self.means)?
                    .0,
            );
        }
        Ok(())
    }

    fn stored(&self, position: &Position) -> Result<Option<bool>, Halt> {
        if self.is_read {
            return Ok(Some(self.graph.is_good_in_syzygy(position, self.means)?));
        }
        let Some(metric) = self.stored else {
            return Ok(None);
        };
        let (value, goal) = ((self.probe)(position, metric)?, self.graph.goal);
        let is_in_time = self
            .graph
            .rule
            .is_none_or(|rule| rule.allows_mate(0, value));
        let is_won = value.winner(position.turn()) == Some(goal.attacker());
        Ok(Some(match goal {
            Goal::Win => is_won && is_in_time,
            Goal::Hold => !is_won || !is_in_time && metric != Metric::Dtm,
        }))
    }

    fn plies(&self, position: &Position) -> Option<u16> {
        match &self.distances {
            Some(distances) if position.en_passant().is_none() => {
                distances.of(self.graph.goal.attacker(), position)
            }
            Some(_) => None,
            // Nothing is known, which goes against the prover.
            None => (self.graph.goal == Goal::Hold).then_some(0),
        }
    }

    fn is_good_exit(&self, before: &Position, after: &Position) -> bool {
        self.graph.is_good_exit(before, after, SURE)
    }
}

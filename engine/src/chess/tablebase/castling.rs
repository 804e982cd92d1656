//! Exact values with a right to castle: a thin layer over the tables without it.
//!
//! A side need not use its right, so the table's value is the most that its opponent can hope for. The
//! search follows every move of a side that has a right and only the best of one that has none, solves
//! what it has met with the tables' values at the rim, and goes again. Once those moves stay inside
//! what was solved, the hopes hold there, and the values are exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fourmen_rules::{Error, Metric, Plies, Position, Value};
use rustc_hash::FxHashMap;

use super::Tablebase;

/// The budget and the cancel flag are looked at after this many positions.
const PATIENCE: usize = 1 << 12;

pub type Known = FxHashMap<Position, Value>;
/// The values of positions with no right to castle.
type Tables<'a> = dyn FnMut(&Position) -> Result<Value, Error> + 'a;

impl Tablebase {
    pub(super) fn distance_with_castling(
        &self,
        root: &Position,
        metric: Metric,
        mut tables: &dyn Fn(&Position) -> Result<Value, Error>,
    ) -> Result<Value, Error> {
        let mut known = self.castlings.take(metric);
        if !self.may_keep(known.len()) && !known.contains_key(root) {
            known = Known::default();
        }
        let mut may_grow = self.guard(root, metric);
        let value = solve(root, metric, &mut known, &mut tables, &mut may_grow);
        self.castlings.put(metric, known);
        value
    }
}

/// The value of `root`. What is settled on the way goes into `known`.
pub fn solve(
    root: &Position,
    metric: Metric,
    known: &mut Known,
    tables: &mut Tables,
    may_grow: &mut dyn FnMut(usize) -> Result<(), Error>,
) -> Result<Value, Error> {
    let mut search = Search {
        metric,
        known,
        tables,
        may_grow,
        nodes: Vec::new(),
        places: FxHashMap::default(),
    };
    if let Met::Exit(value) = search.meet(root)? {
        return Ok(value);
    }
    let mut followed = search.follow_best_play()?;
    while followed.is_none() {
        (search.may_grow)(search.nodes.len())?;
        search.back_up();
        followed = search.follow_best_play()?;
    }
    let settled = followed.into_iter().flatten().map(|at| &search.nodes[at]);
    (search.known).extend(settled.map(|node| (node.position, node.value)));
    Ok(search.nodes[0].value)
}

struct Search<'a, 't> {
    metric: Metric,
    known: &'a mut Known,
    tables: &'a mut Tables<'t>,
    may_grow: &'a mut dyn FnMut(usize) -> Result<(), Error>,
    /// The root is the first.
    nodes: Vec<Node>,
    places: FxHashMap<Position, u32>,
}

struct Node {
    position: Position,
    stage: u32,
    /// Whether its moves have been looked at.
    is_open: bool,
    /// The best move to a position whose value is exact; until the node is open, the table's value.
    floor: Value,
    value: Value,
    children: Vec<u32>,
    parents: Vec<u32>,
}

enum Met {
    Exit(Value),
    Node(u32),
}

impl Search<'_, '_> {
    fn meet(&mut self, position: &Position) -> Result<Met, Error> {
        if !position.has_castling() {
            return (self.tables)(position).map(Met::Exit);
        } else if let Some(&place) = self.places.get(position) {
            return Ok(Met::Node(place));
        } else if let Some(&value) = self.known.get(position) {
            return Ok(Met::Exit(value));
        }
        let value = (self.tables)(&position.without_castling())?;
        let place = self.nodes.len() as u32;
        self.places.insert(*position, place);
        self.nodes.push(Node {
            position: *position,
            stage: position.stage(),
            is_open: false,
            floor: value,
            value,
            children: Vec::new(),
            parents: Vec::new(),
        });
        if self.nodes.len().is_multiple_of(PATIENCE) {
            (self.may_grow)(self.nodes.len())?;
        }
        Ok(Met::Node(place))
    }

    fn open(&mut self, at: usize) -> Result<(), Error> {
        let (position, mut moves) = (self.nodes[at].position, Vec::new());
        position.for_each_move(|mv, after| moves.push((position.is_zeroing(mv), after)));
        let mut floor = match moves.is_empty() && !position.is_check() {
            true => Value::Draw,
            false => Value::Loss(Plies(0)),
        };
        for (is_zeroing, after) in moves {
            match self.meet(&after)? {
                Met::Exit(value) => floor = floor.max(self.metric.back_up(value, is_zeroing)),
                Met::Node(child) => {
                    self.nodes[child as usize].parents.push(at as u32);
                    self.nodes[at].children.push(child);
                }
            }
        }
        (self.nodes[at].floor, self.nodes[at].is_open) = (floor, true);
        Ok(())
    }

    /// Opens every node on the way. If all were open already, it gives them.
    fn follow_best_play(&mut self) -> Result<Option<Vec<usize>>, Error> {
        let (mut followed, mut is_closed) = (vec![0], true);
        let (mut is_followed, mut next) = (vec![true], 0);
        while let Some(&at) = followed.get(next) {
            next += 1;
            if !self.nodes[at].is_open {
                is_closed = false;
                self.open(at)?;
            }
            is_followed.resize(self.nodes.len(), false);
            let node = &self.nodes[at];
            let children = node.children.iter().map(|&child| child as usize);
            let merit = |&child: &usize| {
                let is_open = self.nodes[child].is_open;
                (self.worth(at, child), is_followed[child], is_open)
            };
            let best = children.clone().max_by_key(merit);
            let best = best.filter(|&child| self.worth(at, child) > node.floor);
            let has_right = node.position.may_castle(node.position.turn());
            for child in children.filter(|&child| has_right || Some(child) == best) {
                if !std::mem::replace(&mut is_followed[child], true) {
                    followed.push(child);
                }
            }
        }
        Ok(is_closed.then_some(followed))
    }

    /// Retrograde analysis, the nearest results first. A zeroing move may lead to any distance, so
    /// the later stages of the game come before the earlier ones.
    fn back_up(&mut self) {
        let mut best = Vec::from_iter(self.nodes.iter().map(|node| node.floor));
        let mut waiting = Vec::from_iter(self.nodes.iter().map(|node| node.children.len()));
        let turn = |at: usize, stage: u32, best: Value, waiting: usize| {
            let is_due = best > Value::Draw || waiting == 0;
            (best.plies().filter(|_| is_due)).map(|plies| Reverse((stage, plies, at)))
        };
        let mut agenda = BinaryHeap::new();
        for (at, node) in self.nodes.iter_mut().enumerate() {
            node.value = Value::Draw;
            agenda.extend(turn(at, node.stage, best[at], waiting[at]));
        }
        while let Some(Reverse((_, _, at))) = agenda.pop() {
            if self.nodes[at].value != Value::Draw {
                continue;
            }
            self.nodes[at].value = best[at];
            for parent in self.nodes[at].parents.iter().map(|&it| it as usize) {
                let worth = self.worth(parent, at);
                let is_news = worth > best[parent] || waiting[parent] == 1;
                (best[parent], waiting[parent]) = (best[parent].max(worth), waiting[parent] - 1);
                if is_news {
                    let stage = self.nodes[parent].stage;
                    agenda.extend(turn(parent, stage, best[parent], waiting[parent]));
                }
            }
        }
    }

    fn worth(&self, parent: usize, child: usize) -> Value {
        let [parent, child] = [parent, child].map(|at| &self.nodes[at]);
        self.metric
            .back_up(child.value, child.stage != parent.stage)
    }
}

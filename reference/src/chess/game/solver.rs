//! The search: list the positions joined by reversible moves, then iterate to the fixed point.

use std::collections::{HashMap, VecDeque};

use super::Rules;
use super::state::{Key, State};
use super::values::Values;
use crate::chess::{self, Error, Rules as _, Value, fen};

/// Enough for three men on 8x8 or four on 5x5, and still within memory.
const MAX_POSITIONS: usize = 1 << 21;

type Tables<'a> = Box<dyn FnMut(&str) -> (Value, Value) + 'a>;

/// Values positions in games, on top of tables that know neither castling nor history.
pub struct Solver<'a> {
    pub(super) rules: &'static dyn Rules,
    pub(super) rule_plies: u16,
    tables: Tables<'a>,
    /// Values without a history: what the tables have answered, and what is solved with rights.
    known: HashMap<Key, Values>,
}

struct Node {
    /// The worth of the best move that leaves the search, or the value if there is no move at all.
    best_exit: Option<Values>,
    /// Where the other moves lead.
    successors: Vec<usize>,
}

impl<'a> Solver<'a> {
    /// `tables` gives the distance to mate, and that to zeroing under a rule of `rule_plies`.
    ///
    /// It is asked at most once about a position, and only about valid ones that are not dead and
    /// have no right to castle. Their FENs may have an en passant square, and end in `0 1`.
    pub fn new(
        rules: &'static dyn Rules,
        rule_plies: u16,
        tables: impl FnMut(&str) -> (Value, Value) + 'a,
    ) -> Solver<'a> {
        Solver {
            rules,
            rule_plies,
            tables: Box::new(tables),
            known: HashMap::new(),
        }
    }

    /// The values of a position with its rights, whatever came before it.
    pub(super) fn values(&mut self, state: &State) -> Result<Values, Error> {
        let key = state.key();
        if let Some(&values) = self.known.get(&key) {
            return Ok(values);
        }
        let values = if !chess::Standard.is_valid(&state.position) {
            Values::both(Value::Invalid)
        } else if state.has_insufficient_material() {
            Values::DRAW
        } else if state.rights.count() == 0 {
            let (dtm, dtz) = (self.tables)(&fen::write(&state.position));
            Values { dtm, dtz }
        } else {
            let solved = self.search(state, &|solver, key| solver.known.get(&key).copied())?;
            self.known.extend(solved);
            self.known[&key]
        };
        self.known.insert(key, values);
        Ok(values)
    }

    /// Solves all that reversible moves reach from `start`, stopping where `settled` has values.
    ///
    /// What lies behind an irreversible move is solved first, since the cost of a zeroing move
    /// depends on the final distance there. Such moves run out, so the recursion ends.
    pub(super) fn search(
        &mut self,
        start: &State,
        settled: &dyn Fn(&Solver, Key) -> Option<Values>,
    ) -> Result<HashMap<Key, Values>, Error> {
        let mut numbers = HashMap::from([(start.key(), 0)]);
        let mut waiting = VecDeque::from([*start]);
        let mut nodes = Vec::new();
        while let Some(state) = waiting.pop_front() {
            let (mut exits, mut successors) = (Vec::new(), Vec::new());
            for step in state.steps(self.rules) {
                let after = match step.irreversible {
                    true => Some(self.values(&step.after)?),
                    false => settled(self, step.after.key()),
                };
                if let Some(after) = after {
                    exits.push(after.by_move(step.zeroing, self.rule_plies));
                } else {
                    let next = numbers.len();
                    successors.push(*numbers.entry(step.after.key()).or_insert_with(|| {
                        waiting.push_back(step.after);
                        next
                    }));
                }
            }
            if exits.is_empty() && successors.is_empty() {
                exits.push(Values::without_moves(&state.position));
            }
            let best_exit = exits.into_iter().reduce(Values::best);
            nodes.push(Node {
                best_exit,
                successors,
            });
            if numbers.len() > MAX_POSITIONS {
                let why = format!("the reference searches at most {MAX_POSITIONS} positions");
                return Err(Error(why));
            }
        }
        let values = fixed_point(&nodes, self.rule_plies);
        Ok(numbers
            .into_iter()
            .map(|(key, node)| (key, values[node]))
            .collect())
    }
}

/// Starts from draws and gives each node the worth of its best move until nothing changes.
/// A decided value is always one that can be forced, and from then on its distance only falls.
fn fixed_point(nodes: &[Node], rule_plies: u16) -> Vec<Values> {
    let mut values = vec![Values::DRAW; nodes.len()];
    loop {
        let before = values.clone();
        for (number, node) in nodes.iter().enumerate() {
            let worth = |&successor: &usize| values[successor].by_move(false, rule_plies);
            let moves = node.successors.iter().map(worth).chain(node.best_exit);
            values[number] = moves.reduce(Values::best).expect("a move or an ending");
        }
        if values == before {
            return values;
        }
    }
}

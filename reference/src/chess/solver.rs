//! From the rules to a graph of positions, and from there to tables and single answers.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::graph::{Graph, by_best_move};
use super::index::Index;
use super::material::Material;
use super::rules::legal_moves;
use super::{Board, Color, Error, Move, Position, Rules, Standard, Table, Value, fen};

/// Solves tables under one set of rules and keeps them, sub-tables included, until it is dropped.
pub struct Solver {
    rules: &'static dyn Rules,
    tables: BTreeMap<(Board, Material), Arc<Table>>,
}

/// The answer for one position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The value for the side to move.
    pub value: Value,
    /// Whether the dead-position rule has ended the game.
    pub dead: bool,
    /// The legal moves, sorted by `uci`.
    pub moves: Vec<ProbedMove>,
}

/// A legal move and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ProbedMove {
    /// The move, such as `a7a8q`.
    pub uci: String,
    /// The position after it, with an en passant square if a pawn stands ready to capture.
    pub fen: String,
    /// The value of that position, for the side that is then to move.
    pub value: Value,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl Solver {
    /// A solver of chess.
    pub fn new() -> Solver {
        Solver::with_rules(&Standard)
    }

    /// A solver of something close to chess.
    pub fn with_rules(rules: &'static dyn Rules) -> Solver {
        let tables = BTreeMap::new();
        Solver { rules, tables }
    }

    /// The table of a material, such as `KQvKR`, on `width` files and `height` ranks.
    ///
    /// Refuses more than ten men, or more than 2^27 positions in a table.
    pub fn solve(&mut self, material: &str, width: u8, height: u8) -> Result<Arc<Table>, Error> {
        let board = Board::new(width.into(), height.into())?;
        self.table(Material::parse(material)?, board).cloned()
    }

    /// The value and the moves of a valid position, solving whatever tables that takes.
    pub fn probe(&mut self, fen: &str) -> Result<Probe, Error> {
        let position = fen::parse_valid(fen, self.rules)?;
        let dead = self.rules.is_dead(&position);
        let mut moves = if dead {
            Vec::new()
        } else {
            self.probe_moves(&position)?
        };
        moves.sort_by(|one, other| one.uci.cmp(&other.uci));
        let value = self.value(&position)?;
        Ok(Probe { value, dead, moves })
    }

    /// Shares another solver's tables for the materials, written as `KQvKR`, that `wanted` accepts.
    /// Both solvers' rules must agree in those materials.
    pub fn adopt_tables(&mut self, other: &Solver, wanted: impl Fn(&str) -> bool) {
        for (&(board, material), table) in &other.tables {
            if wanted(&material.to_string()) {
                self.tables.insert((board, material), Arc::clone(table));
            }
        }
    }

    fn table(&mut self, material: Material, board: Board) -> Result<&Arc<Table>, Error> {
        if !self.tables.contains_key(&(board, material)) {
            let table = self.build(Index::new(material, board)?)?;
            self.tables.insert((board, material), Arc::new(table));
        }
        Ok(&self.tables[&(board, material)])
    }

    fn build(&mut self, index: Index) -> Result<Table, Error> {
        let mut graph = Graph::new(index.len());
        let mut successors = Vec::new();
        for node in 0..index.len() {
            if let Some(position) = index.position(node)
                && self.rules.is_valid(&position)
            {
                self.expand(&index, &mut graph, node, &position, &mut successors)?;
            }
        }
        graph.decide(self.rules);

        let unique_defence_draws = graph
            .draws_by_one_move(Color::Black)
            .filter(|&node| node < index.len())
            .count() as u64;
        graph.values.truncate(index.len());
        graph.values.shrink_to_fit();
        Ok(Table {
            index,
            values: graph.values,
            unique_defence_draws,
        })
    }

    /// Gives a node its moves, or its value if the game is over. `successors` is scratch space.
    fn expand(
        &mut self,
        index: &Index,
        graph: &mut Graph,
        node: usize,
        position: &Position,
        successors: &mut Vec<usize>,
    ) -> Result<(), Error> {
        let rules = self.rules;
        if rules.is_dead(position) {
            graph.settle(node, position.to_move, Value::Draw);
            return Ok(());
        }
        successors.clear();
        let mut outcome = Ok(());
        rules.for_each_move(position, &mut |played, after| match self
            .successor(index, graph, played, after)
        {
            Ok(successor) => successors.push(successor),
            Err(error) => outcome = Err(error),
        });
        if successors.is_empty() {
            graph.settle(node, position.to_move, rules.value_without_moves(position));
        } else {
            graph.connect(node, position.to_move, successors);
        }
        outcome
    }

    /// The node a move leads to. A position that is not in the table gets a node after its end.
    fn successor(
        &mut self,
        index: &Index,
        graph: &mut Graph,
        played: Move,
        after: &Position,
    ) -> Result<usize, Error> {
        if played.changes_material() {
            let node = graph.add_node();
            graph.settle(node, after.to_move, self.value_after(played, after)?);
            Ok(node)
        } else if after.en_passant.is_some() {
            let node = graph.add_node();
            self.expand(index, graph, node, after, &mut Vec::new())?;
            Ok(node)
        } else {
            Ok(index.of(after))
        }
    }

    fn value_after(&mut self, played: Move, after: &Position) -> Result<Value, Error> {
        let value = self.value(after)?;
        if played.changes_material() {
            return Ok(self.rules.value_in_new_material(played, value));
        }
        Ok(value)
    }

    /// Tables hold no en passant rights, so a position with one is valued from its moves.
    fn value(&mut self, position: &Position) -> Result<Value, Error> {
        if position.en_passant.is_none() {
            let table = self.table(Material::of(position), position.board)?;
            return Ok(table.value(table.index.of(position)));
        }
        let moves = self.probe_moves(position)?;
        if moves.is_empty() {
            return Ok(self.rules.value_without_moves(position));
        }
        let after = moves.iter().map(|probed| probed.value);
        Ok(by_best_move(after, self.rules))
    }

    fn probe_moves(&mut self, position: &Position) -> Result<Vec<ProbedMove>, Error> {
        let moves = legal_moves(self.rules, position);
        let probe = |(played, after): (Move, Position)| {
            Ok(ProbedMove {
                uci: played.to_string(),
                fen: fen::write(&after),
                value: self.value_after(played, &after)?,
            })
        };
        moves.into_iter().map(probe).collect()
    }
}

//! From the rules to the stages of a table, and the outcome of any one position.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rules::{check_length, is_irreversible};
use super::stage::{Stage, stages};
use super::{Outcome, Rules, Standard, Table};
use crate::chess::index::Index;
use crate::chess::material::Material;
use crate::chess::rules::legal_moves;
use crate::chess::{Board, Error, Move, Position, Value};

/// Solves tables under one rule and keeps them, sub-tables included, until it is dropped.
pub struct Solver {
    pub(super) rules: &'static dyn Rules,
    rule_plies: u16,
    tables: BTreeMap<(Board, Material), Arc<Table>>,
}

impl Solver {
    /// A solver for a rule of 2 to 250 plies. The fifty-move rule has 100.
    pub fn new(rule_plies: u16) -> Result<Solver, Error> {
        Solver::with_rules(rule_plies, &Standard)
    }

    /// A solver for something close to that rule.
    pub fn with_rules(rule_plies: u16, rules: &'static dyn Rules) -> Result<Solver, Error> {
        check_length(rule_plies)?;
        Ok(Solver {
            rules,
            rule_plies,
            tables: BTreeMap::new(),
        })
    }

    /// A solver with other rules of the same length. It shares this one's tables for the materials,
    /// written as `KQvKR`, that are `unaffected`: both sets of rules must agree in those.
    pub fn fork(&self, rules: &'static dyn Rules, unaffected: impl Fn(&str) -> bool) -> Solver {
        let mut tables = self.tables.clone();
        tables.retain(|(_, material), _| unaffected(&material.to_string()));
        Solver {
            rules,
            rule_plies: self.rule_plies,
            tables,
        }
    }

    /// The length of the rule.
    pub fn rule_plies(&self) -> u16 {
        self.rule_plies
    }

    /// The table of a material on `width` files and `height` ranks, within the limits of
    /// [`chess::Solver::solve`](crate::chess::Solver::solve).
    pub fn solve(&mut self, material: &str, width: u8, height: u8) -> Result<Arc<Table>, Error> {
        let board = Board::new(width.into(), height.into())?;
        self.table(Material::parse(material)?, board).cloned()
    }

    pub(super) fn limit(&self) -> u16 {
        self.rules.limit(self.rule_plies)
    }

    fn table(&mut self, material: Material, board: Board) -> Result<&Arc<Table>, Error> {
        let key = (board, material);
        if !self.tables.contains_key(&key) {
            let mut table = Table::blank(Index::new(material, board)?, self.rule_plies, self.rules);
            for nodes in stages(&table.index) {
                self.prepare(nodes, &mut table)?.decide(&mut table);
            }
            self.tables.insert(key, Arc::new(table));
        }
        Ok(&self.tables[&key])
    }

    /// Values the positions that are over, and gives the others their moves.
    fn prepare(&mut self, nodes: Vec<usize>, table: &mut Table) -> Result<Stage, Error> {
        let chess = self.rules.chess();
        let mut stage = Stage::default();
        let (mut quiet, mut exits) = (Vec::new(), Vec::new());
        for node in nodes {
            let Some(position) = table.index.position(node).filter(|at| chess.is_valid(at)) else {
                continue;
            };
            table.values[node] = Value::Draw;
            if chess.is_dead(&position) {
                continue;
            }
            quiet.clear();
            exits.clear();
            chess.for_each_move(&position, &mut |played, after| {
                if is_irreversible(played) {
                    exits.push((played, *after));
                } else {
                    quiet.push(table.index.of(after) as u32);
                }
            });
            if quiet.is_empty() && exits.is_empty() {
                let ending = Outcome::game_over(chess.value_without_moves(&position));
                table.set(node, ending);
                stage.add_ending(position.to_move, ending);
            } else {
                let best_exit = self.best_of(&position, &exits, Some(table))?;
                stage.add(node, position.to_move, &quiet, best_exit);
            }
        }
        Ok(stage)
    }

    /// The outcome of a position, which may lie in a finished stage of an `unfinished` table.
    pub(super) fn outcome(
        &mut self,
        position: &Position,
        unfinished: Option<&Table>,
    ) -> Result<Outcome, Error> {
        // Tables hold no en passant rights, so a position with one is valued from its moves.
        if position.en_passant.is_some() {
            let best = self.best_of(position, &self.moves(position), unfinished)?;
            let ending = || Outcome::game_over(self.rules.chess().value_without_moves(position));
            return Ok(best.unwrap_or_else(ending));
        }
        let material = Material::of(position);
        let table = match unfinished {
            Some(table) if table.index.material == material => table,
            _ => self.table(material, position.board)?,
        };
        Ok(table.outcome(table.index.of(position)))
    }

    /// What the best of some moves is worth to the mover.
    fn best_of(
        &mut self,
        position: &Position,
        moves: &[(Move, Position)],
        unfinished: Option<&Table>,
    ) -> Result<Option<Outcome>, Error> {
        let mut best = None;
        for (played, after) in moves {
            let after = self.outcome(after, unfinished)?;
            let worth = self.rules.worth(self.limit(), position, *played, after);
            best = Outcome::best(best.into_iter().chain([worth]));
        }
        Ok(best)
    }

    /// The legal moves, each with the position after it. A dead position has none.
    pub(super) fn moves(&self, position: &Position) -> Vec<(Move, Position)> {
        let chess = self.rules.chess();
        if chess.is_dead(position) {
            return Vec::new();
        }
        legal_moves(chess, position)
    }
}

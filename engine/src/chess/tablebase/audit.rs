//! Checks every stored value against one ply of forward moves.
//!
//! It shares none of the solver's move code: positions are set up and moved one at a time, as in
//! play. If no value differs from what its moves give, all are exact, by induction on the distance,
//! and for the distance to zeroing on the pawns' advance as well.

use fourmen_kernel::layout::Address;
use fourmen_kernel::table::{Form, Table};
use fourmen_rules::{Color, Error, Plies, Position, Role, Value};

use super::Tablebase;
use super::options::Generate;
use super::plan::sub_tables;
use super::source::Source;

impl Tablebase {
    /// Derives every stored value of `table` again from one ply of forward moves, with code that
    /// is not the solver's, and returns how many disagree. Mirror images count once.
    pub fn audit(&self, table: &Table) -> Result<u64, Error> {
        if table.form() != Form::Plain {
            return self.audit(&self.job().unpack(table)?);
        }
        let _room = self.cache.reserve(table.footprint());
        let source = |key| self.job().source(key, Generate::Always);
        let sources = sub_tables(table.key()).into_iter().map(source);
        let auditor = Auditor {
            tablebase: self,
            table,
            sub_tables: sources.collect::<Result<_, _>>()?,
        };
        let blocks = (0..table.index.len()).flat_map(|block| Color::ALL.map(|turn| (turn, block)));
        let check = |(turn, block)| auditor.check_block(turn, block);
        Ok(self.executor()?.try_map(blocks, check)?.into_iter().sum())
    }
}

struct Auditor<'a> {
    tablebase: &'a Tablebase,
    table: &'a Table,
    sub_tables: Vec<Source>,
}

impl Auditor<'_> {
    fn check_block(&self, turn: Color, block: usize) -> Result<u64, Error> {
        let board = self.table.board();
        let mut violations = 0;
        for kings in board
            .squares()
            .flat_map(|w| board.squares().map(move |b| [w, b]))
        {
            let men = kings
                .into_iter()
                .zip(Color::ALL.map(|color| Role::King.of(color)));
            let stored = self.table.value(Address { turn, block, kings });
            let agrees = match Position::new(board, turn, men.chain(self.table.index.men(block))) {
                Ok(position) => stored.is_some() && stored == self.derive(&position)?,
                Err(_) => stored.is_none(),
            };
            violations += u64::from(!agrees);
        }
        Ok(violations)
    }

    /// The value that the moves give; `None` if one leads to a cell that is marked invalid.
    fn derive(&self, position: &Position) -> Result<Option<Value>, Error> {
        if position.material().is_dead() {
            return Ok(Some(Value::Draw));
        }
        let (mut best, mut failure) = (None, None);
        let metric = self.table.metric();
        position.for_each_move(|mv, after| match self.look_up(&after) {
            Ok(Some(value)) => {
                best = best.max(Some(metric.back_up(value, position.is_zeroing(mv))))
            }
            other => failure = Some(other),
        });
        let without_moves = || {
            if position.is_check() {
                Value::Loss(Plies(0))
            } else {
                Value::Draw
            }
        };
        failure.unwrap_or_else(|| Ok(Some(best.unwrap_or_else(without_moves))))
    }

    fn look_up(&self, position: &Position) -> Result<Option<Value>, Error> {
        if position.en_passant().is_some() {
            return self.derive(position);
        }
        if let Some(cell) = self.table.index.cell(position) {
            return Ok(self.table.value(cell));
        }
        let mut sources = self.sub_tables.iter();
        let found = sources.find_map(|source| Some((source, source.index().find(position)?)));
        found.map_or(Ok(None), |(source, cell)| {
            self.tablebase.value(source, cell)
        })
    }
}

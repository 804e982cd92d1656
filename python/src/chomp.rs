//! Chomp.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use fourmen_engine::chomp::{
    Cell, Error, Game, Grundy, Options, Player, Position, Rules, Solution,
};
use pyo3::prelude::*;

use crate::errors::{bad_input, of_chomp};
use crate::interrupt;

#[pyclass(frozen, module = "fourmen._native")]
pub struct Chomp {
    game: Game,
    threads: Option<usize>,
    memory: Option<u64>,
    solution: OnceLock<Solution>,
    grundy: OnceLock<Grundy>,
}

#[pymethods]
impl Chomp {
    #[new]
    fn new(
        start: &str,
        misere: bool,
        poison: Option<&str>,
        partisan: bool,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        let poison = poison
            .map(str::parse::<Cell>)
            .transpose()
            .map_err(of_chomp)?;
        let rules = poison.into_iter().fold(Rules::default(), Rules::poison);
        let rules = if misere { rules.misere() } else { rules };
        let rules = if partisan { rules.partisan() } else { rules };
        Ok(Chomp {
            game: start
                .parse()
                .and_then(|start| Game::new(start, rules))
                .map_err(of_chomp)?,
            threads,
            memory,
            solution: OnceLock::new(),
            grundy: OnceLock::new(),
        })
    }

    fn outcome(&self, py: Python<'_>, position: Option<&str>) -> PyResult<String> {
        let position = self.position(position)?;
        let outcome = self
            .solved(py, &self.solution, Game::solve)?
            .outcome(&position);
        Ok(outcome.map_err(of_chomp)?.to_string())
    }

    fn winning_bites(
        &self,
        py: Python<'_>,
        position: Option<&str>,
        player: &str,
    ) -> PyResult<Vec<Vec<u32>>> {
        let player = match player {
            "left" => Player::Left,
            "right" => Player::Right,
            _ => {
                return Err(bad_input(format_args!(
                    "the player is 'left' or 'right', not {player:?}"
                )));
            }
        };
        let position = self.position(position)?;
        let solution = self.solved(py, &self.solution, Game::solve)?;
        let bites = py
            .detach(|| solution.winning_bites_for(player, &position))
            .map_err(of_chomp)?;
        Ok(bites.iter().map(|bite| bite.coordinates().into()).collect())
    }

    fn grundy(&self, py: Python<'_>, position: Option<&str>) -> PyResult<u32> {
        let position = self.position(position)?;
        self.solved(py, &self.grundy, Game::grundy)?
            .value(&position)
            .map_err(of_chomp)
    }
}

impl Chomp {
    fn position(&self, text: Option<&str>) -> PyResult<Position> {
        text.map_or_else(|| Ok(self.game.start().clone()), str::parse)
            .map_err(of_chomp)
    }

    fn solved<'a, T: Send>(
        &self,
        py: Python<'_>,
        kept: &'a OnceLock<T>,
        solve: fn(&Game, &Options) -> Result<T, Error>,
    ) -> PyResult<&'a T> {
        if let Some(solved) = kept.get() {
            return Ok(solved);
        }
        let cancel = AtomicBool::new(false);
        let options = self
            .threads
            .into_iter()
            .fold(Options::default(), Options::threads);
        let options = self
            .memory
            .into_iter()
            .fold(options, Options::memory_limit)
            .cancel_flag(&cancel);
        let solved = interrupt::run(
            py,
            || cancel.store(true, SeqCst),
            || solve(&self.game, &options),
        )?;
        let solved = solved.map_err(of_chomp)?;
        Ok(kept.get_or_init(|| solved))
    }
}

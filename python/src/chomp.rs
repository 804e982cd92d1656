//! Chomp.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};

use fourmen_engine::chomp::{
    Cell, Error, Game, Grundy, Options, Player, Position, Rules, Solution,
};
use pyo3::prelude::*;

use crate::errors::{bad_input, of_chomp};
use crate::interrupt;
use crate::room::{self, Text};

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
        start: Text,
        misere: bool,
        poison: Option<Text>,
        partisan: bool,
        threads: Option<usize>,
        memory: Option<u64>,
    ) -> PyResult<Self> {
        room::require(0)?;
        let poison = poison
            .map(|it| it.parse::<Cell>())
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

    fn outcome(&self, py: Python<'_>, position: Option<Text>) -> PyResult<String> {
        let position = self.position(position)?;
        let outcome = self
            .solved(py, &self.solution, Game::solve)?
            .outcome(&position);
        Ok(outcome.map_err(of_chomp)?.to_string())
    }

    fn winning_bites(
        &self,
        py: Python<'_>,
        position: Option<Text>,
        player: Text,
    ) -> PyResult<Vec<Vec<u32>>> {
        let player = match &*player {
            "left" => Player::Left,
            "right" => Player::Right,
            other => {
                return Err(bad_input(format_args!(
                    "the player is 'left' or 'right', not {other:?}"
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

    fn grundy(&self, py: Python<'_>, position: Option<Text>) -> PyResult<u32> {
        let position = self.position(position)?;
        self.solved(py, &self.grundy, Game::grundy)?
            .value(&position)
            .map_err(of_chomp)
    }
}

impl Chomp {
    fn position(&self, text: Option<Text>) -> PyResult<Cow<'_, Position>> {
        match text {
            Some(text) => text.parse().map(Cow::Owned).map_err(of_chomp),
            None => Ok(Cow::Borrowed(self.game.start())),
        }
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
        let cancel = Arc::<AtomicBool>::default();
        let options = self
            .threads
            .into_iter()
            .fold(Options::default(), Options::threads);
        let options = self
            .memory
            .into_iter()
            .fold(options, Options::memory_limit)
            .on_progress(&|_, _| interrupt::poll())
            .cancel_flag(&cancel);
        let flag = cancel.clone();
        let solved = interrupt::run(
            py,
            move || flag.store(true, SeqCst),
            || solve(&self.game, &options),
        )?;
        let solved = solved.map_err(of_chomp)?;
        Ok(kept.get_or_init(|| solved))
    }
}

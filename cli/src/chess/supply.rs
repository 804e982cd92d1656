//! `--generate`: making the tables that a job turns out to need, or saying how to.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use fourmen_console::lookup::{Lookup, USUAL_MEN};
use fourmen_console::oracle::Oracle;
use fourmen_console::{cost, shell, terminal};
use fourmen_engine::chess::{Generate, MAX_MEN};

use super::order::Order;
use super::wanted::Wanted;

#[derive(clap::Args)]
pub struct Supply {
    /// First say the cost of the missing tables of up to five men, or of MEN, and make them
    #[arg(long, value_name = "MEN", num_args = 0..=1, require_equals = true, default_missing_value = "5")]
    #[arg(value_parser = clap::value_parser!(u8).range(5..=6), conflicts_with = "no_generate")]
    generate: Option<u8>,
}

impl Supply {
    pub fn is_asked_for(&self) -> bool {
        self.generate.is_some()
    }

    pub fn men(&self) -> usize {
        self.generate.map_or(USUAL_MEN, usize::from)
    }

    /// The oracle for a job. If asked to, it first makes the tables that the job's `questions` miss.
    /// Only those show where the clock needs a distance to zeroing, so the job makes these as it goes.
    pub fn oracle(
        &self,
        (lookup, time): (&Lookup, Option<Duration>),
        questions: &dyn Fn(&Oracle) -> Result<()>,
    ) -> Result<Oracle> {
        if !self.is_asked_for() {
            return Ok(lookup.proving_oracle(Generate::Small, time));
        }
        let (dir, reader) = (lookup.dir()?, lookup.oracle_that(Generate::Never));
        terminal::while_busy("looking for missing tables", || questions(&reader))?;
        let order = order_up_to(self.men(), &reader)?;
        drop(reader);
        let oracle = lookup.proving_oracle(Generate::UpTo(self.men()), time);
        if !order.missing.is_empty() {
            terminal::note(format_args!("making {}", cost::describe(&order.steps)));
            order.make(&mut anstream::stderr(), &oracle, &dir)?;
        }
        Ok(oracle)
    }
}

/// If the oracle has missed tables: their cost, and the command line that would make them first.
pub fn offer(oracle: &Oracle, arguments: &[OsString]) -> Result<Option<String>> {
    for (men, flag) in [(USUAL_MEN, "--generate"), (MAX_MEN, "--generate=6")] {
        let order = order_up_to(men, oracle)?;
        if order.missing.is_empty() {
            continue;
        }
        // After `--` a word is a file's name, however it looks.
        let end = arguments.iter().position(|word| word == "--");
        let (flags, names) = arguments[2..].split_at(end.unwrap_or(arguments.len()) - 2);
        let is_kept = |word: &&OsString| {
            let word = word.to_string_lossy();
            !matches!(word.split('=').next(), Some("--generate" | "--no-generate"))
        };
        let start = ["fourmen".into(), arguments[1].clone(), flag.into()];
        let words = (start.iter().chain(flags.iter().filter(is_kept))).chain(names);
        return Ok(Some(format!(
            "to make what is missing ({}) and try again, run `{}`",
            cost::describe(&order.steps),
            shell::command(words)
        )));
    }
    Ok(None)
}

fn order_up_to(men: usize, oracle: &Oracle) -> Result<Order> {
    let keys = oracle
        .missed()
        .into_iter()
        .filter(|key| key.material.men() <= men);
    Order::new(
        keys.map(|key| Wanted {
            key,
            is_syzygy: false,
        })
        .collect(),
        oracle,
    )
}

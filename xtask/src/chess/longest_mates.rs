//! The longest mate of every ending on 8x8 against the published figures.
//!
//! The gate solves those of up to four men. `cargo xtask longest-mates DIR` takes five men from
//! stored tables, which the gate never reads.

use std::path::PathBuf;

use anyhow::{Context as _, Result, ensure};
use fourmen_engine::chess::{Color, Generate, Options, Plies, Tablebase, Value};

use crate::gate::Context;
use crate::support::tsv;
use fourmen_compare::ending::Ending;
use fourmen_compare::solvers;

const PUBLISHED: &str = include_str!("../../../evidence/longest-mates.tsv");

#[derive(clap::Args)]
pub struct Args {
    /// A folder filled by `fourmen generate --men 5`
    dir: PathBuf,
}

pub fn check(cx: &Context) -> Result<String> {
    compare(cx, &solvers::tablebase(Options::default()), PUBLISHED, 4)
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(args.dir.is_dir(), "{} is not a folder", args.dir.display());
    let stored = Tablebase::new(Options::default().dir(&args.dir).generate(Generate::Never));
    let summary = Context::shown("longest-mates", |cx| compare(cx, &stored, PUBLISHED, 5))?;
    println!("{summary}");
    Ok(())
}

fn compare(cx: &Context, engine: &Tablebase, published: &str, most_men: usize) -> Result<String> {
    let parse = |[material, plies, fen]: [_; 3]| Ok((Ending::parse(material, "8x8")?, plies, fen));
    let mut rows = tsv::rows(published)?
        .into_iter()
        .map(parse)
        .collect::<Result<Vec<_>>>()?;
    rows.retain(|(ending, ..)| ending.material.men() <= most_men);
    cx.each_in_turn(&rows, |&(ending, plies, fen)| {
        compare_row(engine, ending, plies, fen).with_context(|| ending.material.to_string())
    })?;
    Ok(format!("{} published figures match", rows.len()))
}

fn compare_row(engine: &Tablebase, ending: Ending, plies: &str, fen: &str) -> Result<()> {
    let longest = longest_white_win(engine, ending)?;
    let found = longest.map_or_else(|| "-".to_owned(), |plies| plies.0.to_string());
    ensure!(
        found == plies,
        "longest win in plies: engine {found}, published {plies}"
    );
    if let Some(longest) = longest {
        let value = engine.probe(&fen.parse()?)?;
        ensure!(
            value == Value::Win(longest),
            "{fen}: engine {value}, published win in {plies}"
        );
    }
    Ok(())
}

pub fn longest_white_win(engine: &Tablebase, ending: Ending) -> Result<Option<Plies>> {
    // One table serves both colours.
    let kept = ending.material.canonical();
    let winner = if kept == ending.material {
        Color::White
    } else {
        Color::Black
    };
    Ok(engine.table(kept, ending.board)?.longest_win(winner))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    fn compare_in_memory(row: &str) -> Result<String> {
        let engine = solvers::tablebase(Options::default());
        compare(&Context::quick(), &engine, &format!("heading\n{row}"), 4)
    }

    #[test]
    fn a_different_length_is_red() {
        assert_red(compare_in_memory("KRvK\t33\t-"), "engine 31, published 33");
        assert_red(compare_in_memory("KvKR\t31\t-"), "engine -, published 31");
    }

    #[test]
    fn a_position_of_another_length_is_red() {
        let result = compare_in_memory("KRvK\t31\tk7/8/1K6/8/8/8/8/7R w - -");
        assert_red(result, "engine win in 1 ply, published win in 31");
    }
}

//! Reviews of large compressed files: whether the time grows as the games do, and the memory not at all.

use std::fs::File;
use std::io::Write;

use anyhow::Result;
use fourmen_compare::syzygy::questions::scattered;
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Board, Game};

use crate::measure;
use crate::setup::Bench;
use crate::table::{Table, memory, time, under};

/// The games that a file repeats. One in 25 is an ending, about as in tournaments.
const GAMES: usize = 1000;
const ENDINGS: usize = 40;

pub fn run(bench: &Bench) -> Result<Table> {
    let mut table = Table::new("Collections", &["games", "time", "peak memory"]);
    let (scratch, games, mut costs) = (bench.empty_folder()?, games()?, Vec::new());
    let [file, drills] = ["games.pgn.zst", "drills.epd"].map(|name| scratch.path().join(name));
    for repeats in [100, 1000] {
        let mut packer = zstd::Encoder::new(File::create(&file)?, 1)?;
        (0..repeats).try_for_each(|_| packer.write_all(games.as_bytes()))?;
        packer.finish()?;
        eprintln!("reviewing {} games", repeats * GAMES);
        let mut review = bench.fourmen();
        review
            .args(["review", "--summary", "--drills"])
            .args([&drills, &file]);
        let cost = bench.typical(|| measure::run(&mut review))?;
        table.row([
            (repeats * GAMES).to_string(),
            time(cost.wall),
            memory(cost.peak_bytes),
        ]);
        costs.push(cost);
    }
    let (few, many) = (&costs[0], &costs[1]);
    table.target(
        "time, 12 times the fewer games'",
        under(many.wall, 12 * few.wall, time),
    );
    let limit = few.peak_bytes + few.peak_bytes / 4;
    table.target(
        "memory, a quarter over theirs",
        under(many.peak_bytes, limit, memory),
    );
    Ok(table)
}

/// Play by a fixed rule that has no sense: 80 plies from the start, or 20 in an ending.
fn games() -> Result<String> {
    let endings = scattered("KRvKN".parse()?, Board::STANDARD, ENDINGS)?;
    let starts = endings.into_iter().map(|it| (Game::from(it), 20));
    let starts = starts.chain(std::iter::repeat((Game::default(), 80)));
    let mut text = String::new();
    for (number, (game, plies)) in starts.take(GAMES).enumerate() {
        let (mut position, mut pgn) = (*game.position(), Pgn::new(game));
        for ply in 0..plies {
            let moves = position.legal_moves();
            let Some(place) = ((number + 7) * (ply + 13) * 31 / 7).checked_rem(moves.len()) else {
                break;
            };
            pgn.play(&moves[place].to_string());
            position = position.play(moves[place]);
        }
        text += &pgn.finish("*");
    }
    Ok(text)
}

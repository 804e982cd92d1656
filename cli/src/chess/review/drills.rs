//! `--drills`: the position before each mistake, to be solved again.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::input::PgnGame;
use fourmen_engine::chess::output::Pgn;
use fourmen_engine::chess::{Category, Mistake};

use super::replay::{Finding, Review};
use super::{annotation, page};
use crate::chess::epd::Epd;
use crate::chess::oracle::Oracle;
use crate::chess::{input, outlook, show};
use crate::words::counted;

pub struct Drills<'a> {
    path: &'a Path,
    text: String,
    count: u64,
}

impl<'a> Drills<'a> {
    pub fn new(path: &'a Path, games: &[PathBuf]) -> Result<Self> {
        ensure!(path != "-", "--drills needs the name of a file");
        ensure!(
            !games.iter().any(|it| input::is_same_file(it, path)),
            "--drills would overwrite the games in {}",
            path.display()
        );
        Ok(Drills {
            path,
            text: String::new(),
            count: 0,
        })
    }

    pub fn add(&mut self, game: &PgnGame, review: &Review, oracle: &Oracle) -> Result<()> {
        let is_epd = self
            .path
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("epd"));
        for mistake in &review.mistakes {
            self.count += 1;
            self.text += &match is_epd {
                true => epd(mistake, review, oracle)?,
                false => pgn(mistake, game, review, oracle)?,
            };
        }
        Ok(())
    }

    /// Writes the file, and gives a line that says so.
    pub fn save(self) -> Result<String> {
        let place = self.path.display();
        fs::write(self.path, self.text).with_context(|| format!("cannot write {place}"))?;
        Ok(format!(
            "{} written to {place}",
            counted(self.count, "drill")
        ))
    }
}

/// `White to play and win`
fn task(mistake: &Finding) -> String {
    let (turn, worth) = (mistake.game.position().turn(), &mistake.before.outlook);
    match (mistake.kind, worth.category.result()) {
        (Mistake::LengthenedMate, _) => format!("{turn} to play and {}", outlook::prospect(worth)),
        (_, Category::Win) => format!("{turn} to play and win"),
        _ => format!("{turn} to play and draw"),
    }
}

fn pgn(mistake: &Finding, game: &PgnGame, review: &Review, oracle: &Oracle) -> Result<String> {
    let mut pgn = Pgn::new(mistake.game.clone());
    for name in ["Event", "Site", "Date", "Round", "White", "Black"] {
        if let Some(value) = game.tag(name) {
            pgn.set_tag(name, &value);
        }
    }
    pgn.comment(&format!(
        "{}. The game went {}",
        task(mistake),
        page::played(mistake)
    ));
    annotation::play_right_line(&mut pgn, mistake, review, oracle)?;
    Ok(pgn.finish("*"))
}

/// Where the result was thrown away, every move that keeps it solves the drill.
fn epd(mistake: &Finding, review: &Review, oracle: &Oracle) -> Result<String> {
    let position = mistake.game.position();
    let solutions = match mistake.kind.changes_result() {
        true => show::sans(
            position,
            oracle.rank(&mistake.game, review.fifty)?.sound_moves(),
        ),
        false => mistake.best.clone(),
    };
    let epd = Epd::new(position)
        .counters(mistake.game.counters())
        .moves("am", vec![mistake.san.clone()])
        .moves("bm", solutions)
        .text("c0", &task(mistake))
        .text("id", &review.heading.title("Game"));
    Ok(epd.sorted().line())
}

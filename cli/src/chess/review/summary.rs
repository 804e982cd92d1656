//! The totals of a review: of all its games, and by player and ending.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use fourmen_engine::chess::Mistake;
use serde::Serialize;

use super::replay::Review;
use crate::terminal::{BOLD, DIM, printable};
use crate::words::{count, counted};

#[derive(Default)]
pub struct Summary {
    games: u64,
    with_ending: u64,
    unreviewed: u64,
    unchecked: u64,
    all: Tally,
    /// Whether the two below are kept, which grow with the games.
    is_itemised: bool,
    players: BTreeMap<String, (Tally, ByEnding)>,
    endings: ByEnding,
}

type ByEnding = BTreeMap<String, Tally>;

#[derive(Clone, Copy, Default, Serialize)]
struct Tally {
    games: u64,
    reviewed: u64,
    threw_win: u64,
    threw_draw: u64,
    lengthened_mate: u64,
    /// Which game was counted last.
    #[serde(skip)]
    last_game: u64,
}

#[derive(Serialize)]
pub struct Tables {
    games: u64,
    unreviewed: u64,
    players: Vec<Row>,
    endings: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    #[serde(flatten)]
    tally: Tally,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    endings: Vec<Row>,
}

impl Summary {
    pub fn new(is_itemised: bool) -> Summary {
        Summary {
            is_itemised,
            ..Summary::default()
        }
    }

    pub fn has_games(&self) -> bool {
        self.games > 0
    }

    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        self.with_ending += u64::from(review.reached_ending());
        self.unreviewed += review.unreviewed.moves();
        self.unchecked += review.unchecked.moves();
        for &(side, ending, mistake) in &review.judged {
            self.all.add(self.games, mistake);
            if self.is_itemised {
                let name = review.player(side).unwrap_or("?");
                let (player, endings) = self.players.entry(name.into()).or_default();
                player.add(self.games, mistake);
                for endings in [endings, &mut self.endings] {
                    endings
                        .entry(ending.to_string())
                        .or_default()
                        .add(self.games, mistake);
                }
            }
        }
    }

    pub fn totals(&self) -> String {
        let (games, all) = (counted(self.games, "game"), self.all);
        let mut line = format!(
            "{games}, {} with moves within the tables",
            count(self.with_ending)
        );
        if self.with_ending > 0 {
            line += &format!(
                "; {} reviewed: {} changed the result, {} lengthened the mate",
                counted(all.reviewed, "move"),
                count(all.threw_win + all.threw_draw),
                count(all.lengthened_mate),
            );
        }
        if self.unchecked > 0 {
            line += &format!("; the rule was not checked for {}", count(self.unchecked));
        }
        if self.unreviewed > 0 {
            line += &format!("; {} not reviewed", count(self.unreviewed));
        }
        line
    }

    pub fn tables(&self) -> Tables {
        let player = |(name, (tally, endings)): (&String, &(Tally, ByEnding))| {
            Row::new(name, *tally, rows(endings))
        };
        Tables {
            games: self.games,
            unreviewed: self.unreviewed,
            players: worst_first(self.players.iter().map(player).collect()),
            endings: rows(&self.endings),
        }
    }
}

fn rows(endings: &ByEnding) -> Vec<Row> {
    worst_first(
        endings
            .iter()
            .map(|(name, &tally)| Row::new(name, tally, Vec::new()))
            .collect(),
    )
}

fn worst_first(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by_key(|Row { tally, .. }| {
        Reverse((tally.threw_win + tally.threw_draw, tally.reviewed))
    });
    rows
}

impl Tally {
    fn add(&mut self, game: u64, mistake: Option<Mistake>) {
        self.games += u64::from(std::mem::replace(&mut self.last_game, game) != game);
        self.reviewed += 1;
        match mistake {
            Some(Mistake::ThrewWin) => self.threw_win += 1,
            Some(Mistake::ThrewDraw) => self.threw_draw += 1,
            Some(_) => self.lengthened_mate += 1,
            None => {}
        }
    }
}

impl Tables {
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        for (title, rows) in [("player", &self.players), ("ending", &self.endings)] {
            if rows.is_empty() {
                continue;
            }
            // The names come last, so that no long one shifts the figures.
            writeln!(
                out,
                "{DIM}  games    moves  wins thrown  draws thrown  slower mates  {title}{DIM:#}"
            )?;
            for row in rows {
                writeln!(
                    out,
                    "{}  {BOLD}{}{BOLD:#}",
                    row.figures(),
                    printable(&row.name)
                )?;
                for part in &row.endings {
                    writeln!(out, "{}    {}", part.figures(), part.name)?;
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

impl Row {
    fn new(name: &str, tally: Tally, endings: Vec<Row>) -> Row {
        let name = name.into();
        Row {
            name,
            tally,
            endings,
        }
    }

    fn figures(&self) -> String {
        let tally = self.tally;
        let [games, moves, wins, draws, slower] = [
            tally.games,
            tally.reviewed,
            tally.threw_win,
            tally.threw_draw,
            tally.lengthened_mate,
        ]
        .map(count);
        format!("{games:>7}  {moves:>7}  {wins:>11}  {draws:>12}  {slower:>12}")
    }
}

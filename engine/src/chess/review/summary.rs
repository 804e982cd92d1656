//! The totals of a review: of all its games, and by player and ending.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fourmen_rules::Material;
use serde::Serialize;

use super::{ConcessionKind, Review};
use crate::chess::answer::Mistake;

/// The totals of some reviews.
#[derive(Debug, Default)]
pub struct Summary {
    /// How many games.
    pub games: u64,
    /// How many of them [reached an ending](Review::reached_ending).
    pub with_ending: u64,
    /// The moves that could not be judged.
    pub unreviewed: u64,
    /// Those that were.
    pub all: Tally,
    /// How many of them were judged by proofs.
    pub proved: u64,
    /// The games in which the proofs [stopped](Review::unproved) on their way back.
    pub cut_short: u64,
    /// Whether the two below are kept, which grow with the games.
    is_itemised: bool,
    players: BTreeMap<String, (Tally, ByEnding)>,
    endings: ByEnding,
}

/// In the order of their names.
type ByEnding = BTreeMap<(String, Material), Tally>;

/// Counts of moves that were judged.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[expect(
    missing_docs,
    reason = "they are the counts of `fourmen review --summary --json`"
)]
pub struct Tally {
    pub games: u64,
    pub reviewed: u64,
    pub threw_win: u64,
    pub threw_draw: u64,
    pub lengthened_mate: u64,
    pub resigned: u64,
    pub agreed_draw: u64,
    /// Which game was counted last.
    #[serde(skip)]
    last_game: u64,
}

/// A [`Summary`] in rows, those with the most results thrown away first.
#[derive(Debug, Serialize)]
pub struct Tables {
    games: u64,
    unreviewed: u64,
    /// By player.
    pub players: Vec<Row>,
    /// By ending.
    pub endings: Vec<Row>,
}

/// The counts of a player or an ending.
#[derive(Debug, Serialize)]
pub struct Row {
    /// Which one.
    pub name: String,
    /// An ending's, as books have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Its counts.
    #[serde(flatten)]
    pub tally: Tally,
    /// A player's, by ending.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub endings: Vec<Row>,
}

impl Summary {
    /// With no game yet.
    pub fn new(is_itemised: bool) -> Summary {
        Summary {
            is_itemised,
            ..Summary::default()
        }
    }

    /// Counts a game.
    pub fn add(&mut self, review: &Review) {
        self.games += 1;
        self.proved += review.proved;
        self.cut_short += u64::from(review.unproved.is_some());
        self.with_ending += u64::from(review.reached_ending());
        self.unreviewed += review.unreviewed.moves() + review.unchecked.moves();
        for judged in &review.judged {
            let player = review.player(judged.side);
            self.count(player, judged.material, &|it| it.add_move(judged.mistake));
        }
        if let Some(concession) = &review.concession {
            let ending = concession.exercise.game.position().material().canonical();
            self.count(
                review.player(concession.side),
                ending,
                &|it| match concession.kind {
                    ConcessionKind::Resigned => it.resigned += 1,
                    ConcessionKind::AgreedDraw => it.agreed_draw += 1,
                },
            );
        }
    }

    fn count(&mut self, player: Option<&str>, ending: Material, add: &dyn Fn(&mut Tally)) {
        let game = self.games;
        let add = |tally: &mut Tally| {
            tally.games += u64::from(std::mem::replace(&mut tally.last_game, game) != game);
            add(tally);
        };
        add(&mut self.all);
        if self.is_itemised {
            let (player, endings) = self
                .players
                .entry(player.unwrap_or("?").into())
                .or_default();
            add(player);
            for endings in [endings, &mut self.endings] {
                add(endings.entry((ending.to_string(), ending)).or_default());
            }
        }
    }

    /// The totals by player and by ending, if it is itemised.
    pub fn tables(&self) -> Tables {
        let player = |(name, (tally, endings)): (&String, &(Tally, ByEnding))| Row {
            name: name.clone(),
            title: None,
            tally: *tally,
            endings: rows(endings),
        };
        Tables {
            games: self.games,
            unreviewed: self.unreviewed,
            players: worst_first(self.players.iter().map(player)),
            endings: rows(&self.endings),
        }
    }
}

fn rows(endings: &ByEnding) -> Vec<Row> {
    worst_first(endings.iter().map(|((name, ending), &tally)| Row {
        name: name.clone(),
        title: Some(ending.in_words()),
        tally,
        endings: Vec::new(),
    }))
}

fn worst_first(rows: impl Iterator<Item = Row>) -> Vec<Row> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by_key(|Row { tally, .. }| {
        Reverse((
            tally.threw_win + tally.threw_draw + tally.conceded(),
            tally.reviewed,
        ))
    });
    rows
}

impl Tally {
    /// The resignations and agreed draws that gave a result away.
    pub fn conceded(&self) -> u64 {
        self.resigned + self.agreed_draw
    }

    fn add_move(&mut self, mistake: Option<Mistake>) {
        self.reviewed += 1;
        match mistake {
            Some(Mistake::ThrewWin) => self.threw_win += 1,
            Some(Mistake::ThrewDraw) => self.threw_draw += 1,
            Some(_) => self.lengthened_mate += 1,
            None => {}
        }
    }
}

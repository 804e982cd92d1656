//! Whose moves a review judges, and what it marks.

use anyhow::{Result, ensure};
use fourmen_engine::chess::{FiftyMoves, Mistake, Value, Verdict};

#[derive(clap::Args)]
pub struct Choice {
    /// Only this player's games and moves; a surname will do. May be given more than once
    #[arg(long = "player", value_name = "NAME", value_parser = parse_name)]
    players: Vec<String>,
    /// Mark a slower mate only if it is at least this many moves longer
    #[arg(long, value_name = "MOVES", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    longer_by: u16,
}

pub struct Scope {
    pub fifty: FiftyMoves,
    /// A position with more men is judged only if its table is stored.
    pub men: usize,
    /// The words of each name; everybody if there is none.
    players: Vec<Vec<String>>,
    longer_by: u16,
}

impl Choice {
    pub fn scope(&self, fifty: FiftyMoves, men: usize) -> Scope {
        Scope {
            players: self.players.iter().map(|name| words_of(name)).collect(),
            longer_by: self.longer_by,
            ..Scope::of_everything(fifty, men)
        }
    }
}

impl Scope {
    pub fn of_everything(fifty: FiftyMoves, men: usize) -> Scope {
        Scope {
            fifty,
            men,
            players: Vec::new(),
            longer_by: 1,
        }
    }

    /// Whole words count, in any order and case: `ann lee` is `Lee, Ann`, and `Ann` is not `Hoffmann`.
    pub fn has_player(&self, name: Option<&str>) -> bool {
        let is_named = |wanted: &Vec<String>| {
            let words = words_of(name.unwrap_or_default());
            wanted.iter().all(|word| words.contains(word))
        };
        self.players.is_empty() || self.players.iter().any(is_named)
    }

    pub fn mistake_in(&self, verdict: &Verdict) -> Option<Mistake> {
        let [best, played] =
            [verdict.before, verdict.worth].map(|it| it.mate.and_then(Value::mate_score));
        let is_near = |(best, played): (i32, i32)| played - best < self.longer_by.into();
        (verdict.mistake)
            .filter(|mistake| mistake.changes_result() || !best.zip(played).is_some_and(is_near))
    }
}

fn words_of(name: &str) -> Vec<String> {
    let words = name.split(|symbol: char| !symbol.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn parse_name(name: &str) -> Result<String> {
    ensure!(!words_of(name).is_empty(), "give a name");
    Ok(name.into())
}

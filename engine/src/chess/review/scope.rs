//! Whose moves a review judges, and what it marks.

use fourmen_rules::Value;

use crate::chess::answer::{FiftyMoves, Mistake, Verdict};

/// What a review looks at. The default is every move of everybody with up to five men, under the rule.
#[derive(Clone, Debug)]
pub struct Scope {
    /// What counts.
    pub fifty: FiftyMoves,
    /// A position with more men is judged only if its table or its Syzygy file is there, or by a proof.
    pub men: usize,
    /// Everybody if there is none. Whole words count, in any order and case: `ann lee` is `Lee, Ann`,
    /// and `Ann` is not `Hoffmann`.
    pub players: Vec<String>,
    /// A slower mate is marked only if it is at least this many moves longer.
    pub longer_by: u16,
    /// Whether a slower mate gives a drill, and not just a result thrown away.
    pub drills_slower_mates: bool,
}

impl Default for Scope {
    fn default() -> Scope {
        Scope {
            fifty: FiftyMoves::default(),
            men: 5,
            players: Vec::new(),
            longer_by: 1,
            drills_slower_mates: false,
        }
    }
}

impl Scope {
    pub(super) fn has_player(&self, name: Option<&str>) -> bool {
        let is_named = |wanted: &String| {
            let words = words_of(name.unwrap_or_default());
            words_of(wanted).iter().all(|word| words.contains(word))
        };
        self.players.is_empty() || self.players.iter().any(is_named)
    }

    pub(super) fn mistake_in(&self, verdict: &Verdict) -> Option<Mistake> {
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

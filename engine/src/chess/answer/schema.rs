//! The one form in which every front end gives out a ranking.

use fourmen_rules::{Counters, Position, Rule, Value, Wdl};
use serde::Serialize;

use super::outlook::Outlook;
use super::ranking::Ranking;

/// A ranking that serialises to the JSON of `fourmen probe --json`, whose field names are those
/// of the Lichess tablebase API. Each move has the value of the position after it.
///
/// Where the rule counts, each `fen` keeps its counters, each move says whether it is `zeroing`,
/// and a position whose distance to zeroing is known has `dtz` and `wdl`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    beyond_fifty_moves: bool,
    moves: Vec<MoveAnswer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct MoveAnswer {
    uci: String,
    san: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    zeroing: Option<bool>,
    #[serde(flatten)]
    after: Facts,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Facts {
    fen: String,
    category: Wdl,
    dtm: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dtz: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wdl: Option<i32>,
    checkmate: bool,
    stalemate: bool,
    insufficient_material: bool,
}

impl Answer {
    /// The answer that gives out a ranking.
    ///
    /// # Panics
    /// If the ranking was altered to hold a move that is not legal in its position.
    pub fn new(ranking: &Ranking) -> Answer {
        let (position, counters) = (&ranking.position, ranking.counters);
        let rule = ranking.fifty.rule();
        let moves = ranking.moves.iter().map(|rated| {
            let counters = counters.after(position.turn(), rated.is_zeroing);
            MoveAnswer {
                uci: rated.mv.to_string(),
                san: position.san(rated.mv),
                zeroing: rule.map(|_| rated.is_zeroing),
                after: Facts::new(&rated.position, counters, &rated.after, rule),
            }
        });
        let is_too_far = |mate| !rule.unwrap_or_default().allows_mate(counters.clock, mate);
        Answer {
            facts: Facts::new(position, counters, &ranking.outlook, rule),
            beyond_fifty_moves: ranking.outlook.mate.is_some_and(is_too_far),
            moves: moves.collect(),
        }
    }
}

impl Facts {
    fn new(
        position: &Position,
        counters: Counters,
        outlook: &Outlook,
        rule: Option<Rule>,
    ) -> Facts {
        let wdl = outlook.dtz.zip(rule).map(|(dtz, rule)| dtz.wdl(rule, 0));
        Facts {
            fen: position.fen(rule.map_or_else(Counters::default, |_| counters)),
            category: outlook.category,
            dtm: outlook.mate.map(Value::dtm),
            dtz: outlook.dtz.map(|dtz| dtz.signed()),
            wdl: wdl.map(Wdl::signed),
            checkmate: outlook.is_checkmate(),
            stalemate: outlook.category == Wdl::Draw && position.is_stalemate(),
            insufficient_material: position.is_dead(),
        }
    }
}

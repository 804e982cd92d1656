//! The one form in which every front end gives out a value and a ranking.

use fourmen_rules::{Counters, Dtz, Position, Value, Wdl};
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::outlook::Outlook;
use super::ranking::Ranking;

/// A ranking that serialises to the JSON of `fourmen probe --json`, whose field names are those
/// of the Lichess tablebase API. Each move has the value of the position after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Answer {
    #[serde(flatten)]
    facts: Facts,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveAnswer>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct MoveAnswer {
    uci: String,
    san: String,
    zeroing: bool,
    #[serde(flatten)]
    after: Facts,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Facts {
    fen: String,
    #[serde(flatten)]
    value: Outlook,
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
        let moves = ranking.moves.iter().map(|rated| {
            let counters = counters.after(position.turn(), rated.is_zeroing);
            MoveAnswer {
                uci: rated.mv.to_string(),
                san: position.san(rated.mv),
                zeroing: rated.is_zeroing,
                after: Facts::new(&rated.position, counters, rated.after),
            }
        });
        Answer {
            moves: Some(moves.collect()),
            ..Answer::without_moves(ranking)
        }
    }

    /// The same with no field `moves`.
    pub fn without_moves(ranking: &Ranking) -> Answer {
        Answer {
            facts: Facts::new(&ranking.position, ranking.counters, ranking.value),
            moves: None,
        }
    }
}

impl Facts {
    fn new(position: &Position, counters: Counters, value: Outlook) -> Facts {
        Facts {
            fen: position.fen(counters),
            value,
            checkmate: value.at_least < Wdl::Draw && position.is_checkmate(),
            stalemate: value.at_least == Wdl::Draw && position.is_stalemate(),
            insufficient_material: position.is_dead(),
        }
    }
}

impl Serialize for Outlook {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rounded = self.rounded_dtz().map(Dtz::signed);
        let length =
            5 + 2 * usize::from(self.category().is_none()) + usize::from(rounded.is_some());
        let mut fields = serializer.serialize_struct("Outlook", length)?;
        if let Some(category) = self.category() {
            fields.serialize_field("category", &category)?;
        } else {
            fields.serialize_field("category", "unknown")?;
            fields.serialize_field("at_least", &self.at_least)?;
            fields.serialize_field("at_most", &self.at_most)?;
        }
        fields.serialize_field("dtm", &self.mate.map(Value::dtm))?;
        fields.serialize_field("dtz", &self.dtz.map(Dtz::signed))?;
        if let Some(plies) = rounded {
            fields.serialize_field("rounded_dtz", &plies)?;
        }
        fields.serialize_field("wdl", &self.wdl())?;
        fields.serialize_field("source", &self.source)?;
        fields.end()
    }
}

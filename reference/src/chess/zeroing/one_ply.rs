//! A position's distance to zeroing from those one ply on, whoever has solved them.

use super::{Outcome, Rules};
use crate::chess::one_ply::{Ahead, look_ahead};
use crate::chess::{Value, ValueOf, fen};

/// [`chess::by_one_ply`](crate::chess::by_one_ply) for a rule of `rule_plies`. A value does not say
/// how its run ends, so each is taken to end in mate; the true rule makes no difference there.
pub fn by_one_ply(
    rules: &dyn Rules,
    rule_plies: u16,
    fen: &str,
    value_of: ValueOf,
) -> Option<Value> {
    let position = fen::parse(fen).ok()?;
    let moves = match look_ahead(rules.chess(), &position, value_of)? {
        Ahead::Over(value) => return Some(value),
        Ahead::Moves(moves) => moves,
    };
    let worth = |(played, value)| {
        let after = Outcome {
            value,
            ends_in_mate: true,
        };
        rules.worth(rules.limit(rule_plies), &position, played, after)
    };
    Outcome::best(moves.into_iter().map(worth)).map(|best| best.value)
}

//! A position's value from those one ply on, whoever has solved them.

use super::graph::by_best_move;
use super::rules::legal_moves;
use super::{Move, Position, Rules, Value, fen};

/// Gives the value for a FEN that is valid under the rules in hand, if it is known.
pub type ValueOf<'a> = &'a mut dyn FnMut(&str) -> Option<Value>;

/// What `rules` make of a position, given the values after its moves. `None` if one of those is not
/// known, or if the FEN is malformed.
///
/// ```
/// use fourmen_reference::chess::{Solver, Standard, Value, by_one_ply};
///
/// let mut solver = Solver::new();
/// let mut solved = |fen: &str| Some(solver.probe(fen).ok()?.value);
/// assert_eq!(by_one_ply(&Standard, "k2/2Q/1K1 w", &mut solved), Some(Value::Win(1)));
/// assert_eq!(by_one_ply(&Standard, "k2/2Q/1K1 w", &mut |_| Some(Value::Win(5))), Some(Value::Loss(6)));
/// ```
pub fn by_one_ply(rules: &dyn Rules, fen: &str, value_of: ValueOf) -> Option<Value> {
    let moves = match look_ahead(rules, &fen::parse(fen).ok()?, value_of)? {
        Ahead::Over(value) => return Some(value),
        Ahead::Moves(moves) => moves,
    };
    let after = moves
        .iter()
        .map(|&(played, value)| match played.changes_material() {
            true => rules.value_in_new_material(played, value),
            false => value,
        });
    Some(by_best_move(after, rules))
}

pub(super) enum Ahead {
    Over(Value),
    /// At least one, each with the value after it.
    Moves(Vec<(Move, Value)>),
}

pub(super) fn look_ahead(
    rules: &dyn Rules,
    position: &Position,
    value_of: ValueOf,
) -> Option<Ahead> {
    if !rules.is_valid(position) {
        return Some(Ahead::Over(Value::Invalid));
    } else if rules.is_dead(position) {
        return Some(Ahead::Over(Value::Draw));
    }
    let moves = legal_moves(rules, position);
    if moves.is_empty() {
        return Some(Ahead::Over(rules.value_without_moves(position)));
    }
    let valued = |(played, after): (Move, Position)| match rules.is_valid(&after) {
        true => Some((played, value_of(&fen::write(&after))?)),
        false => Some((played, Value::Invalid)),
    };
    moves
        .into_iter()
        .map(valued)
        .collect::<Option<_>>()
        .map(Ahead::Moves)
}

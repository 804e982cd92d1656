//! Castling as in Chess960, of which ordinary castling is a case.

use super::Rules;
use super::rights::rook_of;
use crate::chess::{Man, Move, Position, Square};

/// Castles with a rook that has the right, if that is legal now. The move is as UCI writes it.
pub(super) fn castle(
    rules: &dyn Rules,
    position: &Position,
    rook: Square,
) -> Option<(Move, Position)> {
    let color = position.to_move;
    let king = position.king(color);
    let on = |file| Square { file, ..king };
    let (king_to, rook_to) = match rook.file > king.file {
        true => (on(6), on(5)),
        false => (on(2), on(3)),
    };
    // Every square from one to the other, both included.
    let span = |a: Square, b: Square| (a.file.min(b.file)..=a.file.max(b.file)).map(on);

    let is_blocked = (span(king, king_to).chain(span(rook, rook_to)))
        .any(|at| at != king && at != rook && rules.stops_castling(position, at));
    let is_safe = rules.may_castle_from(position)
        && span(king, king_to)
            .all(|at| at == king || at == king_to || rules.may_castle_through(position, at));
    if is_blocked || !is_safe || position.at(rook) != Some(rook_of(color)) {
        return None;
    }

    let men = position.men().iter().map(|&(man, at)| match at {
        _ if at == king => (man, king_to),
        _ if at == rook => (man, rook_to),
        _ => (man, at),
    });
    let after = Position::new(position.board, color.opponent(), men)?;
    let is_ordinary = king.file == 4 && matches!(rook.file, 0 | 7);
    let played = Move {
        man: Man::king(color),
        from: king,
        to: if is_ordinary { king_to } else { rook },
        captures: None,
        promotion: None,
        passes: None,
    };
    rules.may_castle_into(&after).then_some((played, after))
}

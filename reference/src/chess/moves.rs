//! How the men move and attack, before check is considered.

use super::{Color, Kind, Man, Move, Position, Rules, Square};

/// Steps as (files, ranks).
type Steps = &'static [(i8, i8)];

const STRAIGHT: Steps = &[(1, 0), (-1, 0), (0, 1), (0, -1)];
const DIAGONAL: Steps = &[(1, 1), (1, -1), (-1, 1), (-1, -1)];
#[rustfmt::skip]
const EVERY_WAY: Steps = &[(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
#[rustfmt::skip]
const LEAPS: Steps = &[(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

/// Calls `visit` with each move of the side to move, whether or not it leaves its king in check.
pub(super) fn for_each_candidate(
    rules: &(impl Rules + ?Sized),
    position: &Position,
    visit: &mut impl FnMut(Move),
) {
    for &(man, from) in position.men() {
        if man.color != position.to_move {
            continue;
        }
        let mover = Mover {
            rules,
            position,
            man,
            from,
        };
        match man.kind {
            Kind::King => mover.leap(EVERY_WAY, visit),
            Kind::Queen => mover.slide(EVERY_WAY, visit),
            Kind::Rook => mover.slide(STRAIGHT, visit),
            Kind::Bishop => mover.slide(DIAGONAL, visit),
            Kind::Knight => mover.leap(LEAPS, visit),
            Kind::Pawn => {
                mover.push_pawn(visit);
                mover.capture_with_pawn(visit);
            }
        }
    }
}

/// Whether the man on `from` could capture on `target`.
#[inline]
pub(super) fn attacks(
    rules: &(impl Rules + ?Sized),
    position: &Position,
    man: Man,
    from: Square,
    target: Square,
) -> bool {
    let (files, ranks) = (target.file - from.file, target.rank - from.rank);
    let distance = files.abs().max(ranks.abs());
    let straight = (files == 0) != (ranks == 0);
    let diagonal = files != 0 && files.abs() == ranks.abs();
    let path_is_clear = || {
        (1..distance).all(|steps| {
            let file = from.file + steps * files.signum();
            let rank = from.rank + steps * ranks.signum();
            !rules.stops_slider(position, Square { rank, file })
        })
    };
    match man.kind {
        Kind::King => distance == 1,
        Kind::Queen => (straight || diagonal) && path_is_clear(),
        Kind::Rook => straight && path_is_clear(),
        Kind::Bishop => diagonal && path_is_clear(),
        Kind::Knight => (files * ranks).abs() == 2,
        Kind::Pawn => files.abs() == 1 && ranks == man.color.forward(),
    }
}

/// One man about to move.
struct Mover<'a, R: ?Sized> {
    rules: &'a R,
    position: &'a Position,
    man: Man,
    from: Square,
}

impl<R: Rules + ?Sized> Mover<'_, R> {
    fn leap(&self, steps: Steps, visit: &mut impl FnMut(Move)) {
        for &step in steps {
            if let Some(leap) = self.step(self.from, step).and_then(|to| self.onto(to)) {
                visit(leap);
            }
        }
    }

    fn slide(&self, steps: Steps, visit: &mut impl FnMut(Move)) {
        for &step in steps {
            let mut reached = self.from;
            while let Some(to) = self.step(reached, step) {
                if let Some(slide) = self.onto(to) {
                    visit(slide);
                }
                if self.rules.stops_slider(self.position, to) {
                    break;
                }
                reached = to;
            }
        }
    }

    fn push_pawn(&self, visit: &mut impl FnMut(Move)) {
        let forward = (0, self.man.color.forward());
        let Some(ahead) = self.step(self.from, forward) else {
            return;
        };
        if self.position.at(ahead).is_none() {
            self.promote_if_due(self.quiet(ahead), visit);
        }
        let home_rank = if self.man.color == Color::White { 1 } else { 6 };
        if self.position.board.height == 8
            && self.from.rank == home_rank
            && !self.rules.stops_double_step(self.position, ahead)
            && let Some(to) = self.step(ahead, forward)
            && self.position.at(to).is_none()
        {
            visit(Move {
                passes: Some(ahead),
                ..self.quiet(to)
            });
        }
    }

    fn capture_with_pawn(&self, visit: &mut impl FnMut(Move)) {
        let forward = self.man.color.forward();
        for side in [-1, 1] {
            let target = self.step(self.from, (side, forward));
            let Some(diagonal) = target.and_then(|to| self.onto(to)) else {
                continue;
            };
            if diagonal.captures.is_some() {
                self.promote_if_due(diagonal, visit);
            } else if self.rules.may_take_en_passant(self.position, diagonal.to) {
                visit(Move {
                    captures: self.step(diagonal.to, (0, -forward)),
                    ..diagonal
                });
            }
        }
    }

    fn promote_if_due(&self, pawn_move: Move, visit: &mut impl FnMut(Move)) {
        if !self.position.board.is_end_rank(pawn_move.to) {
            return visit(pawn_move);
        }
        for &kind in self.rules.promotions() {
            visit(Move {
                promotion: Some(kind),
                ..pawn_move
            });
        }
    }

    /// The move to a square that is empty or holds an enemy. Kings are never captured.
    fn onto(&self, to: Square) -> Option<Move> {
        match self.position.at(to) {
            None => Some(self.quiet(to)),
            Some(other) if other.color == self.man.color || other.kind == Kind::King => None,
            Some(_) => Some(Move {
                captures: Some(to),
                ..self.quiet(to)
            }),
        }
    }

    fn quiet(&self, to: Square) -> Move {
        Move {
            man: self.man,
            from: self.from,
            to,
            captures: None,
            promotion: None,
            passes: None,
        }
    }

    fn step(&self, from: Square, (files, ranks): (i8, i8)) -> Option<Square> {
        self.rules.step(self.position.board, from, files, ranks)
    }
}

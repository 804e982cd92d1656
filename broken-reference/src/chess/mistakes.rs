//! The overrides. `catalogue` names and describes them.

use fourmen_reference::chess::{Board, Kind, Man, Move, Position, Rules, Square, Standard, Value};

pub struct StalemateAsMate;

impl Rules for StalemateAsMate {
    fn value_without_moves(&self, _: &Position) -> Value {
        Value::Loss(0)
    }
}

pub struct KingsMayTouch;

impl Rules for KingsMayTouch {
    fn attacks(&self, position: &Position, man: Man, from: Square, target: Square) -> bool {
        let king_on_king = man.kind == Kind::King && target == position.king(man.color.opponent());
        !king_on_king && Standard.attacks(position, man, from, target)
    }
}

pub struct SlidersJump;

impl Rules for SlidersJump {
    fn stops_slider(&self, _: &Position, _: Square) -> bool {
        false
    }
}

pub struct KingHidesBehindItself;

impl Rules for KingHidesBehindItself {
    fn is_legal(&self, before: &Position, candidate: Move, after: &Position) -> bool {
        match candidate.man.kind {
            Kind::King => !self.is_attacked(before, candidate.to, after.to_move()),
            _ => Standard.is_legal(before, candidate, after),
        }
    }
}

pub struct DefendedManCanBeTaken;

impl Rules for DefendedManCanBeTaken {
    fn is_legal(&self, before: &Position, candidate: Move, after: &Position) -> bool {
        let king_captures = candidate.man.kind == Kind::King && candidate.captures.is_some();
        king_captures || Standard.is_legal(before, candidate, after)
    }
}

pub struct NoCaptures;

impl Rules for NoCaptures {
    fn is_legal(&self, before: &Position, candidate: Move, after: &Position) -> bool {
        candidate.captures.is_none() && Standard.is_legal(before, candidate, after)
    }
}

pub struct EveryCaptureDraws;

impl Rules for EveryCaptureDraws {
    fn value_in_new_material(&self, played: Move, value: Value) -> Value {
        match played.captures {
            Some(_) => Value::Draw,
            None => value,
        }
    }
}

pub struct DistanceRestartsAtCapture;

impl Rules for DistanceRestartsAtCapture {
    fn value_in_new_material(&self, played: Move, value: Value) -> Value {
        match (played.captures, value) {
            (Some(_), Value::Win(_)) => Value::Win(1),
            (Some(_), Value::Loss(_)) => Value::Loss(0),
            _ => value,
        }
    }
}

pub struct MovesWrapRoundTheEdge;

impl Rules for MovesWrapRoundTheEdge {
    /// Adds an offset to the square's number and only checks that the sum is a square.
    fn step(&self, board: Board, from: Square, files: i8, ranks: i8) -> Option<Square> {
        let number = (from.rank + ranks) * board.width + from.file + files;
        board.square(number % board.width, number / board.width)
    }
}

pub struct FastestLoss;

impl Rules for FastestLoss {
    fn preferred_loss(&self, one: u16, other: u16) -> u16 {
        one.min(other)
    }
}

pub struct NoDeadPositions;

impl Rules for NoDeadPositions {
    fn is_dead(&self, _: &Position) -> bool {
        false
    }
}

pub struct TwoKnightsAreDead;

impl Rules for TwoKnightsAreDead {
    fn is_dead(&self, position: &Position) -> bool {
        lone_pair(position, Kind::Knight).is_some() || Standard.is_dead(position)
    }
}

pub struct LikeBishopsAreDead;

impl Rules for LikeBishopsAreDead {
    fn is_dead(&self, position: &Position) -> bool {
        let shade = |square: Square| (square.file + square.rank) % 2;
        lone_pair(position, Kind::Bishop).is_some_and(|(one, other)| shade(one) == shade(other))
            || Standard.is_dead(position)
    }
}

/// The squares of one side's two men of a kind, if only the kings stand with them.
fn lone_pair(position: &Position, kind: Kind) -> Option<(Square, Square)> {
    match *position.men() {
        [_, (man, one), (twin, other), _] if man == twin && man.kind == kind => Some((one, other)),
        _ => None,
    }
}

pub struct NoEnPassant;

impl Rules for NoEnPassant {
    fn may_take_en_passant(&self, _: &Position, _: Square) -> bool {
        false
    }
}

pub struct DoubleStepForgetsEnPassant;

impl Rules for DoubleStepForgetsEnPassant {
    fn en_passant_right(&self, _: Move, _: &Position) -> Option<Square> {
        None
    }
}

pub struct QueenPromotionOnly;

impl Rules for QueenPromotionOnly {
    fn promotions(&self) -> &'static [Kind] {
        &[Kind::Queen]
    }
}

pub struct DoubleStepJumps;

impl Rules for DoubleStepJumps {
    fn stops_double_step(&self, _: &Position, _: Square) -> bool {
        false
    }
}

pub struct PinsIgnored;

impl Rules for PinsIgnored {
    /// Looks at the king only when it moves or is already in check.
    fn is_legal(&self, before: &Position, candidate: Move, after: &Position) -> bool {
        Standard.is_legal(before, candidate, after)
            || candidate.man.kind != Kind::King && !self.in_check(before, before.to_move())
    }
}

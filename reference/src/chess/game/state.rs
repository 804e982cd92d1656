//! A position with its rights, and the moves from it.

use super::Rules;
use super::castling::castle;
use super::rights::Rights;
use crate::chess::rules::legal_moves;
use crate::chess::{self, Error, Kind, Move, Position, Rules as _, fen};

/// All that must be the same for a position to occur again.
#[derive(Clone, Copy)]
pub(in crate::chess) struct State {
    /// It has an en passant square only if the capture is legal.
    pub position: Position,
    pub(super) rights: Rights,
}

/// Equal only for equal states.
pub(super) type Key = u128;

/// A legal move and where it leads.
pub(in crate::chess) struct Step {
    pub played: Move,
    pub after: State,
    pub zeroing: bool,
    /// Whether no earlier position can come back: a man is taken, a pawn moves or a right is lost.
    pub irreversible: bool,
}

impl State {
    /// Reads the FEN of a valid position.
    pub fn parse(text: &str, most_men: usize) -> Result<State, Error> {
        // The tables' parser knows no file letters, so it does not get to see the rights.
        let mut fields: Vec<&str> = text.split_whitespace().collect();
        let castling = (fields.get_mut(2)).map_or("-", |field| std::mem::replace(field, "-"));
        let position = fen::parse_valid_up_to(most_men, &fields.join(" "), &chess::Standard)?;
        let rights = Rights::parse(castling, &position).ok_or_else(|| {
            Error(format!(
                "bad FEN {text:?}: {castling:?} is not a castling field"
            ))
        })?;
        Ok(State::new(position, rights))
    }

    pub(super) fn new(mut position: Position, rights: Rights) -> State {
        let is_en_passant = |&(played, _): &(Move, Position)| {
            played.captures.is_some_and(|victim| victim != played.to)
        };
        position.en_passant = position.en_passant.filter(|_| {
            let moves = legal_moves(&chess::Standard, &position);
            moves.iter().any(is_en_passant)
        });
        State { position, rights }
    }

    /// The legal moves, in a dead position too.
    pub fn steps(&self, rules: &dyn Rules) -> Vec<Step> {
        let mut steps = Vec::new();
        chess::Standard.for_each_move(&self.position, &mut |played, after| {
            let rights = self.rights.after(rules, played);
            let loses_a_right = rights.count() < self.rights.count();
            let zeroing = played.captures.is_some() || played.man.kind == Kind::Pawn;
            steps.push(Step {
                played,
                after: State::new(*after, rights),
                zeroing: zeroing || loses_a_right && rules.losing_a_right_is_zeroing(),
                irreversible: zeroing || loses_a_right,
            });
        });
        let mover = self.position.to_move;
        for rook in self.rights.rooks(mover) {
            steps.extend(
                castle(rules, &self.position, rook).map(|(played, after)| Step {
                    played,
                    after: State::new(after, self.rights.without(mover)),
                    zeroing: rules.castling_is_zeroing(),
                    irreversible: true,
                }),
            );
        }
        steps
    }

    /// Dead by the tables' rule, or with nothing but bishops on one colour beside the kings.
    pub fn has_insufficient_material(&self) -> bool {
        let all_bishops_on = |colour| {
            self.position.men().iter().all(|(man, at)| match man.kind {
                Kind::King => true,
                Kind::Bishop => (at.file + at.rank) % 2 == colour,
                _ => false,
            })
        };
        chess::Standard.is_dead(&self.position) || all_bishops_on(0) || all_bishops_on(1)
    }

    /// Ten men take 127 bits.
    pub(super) fn key(&self) -> Key {
        self.position.key() << 16 | Key::from(u16::from_le_bytes(self.rights.0))
    }
}

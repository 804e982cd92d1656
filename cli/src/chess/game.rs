//! A game in progress, under all the rules of play.
//!
//! The engine knows no castling and stops at a dead position, so cozy-chess follows the game
//! where it can. It takes neither small boards nor unreachable checks, which the engine does.

use anyhow::{Result, bail};
use cozy_chess as cozy;
use fourmen_engine::chess::{Board, Color, Move, Position, Role, Square};

use super::input::{Counters, Entry, WrittenMove, quote};

pub const INITIAL_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

pub struct Game {
    state: State,
    pub counters: Counters,
}

enum State {
    Standard(cozy::Board),
    Engine(Position),
}

impl Game {
    pub fn new(entry: &Entry) -> Self {
        let state = match standard_board(entry) {
            Some(board) => State::Standard(board),
            None => State::Engine(entry.position),
        };
        let counters = entry.counters;
        Self { state, counters }
    }

    pub fn men(&self) -> usize {
        match &self.state {
            State::Standard(board) => board.occupied().len() as usize,
            State::Engine(position) => position.pieces().count(),
        }
    }

    pub fn turn(&self) -> Color {
        match &self.state {
            State::Standard(board) if board.side_to_move() == cozy::Color::White => Color::White,
            State::Standard(_) => Color::Black,
            State::Engine(position) => position.turn(),
        }
    }

    pub fn has_castling_rights(&self) -> bool {
        let State::Standard(board) = &self.state else {
            return false;
        };
        let has_rights = |color| *board.castle_rights(color) != cozy::CastleRights::EMPTY;
        cozy::Color::ALL.into_iter().any(has_rights)
    }

    /// The position as the tables know it, without castling rights.
    pub fn entry(&self) -> Result<Entry> {
        let position = match &self.state {
            State::Standard(board) => board.to_string().parse::<Entry>()?.position,
            State::Engine(position) => *position,
        };
        Ok(Entry::new(position, self.counters))
    }

    /// Every legal move in UCI notation, castling and moves in dead positions included.
    pub fn uci_moves(&self) -> Vec<String> {
        match &self.state {
            State::Standard(board) => standard_moves(board)
                .into_iter()
                .map(|mv| cozy::util::display_uci_move(board, mv).to_string())
                .collect(),
            State::Engine(position) => position.legal_moves().iter().map(Move::to_string).collect(),
        }
    }

    pub fn play(&mut self, text: &str) -> Result<()> {
        let (men, turn) = (self.men(), self.turn());
        let is_pawn_move = match &mut self.state {
            State::Standard(board) => {
                let mv = find_standard_move(board, text)?;
                let role = board.piece_on(mv.from);
                board.play(mv);
                role == Some(cozy::Piece::Pawn)
            }
            State::Engine(position) => {
                let mv = find_move(position, text)?;
                let role = role_on(position, mv.from());
                *position = position.play(mv);
                role == Some(Role::Pawn)
            }
        };
        let resets_clock = is_pawn_move || self.men() < men;
        self.counters.clock = if resets_clock {
            0
        } else {
            self.counters.clock + 1
        };
        self.counters.move_number += u32::from(turn == Color::Black);
        Ok(())
    }
}

/// The one legal move that `text` describes.
pub fn find_move(position: &Position, text: &str) -> Result<Move> {
    let written: WrittenMove = text.parse()?;
    let fits = |mv: &Move| {
        role_on(position, mv.from())
            .is_some_and(|role| written.describes(role, mv.from(), mv.to(), mv.promotion()))
    };
    the_only(position.legal_moves().into_iter().filter(fits), text)
}

fn find_standard_move(board: &cozy::Board, text: &str) -> Result<cozy::Move> {
    let written: WrittenMove = text.parse()?;
    let fits = |mv: &cozy::Move| describes_standard(written, board, *mv) == Some(true);
    the_only(standard_moves(board).into_iter().filter(fits), text)
}

fn describes_standard(written: WrittenMove, board: &cozy::Board, mv: cozy::Move) -> Option<bool> {
    let (from, to) = (square(mv.from)?, square(mv.to)?);
    // cozy-chess writes castling as the king taking its own rook.
    if board.color_on(mv.to) != Some(board.side_to_move()) {
        let moved = role(board.piece_on(mv.from)?);
        return Some(written.describes(moved, from, to, mv.promotion.map(role)));
    }
    let (castling, king_file) = if to.file() > from.file() {
        (WrittenMove::CastleShort, 6)
    } else {
        (WrittenMove::CastleLong, 2)
    };
    let king_to = Square::new(king_file, from.rank())?;
    let is_long_step = king_file.abs_diff(from.file()) > 1;
    Some(
        written == castling || (is_long_step && written.describes(Role::King, from, king_to, None)),
    )
}

fn the_only<M>(mut candidates: impl Iterator<Item = M>, text: &str) -> Result<M> {
    match (candidates.next(), candidates.next()) {
        (Some(mv), None) => Ok(mv),
        (None, _) => bail!("{} is not a legal move", quote(text)),
        (Some(_), Some(_)) => bail!("{} could be more than one move", quote(text)),
    }
}

fn standard_board(entry: &Entry) -> Option<cozy::Board> {
    // cozy-chess would fill a board of fewer ranks up to eight.
    if entry.position.board() != Board::STANDARD {
        return None;
    }
    let fen = entry.position.to_string();
    let [placement, turn, _, en_passant, ..] = fen.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let with = |rights: &str| {
        let rights = if rights.is_empty() { "-" } else { rights };
        cozy::Board::from_fen(
            &format!("{placement} {turn} {rights} {en_passant} 0 1"),
            true,
        )
        .ok()
    };
    // FENs often claim rights that no rook is there to use; those are dropped.
    let usable = |right: char| rook_files(right).find(|file| with(&file.to_string()).is_some());
    let rights: String = entry.castling.chars().filter_map(usable).collect();
    with(&rights).or_else(|| with(""))
}

/// The files on which the rook of a castling right may stand, outermost first as in Chess960.
fn rook_files(right: char) -> impl Iterator<Item = char> {
    let (files, own_file) = match right {
        'K' => ("HGFEDC", None),
        'Q' => ("ABCDEF", None),
        'k' => ("hgfedc", None),
        'q' => ("abcdef", None),
        file => ("", Some(file)),
    };
    files.chars().chain(own_file)
}

fn standard_moves(board: &cozy::Board) -> Vec<cozy::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|of_one_man| {
        moves.extend(of_one_man);
        false
    });
    moves
}

fn role_on(position: &Position, square: Square) -> Option<Role> {
    position.piece_at(square).map(|piece| piece.role)
}

fn square(square: cozy::Square) -> Option<Square> {
    Square::new(square.file() as u8, square.rank() as u8)
}

fn role(piece: cozy::Piece) -> Role {
    match piece {
        cozy::Piece::King => Role::King,
        cozy::Piece::Queen => Role::Queen,
        cozy::Piece::Rook => Role::Rook,
        cozy::Piece::Bishop => Role::Bishop,
        cozy::Piece::Knight => Role::Knight,
        cozy::Piece::Pawn => Role::Pawn,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(fen: &str, moves: &str) -> Result<String> {
        let mut game = Game::new(&fen.parse()?);
        moves.split(' ').try_for_each(|text| game.play(text))?;
        Ok(game.entry()?.fen())
    }

    #[test]
    fn castling_is_followed_in_every_notation() {
        for moves in ["O-O O-O-O", "0-0 0-0-0", "e1g1 e8c8", "Kg1 Ke8-c8"] {
            let fen = after("r3k3/8/8/8/8/8/8/4K2R w KQkq - 3 9", moves).unwrap();
            assert_eq!(fen, "2kr4/8/8/8/8/8/8/5RK1 w - - 5 10", "{moves}");
        }
    }

    #[test]
    fn chess960_castling_is_followed() {
        let fen = after("7k/8/8/8/8/8/8/1RK5 w Q - 0 1", "O-O-O").unwrap();
        assert_eq!(fen, "7k/8/8/8/8/8/8/2KR4 b - - 1 1");
    }

    #[test]
    fn play_goes_on_in_a_dead_position_and_on_a_small_board() {
        let dead = after("7k/8/8/8/8/8/8/KB6 w", "Bh7 Kxh7").unwrap();
        assert_eq!(dead, "8/7k/8/8/8/8/8/K7 w - - 0 2");
        assert_eq!(after("3k/4/P3/K3 w", "a3").unwrap(), "3k/P3/4/K3 b - - 0 1");
    }

    #[test]
    fn illegal_and_ambiguous_moves_are_named() {
        let error = |moves| {
            after("7k/8/8/8/8/8/4K3/R4R2 w", moves)
                .unwrap_err()
                .to_string()
        };
        assert_eq!(error("O-O"), "`O-O` is not a legal move");
        assert_eq!(error("Rc1"), "`Rc1` could be more than one move");
    }
}

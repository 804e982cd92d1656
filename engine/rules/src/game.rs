//! A game in progress, under all the rules of play.

use super::counters::Counters;
use super::moves::Move;
use super::position::Position;
use crate::{Color, Error, MoveError};

/// The longest rule has drawn a game by the time it has this many positions to remember.
const MOST_REMEMBERED: usize = 250;

/// A position with its counters and the positions that came before it: all that its result depends
/// on. The default is the start of a game of chess.
///
/// ```
/// # use fourmen_engine::chess::Game;
/// let mut game = Game::default();
/// for text in ["e4", "e7e5", "Nf3", "Nc6", "Bb5", "Nf6", "O-O"] {
///     game.play(text)?;
/// }
/// assert_eq!((game.counters().clock, game.counters().move_number), (5, 4));
/// # Ok::<(), fourmen_engine::chess::MoveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    position: Position,
    counters: Counters,
    /// The positions before this one that could still come back.
    earlier: Vec<Position>,
    repeated: Vec<Position>,
}

impl Game {
    /// A game that starts here.
    pub fn new(position: Position, counters: Counters) -> Game {
        Game {
            position,
            counters,
            earlier: Vec::new(),
            repeated: Vec::new(),
        }
    }

    /// The position on the board.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The fifty-move clock and the move number.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The FEN of the position, with the counters.
    pub fn fen(&self) -> String {
        self.position.fen(self.counters)
    }

    /// The FEN, unless a position has come twice and could come again. Then it is an earlier FEN, with the
    /// `moves` since, so that the game's result can be read from it.
    pub fn fen_with_history(&self) -> String {
        let Some(first) = self.earlier.first().filter(|_| !self.repeated.is_empty()) else {
            return self.fen();
        };
        let by_black = self.earlier.iter().filter(|it| it.turn() == Color::Black);
        let counters = Counters::new(
            self.counters
                .clock
                .saturating_sub(self.earlier.len() as u32),
            (self.counters.move_number).saturating_sub(by_black.count() as u32),
        );
        let mut text = first.fen(counters) + " moves";
        let afters = self.earlier[1..].iter().chain([&self.position]);
        for (before, after) in self.earlier.iter().zip(afters) {
            let mut moves = before.legal_moves().into_iter();
            let mv = moves.find(|&mv| before.play(mv) == *after);
            text += &format!(" {}", mv.expect("it was played"));
        }
        text
    }

    /// `12.` before a move of White's, `12...` before one of Black's.
    pub fn label(&self) -> String {
        let dots = [".", "..."][self.position.turn() as usize];
        format!("{}{dots}", self.counters.move_number)
    }

    /// How often the position has been on the board, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.earlier_occurrences(&self.position)
    }

    /// Plays a move written as [`Position::parse_move`] takes it, and gives it back.
    pub fn play(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.position.parse_move(text)?;
        self.advance(mv, self.position.play(mv));
        Ok(mv)
    }

    /// Plays one of the position's [legal moves](Position::legal_moves).
    pub fn play_move(&mut self, mv: Move) -> Result<(), Error> {
        self.advance(mv, self.position.try_play(mv)?);
        Ok(())
    }

    /// The game after a null move, as annotators play to show a threat. A side in check has none.
    pub fn passed(&self) -> Option<Game> {
        let counters = self.counters.after(self.position.turn(), false);
        Some(Game::new(self.position.passed()?, counters))
    }

    /// How often a position has been on the board before now, as far as it could still come back.
    #[doc(hidden)]
    pub fn earlier_occurrences(&self, position: &Position) -> usize {
        self.earlier.iter().filter(|it| *it == position).count()
    }

    /// The positions that have come twice or more, and would so be drawn if they came again.
    #[doc(hidden)]
    pub fn repeated_positions(&self) -> &[Position] {
        &self.repeated
    }

    fn advance(&mut self, mv: Move, after: Position) {
        let before = std::mem::replace(&mut self.position, after);
        let is_zeroing = before.is_zeroing(mv);
        self.counters = self.counters.after(before.turn(), is_zeroing);
        self.earlier.push(before);
        if is_zeroing || before.castling != after.castling || self.earlier.len() > MOST_REMEMBERED {
            self.earlier.clear();
            self.repeated.clear();
        } else if self.occurrences() == 2 {
            self.repeated.push(after);
        }
    }
}

impl From<Position> for Game {
    fn from(position: Position) -> Game {
        Game::new(position, Counters::default())
    }
}

impl Default for Game {
    fn default() -> Game {
        let start = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq".parse::<Position>();
        start.expect("the start is legal").into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(fen: &str) -> Game {
        let fields = Vec::from_iter(fen.split(' ').chain(["0"; 4]));
        let counters = Counters::new(fields[4].parse().unwrap(), fields[5].parse().unwrap());
        Game::new(fen.parse().unwrap(), counters)
    }

    fn after(fen: &str, moves: &str) -> Result<String, MoveError> {
        let mut game = game(fen);
        moves
            .split(' ')
            .try_for_each(|text| game.play(text).map(drop))?;
        Ok(game.position.fen(game.counters))
    }

    fn perft(position: &Position, depth: u32) -> usize {
        let (moves, mut checks) = (position.legal_moves().into_iter(), Vec::new());
        position.for_each_check(|mv, _| checks.push(mv));
        assert!((moves.clone().filter(|&mv| position.play(mv).is_check())).eq(checks));
        match depth {
            1 => moves.len(),
            _ => moves.map(|mv| perft(&position.play(mv), depth - 1)).sum(),
        }
    }

    /// The counts are from the Chess Programming Wiki's perft results, for chess and Chess960.
    #[test]
    fn the_moves_of_whole_games_come_to_the_published_counts() {
        for (fen, depth, count) in [
            (
                "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq",
                3,
                97_862,
            ),
            (
                "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq",
                4,
                422_333,
            ),
            (
                "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ",
                3,
                62_379,
            ),
            (
                "bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf",
                4,
                326_672,
            ),
            (
                "2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe",
                3,
                18_002,
            ),
        ] {
            assert_eq!(perft(game(fen).position(), depth), count, "{fen}");
        }
    }

    #[test]
    fn the_history_is_written_only_while_a_third_time_could_come() {
        let mut game = game("k3/4/1P2/2RK b - - 4 9");
        let mut after = |moves: &str| {
            assert!(moves.split(' ').all(|it| game.play(it).is_ok()));
            game.fen_with_history()
        };
        assert_eq!(after("Kb4 Rc2 Ka4"), "k3/4/1PR1/3K w - - 7 11");
        assert_eq!(
            after("Rc1 Kb4"),
            "k3/4/1P2/2RK b - - 4 9 moves a4b4 c1c2 b4a4 c2c1 a4b4"
        );
        assert_eq!(after("b3"), "1k2/1P2/4/2RK b - - 0 12");
    }

    #[test]
    fn castling_is_followed_in_every_notation() {
        for moves in [
            "O-O O-O-O",
            "0-0 0-0-0",
            "e1g1 e8c8",
            "e1h1 e8a8",
            "Kg1 Ke8-c8",
        ] {
            let fen = after("r3k3/8/8/8/8/8/8/4K2R w KQkq - 3 9", moves).unwrap();
            assert_eq!(fen, "2kr4/8/8/8/8/8/8/5RK1 w - - 5 10", "{moves}");
        }
    }

    #[test]
    fn a_fen_keeps_the_rights_that_have_their_men_at_home() {
        for (given, kept) in [
            ("r3k2r/8/8/8/8/8/8/R3K2R w HAha", "KQkq"),
            ("4k3/8/8/8/8/8/8/RR2K3 w BK", "B"),
            ("r7/4k3/8/8/8/8/8/KR6 w KQkq", "-"),
            ("r1k2/5/5/R1K2 w Qq", "-"),
        ] {
            assert_eq!(game(given).fen().split(' ').nth(2), Some(kept), "{given}");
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
    fn castlings_and_the_moves_of_a_dead_position_have_their_notation() {
        let san = |fen, text| {
            let position = game(fen).position;
            position.san(position.parse_move(text).unwrap())
        };
        assert_eq!(san("8/8/8/8/8/8/6Q1/1k2K2R w K", "e1g1"), "O-O#");
        assert_eq!(san("7k/8/8/8/8/8/8/R3K3 w Q", "0-0-0"), "O-O-O");
        assert_eq!(san("7k/8/8/8/8/8/8/KB6 w", "b1h7"), "Bh7");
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

    #[test]
    fn a_repetition_is_remembered_for_as_long_as_the_longest_rule_lasts() {
        let mut game = game("7k/8/8/8/8/8/8/KR6 w");
        let mut moves = ["Rb2", "Kg8", "Rb1", "Kh8"].into_iter().cycle();
        (moves.by_ref().take(250)).for_each(|text| assert!(game.play(text).is_ok()));
        assert_eq!(game.repeated_positions().len(), 4);
        game.play(moves.next().unwrap()).unwrap();
        assert!(game.repeated_positions().is_empty());
    }
}

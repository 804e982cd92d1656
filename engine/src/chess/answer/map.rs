//! The result for each square of one man, which is how key squares are taught.

use fourmen_rules::{Error, Game, Piece, Position, Square, quote};
use serde::{Serialize, Serializer};

use super::inquiry::FiftyMoves;
use super::outlook::Outlook;
use crate::chess::tablebase::Tablebase;

/// The result of [`Tablebase::map`]. It serialises as an object with a value for each square's name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SquareMap {
    /// The man.
    pub man: Piece,
    /// Where it stands.
    pub from: Square,
    /// Each square on which it could legally stand, and the outlook then for the side to move.
    pub squares: Vec<(Square, Outlook)>,
}

impl Serialize for SquareMap {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.squares.iter().map(|(at, it)| (at.to_string(), it)))
    }
}

impl Tablebase {
    /// The outlook of a game with one `man` put on each square in turn. It is named by its square, by its FEN
    /// letter, or by both. The side to move and the clock stay, and the history is left out. Any proofs share one
    /// [allowance](Tablebase::allowance), and those that are not found leave their squares unknown.
    ///
    /// ```
    /// # use fourmen_engine::chess::{FiftyMoves, Tablebase, Wdl, input::Entry};
    /// let game = "8/8/8/8/P7/8/8/K6k w".parse::<Entry>()?.game();
    /// let map = Tablebase::default().map(&game, "k", FiftyMoves::default())?;
    /// let holds = |name: &str| map.squares.iter().any(|it| it.0.to_string() == name && it.1.at_most == Wdl::Draw);
    /// assert!(holds("e4") && !holds("f4"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map(&self, game: &Game, man: &str, fifty: FiftyMoves) -> Result<SquareMap, Error> {
        let (position, allowance) = (game.position(), self.allowance());
        let (from, man) = find(position, man)?;
        let moved = |to| {
            Some((
                to,
                Game::new(position.relocated(from, to)?, game.counters()),
            ))
        };
        let games = Vec::from_iter(position.board().squares().filter_map(moved));
        let mut squares = Vec::new();
        for (to, game) in &games {
            // A hard square must leave time for the rest, and gets what they leave.
            squares.push((
                *to,
                self.outlook_within(game, fifty, || allowance.sparing(2))?,
            ));
        }
        for ((_, game), (_, outlook)) in games.iter().zip(&mut squares) {
            if outlook.category().is_none() {
                *outlook = self.outlook_within(game, fifty, || allowance.clone())?;
            }
        }
        Ok(SquareMap { man, from, squares })
    }
}

fn find(position: &Position, name: &str) -> Result<(Square, Piece), Error> {
    let names = |(at, man): (Square, Piece)| {
        [
            at.to_string(),
            man.char().into(),
            format!("{}{at}", man.char()),
        ]
    };
    let is_named = |it: &(Square, Piece)| names(*it).contains(&name.trim().to_owned());
    let named = Vec::from_iter(position.pieces().filter(is_named));
    let (fault, men) = match named[..] {
        [only] => return Ok(only),
        [] => ("names no man", position.pieces().collect()),
        _ => ("names more than one man", named),
    };
    let choices = Vec::from_iter(men.into_iter().map(|it| names(it)[2].clone()));
    let (name, choices) = (quote(name), choices.join(", "));
    Err(Error::Input(format!(
        "{name} {fault}; give one of {choices}"
    )))
}

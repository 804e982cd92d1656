//! Where some men must stand.

use std::fmt;
use std::str::FromStr;

use super::board::{Board, Square, squares_of};
use super::material::Material;
use super::piece::Piece;
use super::position::Position;
use crate::{Error, quote};

/// More wishes for identical men would take too long to match.
const MOST: usize = 8;

/// Where some men must stand. Each place is a man's FEN letter, and then a square, a file, a rank or a range
/// of those. Two places with one letter are those of two men. The default has none.
///
/// ```
/// # use fourmen_engine::chess::Places;
/// let places: Places = "Pb7, Ka-c, k8, ra1-d4".parse()?;
/// assert!(places.admit(&"1K1k4/1P6/8/8/8/8/r7/2R5 w".parse()?));
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Places {
    wishes: Vec<(Piece, u64)>,
    words: Vec<String>,
}

impl Places {
    /// Whether no man has a place.
    pub fn is_empty(&self) -> bool {
        self.wishes.is_empty()
    }

    /// Whether a position has a man on each.
    pub fn admit(&self, position: &Position) -> bool {
        position.first_fit(&self.wishes).is_some()
    }

    /// The squares that are left for each of [`Material::pieces`]. It is an error if a place has no man, or
    /// is off the board.
    pub fn axes(&self, material: Material, board: Board) -> Result<Vec<Vec<Square>>, Error> {
        let mut sets = vec![None; material.men()];
        for (&(man, squares), word) in self.wishes.iter().zip(&self.words) {
            let mut men = material.pieces().zip(&mut sets);
            let Some((_, set)) = men.find(|(it, set)| *it == man && set.is_none()) else {
                let other = if material.count(man) > 0 {
                    " other"
                } else {
                    ""
                };
                let (side, name) = (man.color.to_string().to_lowercase(), man.role.name());
                return Err(Error::Input(format!(
                    "{material} has no{other} {side} {name} for the place {word}; White's letters are capitals"
                )));
            };
            if *set.insert(squares & board.mask()) == 0 {
                let fault = format!("the place {word} is outside the {board} board");
                return Err(Error::Input(fault));
            }
        }
        let axis = |set: Option<u64>| squares_of(set.unwrap_or(board.mask())).collect();
        Ok(sets.into_iter().map(axis).collect())
    }
}

impl Material {
    /// Each man with the set of the squares along its [axis](Places::axes), for [`Position::first_fit`].
    #[doc(hidden)]
    pub fn wishes(self, axes: &[Vec<Square>]) -> Vec<(Piece, u64)> {
        let set = |axis: &Vec<Square>| axis.iter().map(|it| it.bit()).sum();
        self.pieces().zip(axes.iter().map(set)).collect()
    }
}

impl FromStr for Places {
    type Err = Error;

    fn from_str(text: &str) -> Result<Places, Error> {
        let mut places = Places::default();
        for word in text.split([',', ' ']).filter(|it| !it.is_empty()) {
            let fault = || {
                Error::Input(format!(
                    "{} is no place: give a man's FEN letter and a square, a file, a rank or a range, as in Pe5, ka, R7 or Ka1-c3",
                    quote(word)
                ))
            };
            if places.wishes.len() == MOST {
                return Err(Error::Input(format!("give at most {MOST} places")));
            }
            places.wishes.push(wish(word).ok_or_else(fault)?);
            places.words.push(word.into());
        }
        Ok(places)
    }
}

impl fmt::Display for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.words.join(","))
    }
}

fn wish(word: &str) -> Option<(Piece, u64)> {
    let (letter, region) = word.split_at_checked(1)?;
    let (from, to) = region.split_once('-').unwrap_or((region, region));
    let ([from_file, from_rank], [to_file, to_rank]) = (corner(from)?, corner(to)?);
    let span = |from: Option<u8>, to: Option<u8>| match (from, to) {
        (Some(from), Some(to)) => Some(from.min(to)..=from.max(to)),
        (None, None) => Some(0..=7),
        _ => None,
    };
    let (files, ranks) = (span(from_file, to_file)?, span(from_rank, to_rank)?);
    let is_inside = |it: &Square| files.contains(&it.file()) && ranks.contains(&it.rank());
    let squares = Board::STANDARD.squares().filter(is_inside);
    let man = Piece::from_char(letter.chars().next()?)?;
    Some((man, squares.map(Square::bit).sum()))
}

/// Its file and its rank, as far as it names them.
fn corner(text: &str) -> Option<[Option<u8>; 2]> {
    match *text.as_bytes() {
        [file @ b'a'..=b'h'] => Some([Some(file - b'a'), None]),
        [rank @ b'1'..=b'8'] => Some([None, Some(rank - b'1')]),
        [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some([Some(file - b'a'), Some(rank - b'1')]),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(places: &str, material: &str, board: &str) -> Result<Vec<usize>, String> {
        let axes = |it: Places| it.axes(material.parse()?, board.parse()?);
        let axes = places.parse().and_then(axes).map_err(|it| it.to_string())?;
        Ok(axes.iter().map(Vec::len).collect())
    }

    #[test]
    fn a_place_is_a_square_a_line_or_a_box_and_identical_men_take_one_each() {
        let found = lengths("Kc3-a1 P7,Pa bb kg-h", "KPPvKB", "8x8");
        assert_eq!(found.unwrap(), [9, 8, 8, 8, 16]);
        let places: Places = "P2-7 Pa".parse().unwrap();
        assert!(places.admit(&"k7/8/8/8/7P/8/P7/K7 w".parse().unwrap()));
        assert!(!places.admit(&"k7/8/8/8/8/8/P7/K7 w".parse().unwrap()));
    }

    #[test]
    fn a_place_that_cannot_be_is_named() {
        for (places, cause) in [
            ("e5", "`e5` is no place"),
            ("Pa-4", "is no place"),
            ("é", "is no place"),
            ("pa", "no black pawn"),
            ("Pa,Pb", "no other white pawn"),
            ("Ke", "outside the 4x4 board"),
        ] {
            let error = lengths(places, "KPvK", "4x4").unwrap_err();
            assert!(error.contains(cause), "{error}");
        }
    }
}

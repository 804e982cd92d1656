//! Which men are on the board.

use std::fmt;

use super::position::MAX_MEN;
use super::{Color, Error, Kind, Man, Position};

/// The materials that also go by number.
const CLASSES: [&str; 14] = [
    "KQK", "KRK", "KBK", "KNK", "KQQK", "KQRK", "KRRK", "KBBK", "KBNK", "KNNK", "KQBK", "KQNK",
    "KRBK", "KRNK",
];

/// The men in table order, then `None`s. It prints as `KBNvK`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material([Option<Man>; MAX_MEN]);

impl Material {
    /// Reads `KBNK`, `KNBvK`, `kbn-k` or a class number.
    pub fn parse(text: &str) -> Result<Material, Error> {
        let refuse = |why: &str| Error(format!("bad material {text:?}: {why}"));
        let class = text
            .parse()
            .ok()
            .and_then(|class: usize| CLASSES.get(class));
        let letters = class.unwrap_or(&text).to_ascii_uppercase();
        let (white, black) = letters
            .strip_prefix('K')
            .and_then(|rest| rest.split_once('K'))
            .ok_or_else(|| refuse("each side starts with K, or give a class from 0 to 13"))?;
        let white = white.strip_suffix(['V', '-']).unwrap_or(white);

        let mut men = vec![Man::king(Color::White), Man::king(Color::Black)];
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            for letter in letters.chars() {
                let kind = Kind::from_letter(letter)
                    .ok_or_else(|| refuse(&format!("{letter:?} is not a man")))?;
                men.push(Man { color, kind });
            }
        }
        Material::new(men).map_err(|why| refuse(&why))
    }

    /// Takes the men in any order; the error says what is wrong with them.
    pub fn new(mut men: Vec<Man>) -> Result<Material, String> {
        check_men(&men, MAX_MEN)?;
        men.sort_by_key(|man| man.table_order());
        Ok(Material(std::array::from_fn(|slot| men.get(slot).copied())))
    }

    pub fn of(position: &Position) -> Material {
        let men = position.men();
        Material(std::array::from_fn(|slot| Some(men.get(slot)?.0)))
    }

    pub fn men(self) -> impl Iterator<Item = Man> {
        self.0.into_iter().flatten()
    }
}

/// Says what is wrong unless there is one king a side and at most `most_men` in all.
pub(super) fn check_men(men: &[Man], most_men: usize) -> Result<(), String> {
    let kings = |color| men.iter().filter(|&&man| man == Man::king(color)).count();
    if kings(Color::White) != 1 || kings(Color::Black) != 1 {
        return Err("each side needs exactly one king".into());
    }
    if men.len() > most_men {
        return Err(format!("the reference takes at most {most_men} men"));
    }
    Ok(())
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let others = |color| -> String {
            self.men()
                .filter(|man| man.color == color && man.kind != Kind::King)
                .map(|man| man.kind.letter())
                .collect()
        };
        write!(f, "K{}vK{}", others(Color::White), others(Color::Black))
    }
}

//! Which men are on the board.

use std::cmp::Reverse;
use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use super::board::Board;
use super::piece::{Color, Piece, Role};
use crate::Error;

/// The most men, kings included, that the engine solves.
pub const MAX_MEN: usize = 6;

/// Tables of up to this many men are solved in moments, and so need no storing.
#[doc(hidden)]
pub const QUICK_MEN: usize = 4;

/// No game of chess has more men; it also keeps every count within a byte.
pub(crate) const MAX_MEN_IN_PLAY: usize = 32;

const CLASSES: [&str; 14] = [
    "KQK", "KRK", "KBK", "KNK", "KQQK", "KQRK", "KRRK", "KBBK", "KBNK", "KNNK", "KQBK", "KQNK",
    "KRBK", "KRNK",
];

/// The men of an ending, such as `KQvKR`.
///
/// ```
/// # use fourmen_engine::chess::Material;
/// for spelling in ["KBNK", "KNBvK", "kbn-k", "8"] {
///     assert_eq!(spelling.parse::<Material>()?.to_string(), "KBNvK");
/// }
/// # Ok::<(), fourmen_engine::chess::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// By colour, then by role.
    counts: [[u8; 6]; 2],
}

impl Material {
    #[doc(hidden)]
    pub const KINGS: Material = Material {
        counts: [[1, 0, 0, 0, 0, 0]; 2],
    };

    /// The fourteen classes, a king and one or two pieces against a lone king, by class number.
    pub fn classes() -> impl Iterator<Item = Material> + Clone {
        CLASSES.into_iter().filter_map(|name| name.parse().ok())
    }

    /// Every ending of exactly `men` men, with White as the stronger side.
    /// There are none below two men or above [`MAX_MEN`].
    pub fn with_men(men: usize) -> impl Iterator<Item = Material> + Clone {
        let mut endings = Vec::new();
        if (2..=MAX_MEN).contains(&men) {
            endings.push(Material::KINGS);
            for _ in 2..men {
                endings = endings
                    .iter()
                    .flat_map(|ending| other_men().map(|man| ending.with(man).canonical()))
                    .collect();
                endings.sort_unstable_by(|a, b| b.cmp(a));
                endings.dedup();
            }
        }
        endings.into_iter()
    }

    /// The number of men, kings included.
    pub fn men(self) -> usize {
        self.counts
            .as_flattened()
            .iter()
            .map(|&count| usize::from(count))
            .sum()
    }

    /// The men in the order of a table: white king, White's others, Black's others, black king.
    #[inline]
    pub fn pieces(self) -> impl Iterator<Item = Piece> + Clone {
        let others = other_men().flat_map(move |man| repeat_n(man, self.count(man)));
        [Role::King.of(Color::White)]
            .into_iter()
            .chain(others)
            .chain([Role::King.of(Color::Black)])
    }

    /// The same men with the colours swapped.
    pub fn flipped(self) -> Material {
        Material {
            counts: [self.counts[1], self.counts[0]],
        }
    }

    /// This material or its [flipped](Material::flipped) twin, whichever has White as the stronger
    /// side: more men, or else the better men. One table answers for both.
    pub fn canonical(self) -> Material {
        let strength = |side: [u8; 6]| (side.iter().sum::<u8>(), side);
        if strength(self.counts[0]) >= strength(self.counts[1]) {
            self
        } else {
            self.flipped()
        }
    }

    /// As books name it, with the stronger side first: `rook and two pawns against rook`.
    pub fn in_words(self) -> String {
        const NUMBERS: [&str; 7] = ["two", "three", "four", "five", "six", "seven", "eight"];
        let worth = |color| Role::ALL.map(|it| it.worth() * self.count(it.of(color)) as i32);
        let mut sides = Color::ALL;
        sides.sort_by_key(|&it| Reverse((worth(it).iter().sum::<i32>(), self.counts[it as usize])));
        let [strong, weak] = sides.map(|color| {
            let has_piece = (Role::PROMOTIONS.iter()).any(|it| self.count(it.of(color)) > 0);
            let has_king = !has_piece && (color == sides[0] || worth(color) == [0; 6]);
            let roles = Role::ALL.into_iter().skip(usize::from(!has_king));
            let mut parts = Vec::from_iter(roles.filter_map(|role| {
                let (count, name) = (self.count(role.of(color)), role.name());
                (count > 0).then(|| match NUMBERS.get(count.wrapping_sub(2)) {
                    _ if count == 1 => name.to_owned(),
                    Some(number) => format!("{number} {name}s"),
                    None => format!("{count} {name}s"),
                })
            }));
            let last = parts.pop().unwrap_or_default();
            match parts.is_empty() {
                true => last,
                false => format!("{} and {last}", parts.join(", ")),
            }
        });
        format!("{strong} against {weak}")
    }

    /// Whether a table takes the game as over: bare kings, KBK and KNK.
    #[inline]
    pub fn is_dead(self) -> bool {
        let minors = self.count_role(Role::Bishop) + self.count_role(Role::Knight);
        minors <= 1 && self.men() == 2 + minors
    }

    /// Whether either side has a pawn.
    pub fn has_pawns(self) -> bool {
        self.count_role(Role::Pawn) > 0
    }

    /// The size of the table on `board`, invalid positions included; `u64::MAX` if it is larger.
    pub fn positions(self, board: Board) -> u64 {
        let groups = self.counts.as_flattened().iter();
        groups.fold(2, |total: u64, &count| {
            total.saturating_mul(choose(board.area(), usize::from(count)))
        })
    }

    /// Refuses a material that is beyond the engine.
    #[doc(hidden)]
    pub fn within_limit(self) -> Result<Material, Error> {
        if self.men() <= MAX_MEN {
            Ok(self)
        } else {
            Err(Error::TooManyMen(self))
        }
    }

    /// Every material that one move by `mover` turns this one into.
    #[doc(hidden)]
    pub fn conversions(self, mover: Color) -> Vec<Material> {
        let victims = other_men().filter(|&man| man.color != mover && self.count(man) > 0);
        let mut results: Vec<Material> = victims.map(|victim| self.without(victim)).collect();
        let pawn = Role::Pawn.of(mover);
        if self.count(pawn) > 0 {
            // A promotion can capture too, but never a pawn: none stands on the last rank.
            let pawns = self.count_role(Role::Pawn);
            let bases = results
                .iter()
                .filter(|base| base.count_role(Role::Pawn) == pawns);
            let promoted: Vec<Material> = (bases.chain([&self]))
                .flat_map(|base| Role::PROMOTIONS.map(|to| base.without(pawn).with(to.of(mover))))
                .collect();
            results.extend(promoted);
        }
        results
    }

    /// Those of the [conversions](Material::conversions) that take a man.
    #[doc(hidden)]
    pub fn captures(self, mover: Color) -> Vec<Material> {
        let all = self.conversions(mover).into_iter();
        all.filter(|after| after.men() < self.men()).collect()
    }

    #[doc(hidden)]
    pub fn from_counts(count: impl Fn(Piece) -> u8) -> Material {
        Material {
            counts: Color::ALL.map(|color| Role::ALL.map(|role| count(role.of(color)))),
        }
    }

    #[doc(hidden)]
    pub fn count(self, man: Piece) -> usize {
        usize::from(self.counts[man.color as usize][man.role as usize])
    }

    #[doc(hidden)]
    pub fn with(mut self, man: Piece) -> Material {
        self.counts[man.color as usize][man.role as usize] += 1;
        self
    }

    fn without(mut self, man: Piece) -> Material {
        self.counts[man.color as usize][man.role as usize] -= 1;
        self
    }

    #[doc(hidden)]
    pub fn count_role(self, role: Role) -> usize {
        self.count(role.of(Color::White)) + self.count(role.of(Color::Black))
    }
}

/// Every kind of man but the kings, in the order of a table.
fn other_men() -> impl Iterator<Item = Piece> + Clone {
    Color::ALL
        .into_iter()
        .flat_map(|color| Role::ALL[1..].iter().map(move |role| role.of(color)))
}

/// The number of ways to pick `k` of `n` things, for `n` up to 64.
#[doc(hidden)]
#[inline]
pub fn choose(n: usize, k: usize) -> u64 {
    let ways = (0..k).fold(1, |ways, i| {
        ways * n.saturating_sub(i) as u128 / (i as u128 + 1)
    });
    ways as u64
}

impl FromStr for Material {
    type Err = Error;

    fn from_str(text: &str) -> Result<Material, Error> {
        let unknown = |reason: String| Error::UnknownMaterial {
            text: text.to_owned(),
            reason,
        };
        let name = text.trim().to_ascii_uppercase();
        if !name.is_empty() && name.bytes().all(|b| b.is_ascii_digit()) {
            let class = name
                .parse()
                .ok()
                .and_then(|number: usize| CLASSES.get(number));
            return class
                .ok_or_else(|| unknown("class numbers run from 0 to 13".into()))?
                .parse();
        }
        let sides = name.strip_prefix('K').and_then(|rest| rest.split_once('K'));
        let (white, black) = sides
            .filter(|(_, black)| !black.contains('K'))
            .ok_or_else(|| {
                unknown("give White's men, then Black's, each led by one K, as in KQvKR".into())
            })?;
        let white = white.strip_suffix(['V', '-']).unwrap_or(white);
        let mut material = Material::KINGS;
        for (color, letters) in [(Color::White, white), (Color::Black, black)] {
            for letter in letters.chars() {
                let role = Role::from_char(letter)
                    .ok_or_else(|| unknown(format!("{letter:?} is none of K, Q, R, B, N, P")))?;
                if material.men() == MAX_MEN_IN_PLAY {
                    return Err(unknown(format!("too many men: the limit is {MAX_MEN}")));
                }
                material = material.with(role.of(color));
            }
        }
        Ok(material)
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|color| -> String {
            let letters = |role: Role| repeat_n(role.char(), self.count(role.of(color)));
            Role::ALL.into_iter().flat_map(letters).collect()
        });
        f.pad(&format!("{white}v{black}"))
    }
}

impl fmt::Debug for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ending_has_the_name_that_books_give_it() {
        for (material, name) in [
            ("KRvKRPP", "rook and two pawns against rook"),
            ("KPvK", "king and pawn against king"),
            ("KPvKPP", "king and two pawns against pawn"),
            ("KRPvKQ", "queen against rook and pawn"),
            ("KRBNvK", "rook, bishop and knight against king"),
            ("KNvKB", "bishop against knight"),
        ] {
            assert_eq!(material.parse::<Material>().unwrap().in_words(), name);
        }
    }
}

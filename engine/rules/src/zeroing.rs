//! The fifty-move rule, and what a position is worth under it.

use std::fmt;
use std::ops::Neg;
use std::str::FromStr;

use serde::Serialize;

use super::piece::Color;
use super::value::{Plies, Value};
use crate::Error;

/// How many plies may pass without a *zeroing* move, a capture or a pawn's, before the game is
/// drawn. The default is the fifty-move rule. It parses and displays as that number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rule(u8);

impl Rule {
    /// 100 plies.
    pub const FIFTY_MOVES: Rule = Rule(100);

    /// 150 plies, which end a game even if nobody claims the draw.
    pub const SEVENTY_FIVE_MOVES: Rule = Rule(150);

    /// A rule of 2 to 250 plies.
    pub fn new(plies: u16) -> Result<Rule, Error> {
        match plies {
            2..=250 => Ok(Rule(plies as u8)),
            _ => Err(Error::RuleLength(plies.to_string())),
        }
    }

    /// `the fifty-move rule`, `the 20-ply rule`
    pub fn name(self) -> String {
        match self {
            Rule::FIFTY_MOVES => "the fifty-move rule".to_owned(),
            _ => format!("the {self}-ply rule"),
        }
    }

    /// Its length.
    pub fn plies(self) -> u16 {
        self.0.into()
    }

    /// Whether what is `distance` away happens in time, with `clock` plies gone. What has happened
    /// already is in time.
    pub fn allows(self, clock: u32, distance: Plies) -> bool {
        u32::from(distance.0) <= self.plies_left(clock)
    }

    /// Whether the mate of `value`, if it has one, comes in time even if no move is zeroing.
    pub fn allows_mate(self, clock: u32, value: Value) -> bool {
        value.plies().is_none_or(|plies| self.allows(clock, plies))
    }

    /// The plies until the draw, with `clock` plies gone.
    pub fn plies_left(self, clock: u32) -> u32 {
        u32::from(self.0).saturating_sub(clock)
    }
}

impl Default for Rule {
    fn default() -> Rule {
        Rule::FIFTY_MOVES
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rule, Error> {
        let plies = text.trim().parse();
        Rule::new(plies.map_err(|_| Error::RuleLength(text.to_owned()))?)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A result under the [`Rule`], for the side to move. Better ones compare greater, and `-` gives
/// the other side's. It displays and serialises as in `cursed-win`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Wdl {
    /// The other side forces mate in time.
    Loss = -2,
    /// It would, but for the rule.
    BlessedLoss = -1,
    /// Neither side can force mate.
    Draw = 0,
    /// The side to move would force mate, but for the rule.
    CursedWin = 1,
    /// It does so in time.
    Win = 2,
}

impl Wdl {
    /// From the worst to the best.
    pub const ALL: [Wdl; 5] = [
        Wdl::Loss,
        Wdl::BlessedLoss,
        Wdl::Draw,
        Wdl::CursedWin,
        Wdl::Win,
    ];

    /// The one that displays as `name`.
    #[doc(hidden)]
    pub fn named(name: &str) -> Option<Wdl> {
        Wdl::ALL.into_iter().find(|it| it.to_string() == name)
    }

    /// As Syzygy numbers them: -2 to 2.
    pub fn signed(self) -> i32 {
        self as i32
    }

    /// How the game ends: a cursed win and a blessed loss are draws.
    #[must_use]
    pub fn result(self) -> Wdl {
        match self {
            Wdl::Loss | Wdl::Win => self,
            _ => Wdl::Draw,
        }
    }

    /// The side that wins, if `turn` is to move.
    pub fn winner(self, turn: Color) -> Option<Color> {
        match self {
            Wdl::Win => Some(turn),
            Wdl::Loss => Some(!turn),
            _ => None,
        }
    }

    /// The result if a draw is claimed first: a win is cursed, and a loss blessed.
    #[must_use]
    pub fn claimed(self) -> Wdl {
        self.clamp(Wdl::BlessedLoss, Wdl::CursedWin)
    }
}

impl Neg for Wdl {
    type Output = Wdl;

    fn neg(self) -> Wdl {
        Wdl::ALL[(2 - self.signed()) as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// The distance to zeroing: the plies to the next capture, pawn move or mate, when the winner
/// hurries and the loser delays. It is Syzygy's, never rounded.
///
/// Where that move leads to a result that the rule draws, it counts as one ply more than the whole
/// rule. So a distance above the rule's length marks a cursed win or a blessed loss.
///
/// ```
/// # use fourmen_engine::chess::{Dtz, Plies, Rule, Wdl};
/// let dtz = Dtz::Win(Plies(31));
/// assert_eq!(dtz.wdl(Rule::FIFTY_MOVES, 69), Wdl::Win);
/// assert_eq!(dtz.wdl(Rule::FIFTY_MOVES, 70), Wdl::CursedWin);
/// assert_eq!(Dtz::Loss(Plies(0)).signed(), -1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dtz {
    /// The side to move forces mate, if the rule lets it.
    Win(Plies),
    /// Neither side can force mate.
    Draw,
    /// The side to move is mated, if the rule does not save it; at 0 it is mated now.
    Loss(Plies),
}

impl Dtz {
    /// The result with `clock` plies gone, under the rule that the distance was found for.
    pub fn wdl(self, rule: Rule, clock: u32) -> Wdl {
        match rule.allows_mate(clock, self.distance()) {
            true => self.distance().category(),
            false => self.distance().category().claimed(),
        }
    }

    /// The distance, unless the position is drawn.
    pub fn plies(self) -> Option<Plies> {
        self.distance().plies()
    }

    /// As Syzygy gives it: negative when losing, 0 when drawn, and -1 when mated.
    pub fn signed(self) -> i32 {
        match self {
            Dtz::Loss(Plies(0)) => -1,
            _ => self.distance().dtm(),
        }
    }

    /// What a move into a position of this value is worth to the side that makes it.
    #[must_use]
    #[inline]
    pub fn back_up(self, rule: Rule, is_zeroing: bool) -> Dtz {
        let from = |plies| match (is_zeroing, rule.allows(0, plies)) {
            (false, _) => plies,
            (true, true) => Plies(0),
            (true, false) => Plies(rule.plies()),
        };
        Dtz::of(self.distance().map(from).back_up())
    }

    /// What a table of distances to zeroing means by a value.
    pub fn of(distance: Value) -> Dtz {
        match distance {
            Value::Win(plies) => Dtz::Win(plies),
            Value::Draw => Dtz::Draw,
            Value::Loss(plies) => Dtz::Loss(plies),
        }
    }

    /// The result with its distance, as a table holds them.
    pub fn distance(self) -> Value {
        match self {
            Dtz::Win(plies) => Value::Win(plies),
            Dtz::Draw => Value::Draw,
            Dtz::Loss(plies) => Value::Loss(plies),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zeroing_move_costs_one_ply_or_one_more_than_the_rule() {
        let rule = Rule::new(6).unwrap();
        let cost = |plies, is_zeroing| Dtz::Loss(Plies(plies)).back_up(rule, is_zeroing).signed();
        assert_eq!([0, 6, 7, 9].map(|it| cost(it, true)), [1, 1, 7, 7]);
        assert_eq!([0, 6, 7, 9].map(|it| cost(it, false)), [1, 7, 8, 10]);
        assert_eq!(Dtz::Win(Plies(3)).back_up(rule, true).signed(), -1);
    }

    #[test]
    fn a_mate_on_the_hundredth_ply_is_in_time() {
        let rule = Rule::FIFTY_MOVES;
        assert!(rule.allows_mate(53, Value::Win(Plies(47))));
        assert!(!rule.allows_mate(54, Value::Win(Plies(47))));
        assert!(!rule.allows_mate(0, Value::Loss(Plies(102))));
        assert!(rule.allows_mate(150, Value::Draw));
    }

    #[test]
    fn a_mate_on_the_board_stands_whatever_the_clock_says() {
        let wdl = |plies| Dtz::Loss(Plies(plies)).wdl(Rule::FIFTY_MOVES, 120);
        assert_eq!([0, 1].map(wdl), [Wdl::Loss, Wdl::BlessedLoss]);
    }

    #[test]
    fn a_rule_has_2_to_250_plies() {
        let accepted =
            ["1", "2", "250", "251", "356", "-4", "x"].map(|it| it.parse::<Rule>().is_ok());
        assert_eq!(accepted, [false, true, true, false, false, false, false]);
    }
}

//! Slips of convention: the right values, written in another way.

use fourmen_engine::chess::{Color, Plies, Value, Wdl};

use super::Hint;
use crate::claim::Claim;
use crate::truth::Terms;

/// What a shift applies to.
const CLASSES: [&str; 3] = ["a win", "a loss", "a checkmate"];

/// A way of writing values. The default is the protocol's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Convention {
    unit: Unit,
    /// Added to the distance of each of the [`CLASSES`].
    shifts: [i32; 3],
    is_from_whites_side: bool,
    has_signs: bool,
    /// It obeys the fifty-move rule where it should not, or the reverse.
    mistakes_the_rule: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Unit {
    #[default]
    Plies,
    MovesRoundedUp,
    MovesRoundedDown,
}

impl Convention {
    /// Those with the fewest slips first, and of the shifts the plainest.
    pub fn all(terms: Terms) -> Vec<Convention> {
        let mut all = vec![Convention::default()];
        vary(&mut all, [true], |it, is| it.is_from_whites_side = is);
        vary(&mut all, [true], |it, does| it.mistakes_the_rule = does);
        if terms.has_distance {
            let units = [Unit::MovesRoundedUp, Unit::MovesRoundedDown];
            vary(&mut all, units, |it, unit| it.unit = unit);
            vary(&mut all, [true], |it, has| it.has_signs = has);
            for class in 0..CLASSES.len() {
                vary(&mut all, [1, -1], |it, shift| it.shifts[class] = shift);
            }
        }
        all.sort_by_cached_key(|it| {
            let shifted = it.shifts.iter().filter(|&&shift| shift != 0).count();
            (
                it.slips(terms).len(),
                it.shifts != [it.shifts[0]; 3],
                shifted,
            )
        });
        all
    }

    /// How it writes the value of a position with `turn` to move.
    pub fn write(&self, terms: Terms, turn: Color, value: Value) -> Claim {
        let obeys_rule = terms.obeys_rule != self.mistakes_the_rule;
        let right = Terms {
            obeys_rule,
            ..terms
        }
        .claim(value);
        let is_turned = self.is_from_whites_side && turn == Color::Black;
        let result = match right.result {
            Wdl::Win if is_turned => Wdl::Loss,
            Wdl::Loss if is_turned => Wdl::Win,
            result => result,
        };
        let shift = match value {
            Value::Loss(Plies(0)) => self.shifts[2],
            Value::Loss(_) => self.shifts[1],
            _ => self.shifts[0],
        };
        let sign = if self.has_signs && result == Wdl::Loss {
            -1
        } else {
            1
        };
        let plies = (right.plies).map(|plies| sign * (self.unit.count(plies) + shift));
        Claim { result, plies }
    }

    pub fn slips(&self, terms: Terms) -> Vec<Hint> {
        let slip =
            |is_made: bool, name, description: &str| is_made.then(|| Hint::new(name, description));
        let limit = terms.rule();
        let slips = [
            slip(
                self.unit != Unit::Plies,
                "moves-for-plies",
                "Distances count one side's moves. They should count plies: mate in 2 is 3 plies.",
            ),
            slip(self.shifts != [0; 3], "off-by-one", &self.describe_shifts()),
            slip(
                self.is_from_whites_side,
                "whites-point-of-view",
                "Wins and losses are White's. They should be those of the side to move.",
            ),
            slip(
                self.has_signs,
                "negative-losses",
                "The distance of a loss has a minus sign. It should have none.",
            ),
            slip(
                self.mistakes_the_rule && !terms.obeys_rule,
                "cursed-as-draw",
                &format!(
                    "Wins and losses beyond {limit} plies are given as draws. \
                     Only `probe --metric wdl --fifty` takes them so."
                ),
            ),
            slip(
                self.mistakes_the_rule && terms.obeys_rule,
                "cursed-as-win",
                &format!(
                    "Wins and losses beyond {limit} plies stand. With --fifty they are draws."
                ),
            ),
        ];
        slips.into_iter().flatten().collect()
    }

    fn describe_shifts(&self) -> String {
        let sentence = |(shift, how): (i32, &str)| {
            let classes = CLASSES.iter().zip(self.shifts).filter(|it| it.1 == shift);
            let classes = Vec::from_iter(classes.map(|(&class, _)| class));
            let subject = match classes.len() {
                0 => return None,
                3 => "Every distance".to_owned(),
                _ => format!("The distance of {}", classes.join(" or ")),
            };
            Some(format!("{subject} is one too {how}. "))
        };
        let sentences = [(1, "long"), (-1, "short")]
            .into_iter()
            .filter_map(sentence);
        String::from_iter(sentences) + "A checkmate is 0, and a mate in one is 1."
    }
}

impl Unit {
    fn count(self, plies: i32) -> i32 {
        match self {
            Unit::Plies => plies,
            Unit::MovesRoundedUp => (plies + 1) / 2,
            Unit::MovesRoundedDown => plies / 2,
        }
    }
}

/// Adds a changed copy of every convention for each of the `choices`.
fn vary<T: Copy>(
    all: &mut Vec<Convention>,
    choices: impl IntoIterator<Item = T>,
    change: impl Fn(&mut Convention, T),
) {
    let unchanged = all.clone();
    for choice in choices {
        for mut convention in unchanged.iter().copied() {
            change(&mut convention, choice);
            all.push(convention);
        }
    }
}

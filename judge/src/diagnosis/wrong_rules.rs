//! Finding a catalogued wrong rule without solving the ending under it.
//!
//! A solver's value for a position follows, by its own rules, from its values one ply on. So a rule
//! can be tried on a few hundred answers, however large the ending is.

use anyhow::Result;
use fourmen_broken_reference::chess as broken;
use fourmen_engine::chess::{Plies, Position, Value, Wdl};
use fourmen_reference::chess::{self as reference, zeroing};

use super::Hint;
use super::inquiry::Inquiry;
use crate::claim::Claim;
use crate::truth::Terms;

/// How many positions that a rule would change are put to the program, to see it go wrong as foretold.
const MOST_TRIALS: usize = 24;

struct Suspect {
    hint: Hint,
    rules: Rules,
}

enum Rules {
    OfChess(&'static dyn reference::Rules),
    OfZeroing(&'static dyn zeroing::Rules),
}

/// Where in a program the wrong rule is.
#[derive(Clone, Copy)]
enum Place {
    /// Its values one ply on are wrong too.
    Solver,
    /// They are right: the rule is in the code that reads a sound table.
    Prober,
}

/// The rules that account for the `origins`, and for the program's answers in the `others` too.
pub fn fitting(
    inquiry: &mut Inquiry,
    origins: &[Position],
    others: &[Position],
) -> Result<Vec<Hint>> {
    let mut hints = Vec::new();
    for suspect in suspects(inquiry.truth.terms) {
        for place in [Place::Prober, Place::Solver] {
            let mut agrees = |position: &Position| suspect.agrees(inquiry, place, position);
            let fits = origins.iter().any(|it| agrees(it) == Some(true))
                && origins
                    .iter()
                    .chain(others)
                    .all(|it| agrees(it) != Some(false));
            if fits && suspect.stands_trial(inquiry, place)? {
                hints.push(suspect.hint);
                break;
            }
        }
    }
    Ok(hints)
}

fn suspects(terms: Terms) -> Vec<Suspect> {
    let of_chess = broken::WRONG_RULES.iter().map(|rule| Suspect {
        hint: Hint::new(rule.name, rule.description),
        rules: Rules::OfChess(rule.rules()),
    });
    // That one is the same mistake as `no-en-passant`.
    let of_zeroing = (broken::zeroing::WRONG_RULES.iter())
        .filter(|rule| counts_to_zeroing(terms) && rule.name != "en-passant-ignored");
    let of_zeroing = of_zeroing.map(|rule| Suspect {
        hint: Hint::new(rule.name, rule.description),
        rules: Rules::OfZeroing(rule.rules()),
    });
    of_chess.chain(of_zeroing).collect()
}

fn counts_to_zeroing(terms: Terms) -> bool {
    terms.has_distance && terms.metric.rule().is_some()
}

impl Suspect {
    /// Whether the program answers as the rule foretells. `None` if the rule calls the position
    /// invalid, or leaves the answer open.
    fn agrees(&self, inquiry: &mut Inquiry, place: Place, position: &Position) -> Option<bool> {
        let foretold = match self.rules.foretell(inquiry, place, position) {
            Some(reference::Value::Invalid) => return None,
            Some(value) => claim(inquiry, value),
            None => return Some(false),
        };
        let Some(answer) = inquiry.answer(position) else {
            return Some(false);
        };
        let is_open = match self.hint.name {
            _ if answer == foretold => return Some(true),
            // Such a solver finds a short loss late, when the wins that lead to it are settled.
            "fastest-loss" => {
                [answer.result, foretold.result] == [Wdl::Win; 2] && answer.plies > foretold.plies
            }
            // A distance does not say whether its run ends in mate.
            "last-ply-mate-does-not-count" => {
                let sound = Rules::OfZeroing(&zeroing::Standard).foretell(inquiry, place, position);
                sound.is_some_and(|value| claim(inquiry, value) == answer)
            }
            _ => false,
        };
        (!is_open).then_some(false)
    }

    fn stands_trial(&self, inquiry: &mut Inquiry, place: Place) -> Result<bool> {
        let mut trials = 0;
        for position in inquiry.trial_positions()? {
            let foretold = self.rules.foretell(inquiry, Place::Prober, &position);
            let is_changed =
                foretold.map(|it| claim(inquiry, it)) != Some(inquiry.truth.claim(&position)?);
            // A stream has no place for a position with an en passant right.
            if !is_changed || inquiry.answer(&position).is_none() {
                continue;
            } else if self.agrees(inquiry, place, &position) == Some(false) {
                return Ok(false);
            }
            trials += 1;
            if trials == MOST_TRIALS {
                break;
            }
        }
        Ok(true)
    }
}

impl Rules {
    fn foretell(
        &self,
        inquiry: &mut Inquiry,
        place: Place,
        position: &Position,
    ) -> Option<reference::Value> {
        let (terms, fen) = (inquiry.truth.terms, position.to_string());
        let mut value_of = |fen: &str| {
            let value = match place {
                Place::Solver => inquiry.belief_at(fen)?,
                Place::Prober => inquiry.truth.value(&fen.parse().ok()?).ok()?,
            };
            Some(match value {
                Value::Win(plies) => reference::Value::Win(plies.0),
                Value::Draw => reference::Value::Draw,
                Value::Loss(plies) => reference::Value::Loss(plies.0),
            })
        };
        let rule_plies = terms.rule().plies();
        match *self {
            Rules::OfZeroing(rules) => zeroing::by_one_ply(rules, rule_plies, &fen, &mut value_of),
            Rules::OfChess(rules) if counts_to_zeroing(terms) => {
                zeroing::by_one_ply(&PlayedAs(rules), rule_plies, &fen, &mut value_of)
            }
            Rules::OfChess(rules) => reference::by_one_ply(rules, &fen, &mut value_of),
        }
    }
}

/// The true fifty-move rule, over these rules of chess.
struct PlayedAs(&'static dyn reference::Rules);

impl zeroing::Rules for PlayedAs {
    fn chess(&self) -> &'static dyn reference::Rules {
        self.0
    }
}

fn claim(inquiry: &Inquiry, value: reference::Value) -> Claim {
    inquiry.truth.terms.claim(match value {
        reference::Value::Win(plies) => Value::Win(Plies(plies)),
        reference::Value::Loss(plies) => Value::Loss(Plies(plies)),
        _ => Value::Draw,
    })
}

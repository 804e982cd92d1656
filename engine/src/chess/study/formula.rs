//! Reads a problem's task: `#2`, `h#3 2 solutions`, `White mates in two`.

use fourmen_rules::{Color, Error, quote};

use super::Goal;
use super::task::{self, CLAUSE_ENDS, DOUBTS, subject};

const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
const MATES: [&str; 6] = ["mate", "mates", "checkmate", "checkmates", "mat", "matt"];
/// What may come before one of those in a task.
const LEADS: [&str; 15] = [
    "white", "black", "to", "play", "plays", "move", "moves", "and", "find", "the", "a", "give",
    "gives", "force", "forces",
];
/// Kinds of problem with other rules, in a formula and in words.
const FOREIGN: [&str; 13] = [
    "s",
    "r",
    "hs",
    "hr",
    "ser",
    "serh",
    "sers",
    "sh",
    "self",
    "selfmate",
    "reflex",
    "reflexmate",
    "selbstmatt",
];
/// What may follow a formula and leave its rules as they are.
const HARMLESS: [&str; 10] = [
    "v",
    "vv",
    "vvv",
    "c",
    "sol",
    "solution",
    "solutions",
    "white",
    "black",
    "move",
];

/// A problem's task as its text gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    pub goal: Goal,
    /// The side that mates.
    pub solver: Option<Color>,
    pub form: Form,
}

/// How surely a text sets its task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// `h#2`, `White to play and mate in two`
    Task,
    /// `#2`, which may as well be a study's number.
    Bare,
    /// `The threat is mate in two`, `1000 mate in 2 puzzles`
    Mention,
}

/// It is an error if the text is that of a problem which cannot be checked.
pub fn read(text: &str) -> Result<Option<Formula>, Error> {
    let plain = plain(text);
    let refusal = || {
        let fault = "is too long, or not known to be of ordinary chess; if it is, give it as #N or h#N alone";
        Error::Input(format!("the stipulation {} {fault}", quote(text)))
    };
    let found = match in_signs(&plain) {
        // Plies are how a program gives a value, as `line` does.
        None if task::read(text).is_some()
            || plain.contains(" plies")
            || plain.contains(" ply") =>
        {
            None
        }
        None => in_words(&plain),
        signs => signs,
    };
    found.map(|it| it.ok_or_else(refusal)).transpose()
}

/// How many solutions it states: `2 solutions`, or as composers write it `2.1.1.1`.
pub fn solutions(text: &str) -> Option<u64> {
    let text = text.to_lowercase();
    let words = Vec::from_iter(
        text.split([' ', ',', ';', '(', ')'])
            .filter(|it| !it.is_empty()),
    );
    let in_words = words
        .windows(2)
        .filter(|it| it[1].starts_with("sol"))
        .find_map(|it| number(it[0]));
    let in_figures = words.iter().find_map(|word| {
        let choices = Option::<Vec<u16>>::from_iter(
            word.trim_end_matches('.')
                .split('.')
                .map(|it| it.parse().ok()),
        )?;
        let is_pattern =
            choices.len() > 2 && choices.iter().all(|&it| it < 10) && choices.last() == Some(&1);
        is_pattern.then(|| {
            choices
                .into_iter()
                .fold(1, |all: u16, it| all.saturating_mul(it.max(1)))
        })
    });
    in_words.or(in_figures).filter(|&it| it > 0).map(u64::from)
}

fn plain(text: &str) -> String {
    let text = text.trim().to_lowercase().replace(['‡', '≠'], "#");
    text.replace(".5", "½")
        .replace("help-mate", "helpmate")
        .replace("help mate", "helpmate")
}

/// The inner `None` is a problem of another kind.
fn in_signs(text: &str) -> Option<Option<Formula>> {
    let (kind, rest) = text.split_once('#')?;
    let (kind, rest) = match kind.parse::<u16>() {
        Ok(_) if rest.is_empty() => (String::new(), kind),
        _ => (kind.trim_end().replace('-', ""), rest.trim_start()),
    };
    let end = rest
        .find(|it: char| !it.is_ascii_digit() && it != '½')
        .unwrap_or(rest.len());
    let (length, rest) = rest.split_at(end);
    if length.is_empty() || !["", "h"].contains(&&*kind) {
        return (!length.is_empty() && FOREIGN.contains(&&*kind)).then_some(None);
    }
    // Any other word may name a fairy condition or a twin.
    let is_harmless = |clause: &str| {
        let mut words = clause
            .split(|it: char| !it.is_alphabetic())
            .filter(|it| !it.is_empty());
        clause.contains("castl")
            || words.all(|it| HARMLESS.contains(&it) || NUMBERS.contains(&it) || it == "to")
    };
    let formula = goal(kind == "h", length).map(|goal| Formula {
        goal,
        solver: None,
        form: if kind.is_empty() && rest.is_empty() {
            Form::Bare
        } else {
            Form::Task
        },
    });
    Some(formula.filter(|_| rest.split([',', ';', '.', '(']).all(is_harmless)))
}

fn in_words(text: &str) -> Option<Option<Formula>> {
    let mut found = Vec::new();
    for clause in text.split(CLAUSE_ENDS) {
        let words = clause
            .split(|it: char| !it.is_alphanumeric())
            .filter(|it| !it.is_empty());
        let words = Vec::from_iter(words.take_while(|it| !DOUBTS.contains(it)));
        for at in 0..words.len() {
            let (before, [kind, "in" | "en", length, ..]) = words.split_at(at) else {
                continue;
            };
            let is_foreign = FOREIGN[8..]
                .iter()
                .any(|it| it == kind || before.last() == Some(it));
            let is_help = matches!(*kind, "helpmate" | "hilfsmatt");
            let is_length = number(length.trim_end_matches('½')).is_some();
            if is_length && (is_foreign || is_help || MATES.contains(kind)) {
                found.push(
                    goal(is_help, length)
                        .filter(|_| !is_foreign)
                        .map(|goal| Formula {
                            goal,
                            solver: subject(before).filter(|_| !is_help),
                            form: if is_help || before.iter().all(|it| LEADS.contains(it)) {
                                Form::Task
                            } else {
                                Form::Mention
                            },
                        }),
                );
            }
        }
    }
    found.dedup();
    found.pop().filter(|_| found.is_empty())
}

fn goal(is_help: bool, length: &str) -> Option<Goal> {
    let half = length.strip_suffix('½');
    let moves = number(half.unwrap_or(length))?;
    let goal = match is_help {
        true => Goal::Helpmate(moves.checked_mul(2)? + u16::from(half.is_some())),
        false => half.is_none().then_some(Goal::Mate(moves))?,
    };
    goal.is_within_limits().then_some(goal)
}

fn number(word: &str) -> Option<u16> {
    let named = (1..).zip(NUMBERS).find(|it| it.1 == word);
    word.parse().ok().or(named.map(|it| it.0))
}

#[cfg(test)]
mod tests {
    use Color::{Black, White};
    use Goal::{Helpmate, Mate};

    use super::*;

    #[test]
    fn a_task_is_read_as_composers_write_it_and_a_remark_is_none() {
        for (text, task) in [
            ("#2", Some((Mate(2), None))),
            ("‡ 3* vv (7+5) C+", Some((Mate(3), None))),
            ("4#", Some((Mate(4), None))),
            ("#2, no castling", Some((Mate(2), None))),
            ("H#2.5  2 solutions", Some((Helpmate(5), None))),
            ("h#3 2.1.1.1.1.1", Some((Helpmate(6), None))),
            ("Mate in 6", Some((Mate(6), None))),
            (
                "White to play and mate in two moves",
                Some((Mate(2), Some(White))),
            ),
            ("Loyd, 1859: Black mates in 3", Some((Mate(3), Some(Black)))),
            ("Help-mate in 2", Some((Helpmate(4), None))),
            ("Study #2", None),
            ("[%eval #3]", None),
            ("Black threatens mate in 2", None),
            ("White to play and win (mate in 14)", None),
            ("Mate in 2 or mate in 3?", None),
            ("White mates in 12 (23 plies).", None),
        ] {
            assert_eq!(
                read(text).unwrap().map(|it| (it.goal, it.solver)),
                task,
                "{text}"
            );
        }
    }

    #[test]
    fn a_problem_with_other_rules_is_refused() {
        for text in [
            "s#2",
            "ser-h#7",
            "Selfmate in 3",
            "self-mate in 3",
            "#2 Circe",
            "h#2 b) Ka1-a2",
            "#0",
            "#2.5",
            "h#51",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn the_number_of_solutions_is_read_and_no_date_is_taken_for_it() {
        let texts = [
            "h#2, two solutions",
            "h#2 3.1.1.1",
            "h#2.5 0.2.1.1.1.1",
            "1.2.1999",
            "#2",
        ];
        assert_eq!(
            texts.map(solutions),
            [Some(2), Some(3), Some(2), None, None]
        );
    }
}

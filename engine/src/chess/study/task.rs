//! Reads a study's task from its own words.

use fourmen_rules::Color;

use super::Goal;

/// A goal, and the solver if one is named.
pub type Statement = (Goal, Option<Color>);

/// What may stand between a side and its goal, as in `Black can still draw`.
const LINKS: [&str; 12] = [
    "to", "and", "can", "must", "has", "is", "still", "force", "forces", "a", "the", "on",
];
const MOVES: [&str; 6] = ["play", "plays", "move", "moves", "begins", "starts"];
pub const CLAUSE_ENDS: [char; 8] = ['.', ',', ';', ':', '!', '?', '(', ')'];
/// What makes a clause a remark.
pub const DOUBTS: [&str; 12] = [
    "not",
    "cannot",
    "t",
    "no",
    "never",
    "if",
    "unless",
    "otherwise",
    "would",
    "threatens",
    "threatening",
    "seems",
];

/// Reads `+`, `=`, `White to play and win` and `Black to move, White draws`. A side is the solver only
/// where the goal is said of it, or else where it is to move.
pub fn read(text: &str) -> Option<Statement> {
    let text = text.to_lowercase();
    match text.trim() {
        "+" | "+-" | "1-0" => return Some((Goal::Win, Some(Color::White))),
        "-+" | "0-1" => return Some((Goal::Win, Some(Color::Black))),
        "=" => return Some((Goal::Draw, None)),
        _ => {}
    }
    let (mut formal, mut loose, mut mover) = (Vec::new(), Vec::new(), None);
    for clause in text.split(CLAUSE_ENDS) {
        let words = clause.split(|symbol: char| !symbol.is_alphabetic());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        for (at, &word) in words.iter().enumerate() {
            let (before, after) = (&words[..at], &words[at + 1..]);
            let goal = match word {
                "win" | "wins" => Goal::Win,
                "draw" | "draws" => Goal::Draw,
                _ if DOUBTS.contains(&word) => break,
                _ => {
                    mover = mover.or(subject(before).filter(|_| MOVES.contains(&word)));
                    continue;
                }
            };
            match (before, after) {
                ([.., verb, "and" | "to"], _) if MOVES.contains(verb) => {
                    formal.push((goal, subject(before)))
                }
                // It is a man or a tempo that is won.
                (_, ["a" | "the" | "his" | "her", object, ..]) if *object != "game" => {}
                (_, ["for" | "by", side @ ("white" | "black"), ..]) => {
                    loose.push((goal, subject(&[side])))
                }
                _ => loose.push((goal, subject(before))),
            }
        }
    }
    let statements = if formal.is_empty() { loose } else { formal };
    let goal = statements.first()?.0;
    let solver = statements.iter().find_map(|it| it.1).or(mover);
    (statements.iter().all(|it| it.0 == goal)).then_some((goal, solver))
}

/// Reads `no castling` and `Black may not castle`.
pub fn forbids_castling(text: &str, side: Color) -> bool {
    const DENIALS: [&str; 10] = [
        "no",
        "not",
        "cannot",
        "t",
        "never",
        "neither",
        "without",
        "illegal",
        "forbidden",
        "lost",
    ];
    text.to_lowercase().split(CLAUSE_ENDS).any(|clause| {
        let words = Vec::from_iter(clause.split(|symbol: char| !symbol.is_alphabetic()));
        let names = |side: Color| words.contains(&["white", "black"][side as usize]);
        words.iter().any(|it| it.starts_with("castl"))
            && words.iter().any(|it| DENIALS.contains(it))
            && (names(side) || !names(!side))
    })
}

/// The side that the word after these is said of.
pub fn subject(words: &[&str]) -> Option<Color> {
    let mut near = words.iter().rev().take(LINKS.len());
    match *near.find(|word| !LINKS.contains(word) && !MOVES.contains(word))? {
        "white" => Some(Color::White),
        "black" => Some(Color::Black),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use Color::{Black, White};
    use Goal::{Draw, Win};

    use super::*;

    #[test]
    fn a_side_that_is_merely_mentioned_is_not_the_solver() {
        for (text, task) in [
            ("White to play and win", Some((Win, Some(White)))),
            (
                "Black to play and draw against White",
                Some((Draw, Some(Black))),
            ),
            ("Black to move, White draws", Some((Draw, Some(White)))),
            (
                "Black to move. Find the only win!",
                Some((Win, Some(Black))),
            ),
            ("A win for Black", Some((Win, Some(Black)))),
            ("How can Black still draw?", Some((Draw, Some(Black)))),
            (
                "White to play. Black's pawn looks fast, so find the only win.",
                Some((Win, Some(White))),
            ),
            (
                "With the Black king so near it is hard to win",
                Some((Win, None)),
            ),
            ("Black wins the pawn, but it is a draw", Some((Draw, None))),
            ("Black threatens to win. Draw", Some((Draw, None))),
            (
                "If Black moves first he draws. White moves and wins",
                Some((Win, Some(White))),
            ),
            (
                "Black draws with ease? White to play and win",
                Some((Win, Some(White))),
            ),
            ("Black Sea tourney, win section", Some((Win, None))),
            ("Black can't win", None),
            ("Win or draw?", None),
        ] {
            assert_eq!(read(text), task, "{text}");
        }
    }
}

//! Where a mistake starts: at a wrong answer that does not follow from the program's own answers one
//! ply on. The other wrong answers are usually its consequences.

use std::collections::HashSet;

use anyhow::Result;
use fourmen_console::words::counted;
use fourmen_engine::chess::{Move, Position, Value};
use serde::Serialize;

use super::inquiry::Inquiry;
use crate::claim::Claim;
use crate::report;

/// How many wrong answers are followed back, and how far.
const MOST_STARTS: usize = 12;
const MOST_STEPS: usize = 600;

#[derive(Serialize)]
pub struct Origin {
    #[serde(skip)]
    pub position: Position,
    fen: String,
    expected: Claim,
    answered: Claim,
    /// A move that is better than the answer, by the program's own value of the position after it.
    missed_move: Option<NamedMove>,
    best_move: Option<NamedMove>,
    successors: usize,
    wrong_successors: usize,
    /// They lie outside its table.
    unasked_successors: usize,
}

#[derive(Serialize)]
struct NamedMove {
    uci: String,
    san: String,
    /// The position after it, and its right value.
    fen: String,
    value: Claim,
}

/// A position with its right value and the program's answer.
#[derive(Clone, Copy)]
struct Point {
    position: Position,
    value: Value,
    expected: Claim,
    answered: Option<Claim>,
}

/// The origins of some `wrong` answers, the clearest first.
pub fn find_all(inquiry: &mut Inquiry, wrong: &[Position]) -> Result<Vec<Origin>> {
    let (mut origins, mut visited) = (Vec::new(), HashSet::new());
    for start in wrong.iter().take(MOST_STARTS) {
        origins.extend(follow(inquiry, start, &mut visited)?);
    }
    origins.sort_by_key(|it| {
        (
            it.wrong_successors > 0,
            it.successors > 0 && it.missed_move.is_none(),
        )
    });
    Ok(origins)
}

fn follow(
    inquiry: &mut Inquiry,
    start: &Position,
    visited: &mut HashSet<Position>,
) -> Result<Option<Origin>> {
    // Results without distances can lead in a circle, so the other causes are kept to go back to.
    let (terms, mut open) = (inquiry.truth.terms, vec![Point::at(inquiry, start)?]);
    let most_visited = visited.len() + MOST_STEPS;
    while let Some(here) = open.pop().filter(|_| visited.len() < most_visited) {
        let position = here.position;
        let Some(answered) = here
            .answered
            .filter(|_| here.is_wrong() && visited.insert(position))
        else {
            continue;
        };
        let (mut moves, mut implied) = (Vec::new(), None);
        for mv in position.legal_moves() {
            let after = Point::at(inquiry, &position.play(mv))?;
            let Some(belief) = inquiry.belief(&after.position) else {
                return Ok(None);
            };
            implied = implied.max(Some(terms.metric.back_up(belief, position.is_zeroing(mv))));
            moves.push((mv, after));
        }
        let follows = implied.is_some_and(|value| terms.claim(value) == answered);
        let is_earlier = |after: &Point| {
            after.depth() < here.depth() && after.position.material() == position.material()
        };
        let wrong = moves
            .iter()
            .map(|&(_, after)| after)
            .filter(Point::is_wrong);
        let mut causes = Vec::from_iter(wrong.filter(|after| follows || is_earlier(after)));
        if causes.is_empty() && !follows {
            return Ok(Some(Origin::new(inquiry, here, answered, &moves)));
        }
        causes.sort_by_key(Point::depth);
        open.extend(causes.into_iter().rev());
    }
    Ok(None)
}

impl Point {
    fn at(inquiry: &mut Inquiry, position: &Position) -> Result<Point> {
        let value = inquiry.truth.value(position)?;
        Ok(Point {
            position: *position,
            value,
            expected: inquiry.truth.terms.claim(value),
            answered: inquiry.answer(position),
        })
    }

    fn is_wrong(&self) -> bool {
        self.answered.is_some_and(|claim| claim != self.expected)
    }

    fn depth(&self) -> i32 {
        self.answered.unwrap_or(self.expected).depth(self.value)
    }
}

impl Origin {
    fn new(inquiry: &Inquiry, here: Point, answered: Claim, moves: &[(Move, Point)]) -> Origin {
        let (terms, position) = (inquiry.truth.terms, here.position);
        let worth = |&&(mv, after): &&(Move, Point)| {
            terms.metric.back_up(after.value, position.is_zeroing(mv))
        };
        let named = |&(mv, after): &(Move, Point)| NamedMove {
            uci: mv.to_string(),
            san: position.san(mv),
            fen: after.position.to_string(),
            value: after.expected,
        };
        let beats_answer = |it: &&(Move, Point)| terms.claim(worth(it)).value() > answered.value();
        let missed = moves
            .iter()
            .filter(|(_, after)| !after.is_wrong())
            .filter(beats_answer);
        let count = |test: fn(&Point) -> bool| moves.iter().filter(|it| test(&it.1)).count();
        Origin {
            position,
            fen: position.to_string(),
            expected: here.expected,
            answered,
            missed_move: missed.max_by_key(worth).map(named),
            best_move: moves.iter().max_by_key(worth).map(named),
            successors: moves.len(),
            wrong_successors: count(Point::is_wrong),
            unasked_successors: count(|after| after.answered.is_none()),
        }
    }

    pub fn lines(&self) -> [String; 2] {
        let [fen, both, why] = self.caption();
        [self.heading(), format!("{fen}: {both}; {why}")]
    }

    pub fn page(&self) -> String {
        let drawing = report::position(&self.position, &self.caption());
        format!("\n{}\n{drawing}", self.heading())
    }

    fn heading(&self) -> String {
        let asked = self.successors - self.unasked_successors;
        let right = counted((asked - self.wrong_successors) as u64, "position");
        let mut heading = "It starts here.".to_owned();
        if self.wrong_successors > 0 {
            heading += " This answer does not follow from the program's own answers one move on.";
        } else if asked > 0 {
            heading += &format!(" The program is right about the {right} one move on.");
        }
        if self.unasked_successors > 0 {
            let moves = counted(self.unasked_successors as u64, "move");
            heading += &format!(" It gave no value after {moves} out of its table.");
        }
        heading
    }

    fn caption(&self) -> [String; 3] {
        let why = match (&self.missed_move, &self.best_move) {
            (Some(it), _) => format!(
                "it missed {}, which leaves the opponent `{}`",
                it.san, it.value
            ),
            (_, Some(it)) => format!(
                "the best move is {}, which leaves the opponent `{}`",
                it.san, it.value
            ),
            _ if self.position.is_checkmate() => "this is checkmate".into(),
            _ if self.position.is_stalemate() => "this is stalemate".into(),
            _ => "neither side can mate".into(),
        };
        [
            self.fen.clone(),
            report::both(self.answered, self.expected),
            why,
        ]
    }
}

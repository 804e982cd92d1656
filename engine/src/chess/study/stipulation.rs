//! What a study asks, and of which side.

use std::fmt;

use fourmen_rules::{Color, Error, Position, Wdl, quote};
use fourmen_text::input::{PgnGame, Token};
use serde::{Serialize, Serializer};

use super::task::read;

/// What the caller says, which comes before the study's own words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// What the solver must do.
    pub goal: Option<Goal>,
    /// Who solves.
    pub solver: Option<Color>,
    /// Whether minor and late duals of the main line are faults too.
    pub strict: bool,
}

/// The result that the solver must reach.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// To force mate.
    Win,
    /// Not to lose.
    Draw,
}

/// A study's task.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stipulation {
    /// Whose it is.
    #[serde(serialize_with = "in_lower_case")]
    pub solver: Color,
    /// What it is.
    pub goal: Goal,
    /// False if it was taken from the tables, for want of any other word.
    pub stated: bool,
}

impl Stipulation {
    /// The flags come first, then the `Stipulation` tag, the result, and last any other words.
    pub(super) fn stated(game: &PgnGame, given: Given) -> Result<Option<Stipulation>, Error> {
        let read_tag = |text: String| {
            let fault = format!(
                "the stipulation {} is neither a win nor a draw",
                quote(&text)
            );
            read(&text).ok_or(Error::Input(fault))
        };
        let tag = game.tag("Stipulation").filter(|_| given.goal.is_none());
        let result = game.result().map(|result| match result {
            "1-0" => (Goal::Win, Some(Color::White)),
            "0-1" => (Goal::Win, Some(Color::Black)),
            _ => (Goal::Draw, None),
        });
        let before_play = game.tokens().iter().map_while(|(_, token)| match token {
            Token::Comment(text) => Some(text.clone()),
            _ => None,
        });
        let words = before_play.chain(
            ["Event", "ChapterName"]
                .into_iter()
                .filter_map(|it| game.tag(it)),
        );
        let statements = Vec::from_iter(
            (given.goal.map(|goal| (goal, None)).into_iter())
                .chain(tag.map(read_tag).transpose()?)
                .chain(result)
                .chain(words.filter_map(|text| read(&text))),
        );
        Ok(statements.first().map(|&(goal, _)| {
            let named = statements
                .iter()
                .find_map(|it| it.1.filter(|_| it.0 == goal));
            Stipulation {
                solver: given.solver.or(named).unwrap_or(Color::White),
                goal,
                stated: true,
            }
        }))
    }

    /// The one that would hold. There is none if the flags name the loser as the solver.
    pub(super) fn implied(start: &Position, value: Wdl, given: Given) -> Option<Stipulation> {
        let (solver, goal) = match value.winner(start.turn()) {
            Some(winner) => (winner, Goal::Win),
            None => (given.solver.unwrap_or(start.turn()), Goal::Draw),
        };
        let stipulation = Stipulation {
            solver,
            goal,
            stated: false,
        };
        (given.solver.is_none_or(|it| it == solver)).then_some(stipulation)
    }

    /// How the solver's result in a position compares with the goal.
    pub(super) fn compare(&self, position: &Position, value: Wdl) -> std::cmp::Ordering {
        let own = if position.turn() == self.solver {
            value
        } else {
            -value
        };
        own.cmp(&match self.goal {
            Goal::Win => Wdl::Win,
            Goal::Draw => Wdl::Draw,
        })
    }
}

/// `White wins`, `Black draws`
impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.goal == Goal::Win {
            "wins"
        } else {
            "draws"
        };
        write!(f, "{} {verb}", self.solver)
    }
}

fn in_lower_case<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&color.to_string().to_lowercase())
}

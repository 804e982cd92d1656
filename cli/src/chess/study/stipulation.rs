//! What a study asks, and of which side.

use std::fmt;

use anyhow::{Context, Result};
use fourmen_engine::chess::input::{PgnGame, Token};
use fourmen_engine::chess::{Category, Color, Position, Value};
use serde::{Serialize, Serializer};

use crate::chess::settings::parse_side;
use crate::words::quote;

/// What the command line says.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Given {
    /// What the solver must do [default: what the study's tags or first comment say]
    #[arg(long = "stipulation", value_enum, ignore_case = true)]
    goal: Option<Goal>,
    /// Who solves: white or black [default: White, unless the study says otherwise]
    #[arg(long, value_name = "SIDE", value_parser = parse_side)]
    solver: Option<Color>,
    /// Count minor and late duals of the main line as faults too
    #[arg(long)]
    pub strict: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    Win,
    Draw,
}

#[derive(Clone, Copy, Serialize)]
pub struct Stipulation {
    #[serde(serialize_with = "in_lower_case")]
    pub solver: Color,
    pub goal: Goal,
    /// False if it was taken from the tables, for want of any other word.
    pub stated: bool,
}

/// A goal, and the solver if one is named.
type Statement = (Goal, Option<Color>);

impl Stipulation {
    /// The flags come first, then the `Stipulation` tag, the result, and last any other words.
    pub fn stated(game: &PgnGame, given: Given) -> Result<Option<Stipulation>> {
        let read_tag = |text: String| {
            read(&text).with_context(|| {
                format!(
                    "the stipulation {} is neither a win nor a draw",
                    quote(&text)
                )
            })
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
    pub fn implied(start: &Position, value: Value, given: Given) -> Option<Stipulation> {
        let (solver, goal) = match value {
            Value::Win(_) => (start.turn(), Goal::Win),
            Value::Draw => (given.solver.unwrap_or(start.turn()), Goal::Draw),
            Value::Loss(_) => (!start.turn(), Goal::Win),
        };
        let stipulation = Stipulation {
            solver,
            goal,
            stated: false,
        };
        (given.solver.is_none_or(|it| it == solver)).then_some(stipulation)
    }

    /// How the solver's result in a position compares with the goal.
    pub fn compare(&self, position: &Position, value: Value) -> std::cmp::Ordering {
        let own = if position.turn() == self.solver {
            value
        } else {
            value.back_up()
        };
        own.category().cmp(&match self.goal {
            Goal::Win => Category::Win,
            Goal::Draw => Category::Draw,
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

/// Reads `+`, `=`, `White to play and win` and `Black to move, White draws`.
fn read(text: &str) -> Option<Statement> {
    let (text, mut side, mut statements) = (text.to_lowercase(), None, Vec::new());
    match text.trim() {
        "+" | "+-" | "1-0" => return Some((Goal::Win, Some(Color::White))),
        "-+" | "0-1" => return Some((Goal::Win, Some(Color::Black))),
        "=" => return Some((Goal::Draw, None)),
        _ => {}
    }
    for word in text.split(|symbol: char| !symbol.is_alphabetic()) {
        match word {
            "white" => side = Some(Color::White),
            "black" => side = Some(Color::Black),
            "win" | "wins" => statements.push((Goal::Win, side)),
            "draw" | "draws" => statements.push((Goal::Draw, side)),
            _ => {}
        }
    }
    let first = *statements.first()?;
    statements.iter().all(|it| it.0 == first.0).then_some(first)
}

fn in_lower_case<S: Serializer>(color: &Color, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&color.to_string().to_lowercase())
}

//! What a study asks, of which side, and from which position.

use std::fmt;
use std::str::FromStr;

use fourmen_rules::{Color, Error, Game, Position, Wdl, quote};
use fourmen_text::input::{PgnGame, Token};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::formula::{self, Form, Formula};
use super::task::{forbids_castling, read};

/// Those in which people describe a study.
const TAGS: [&str; 2] = ["Event", "ChapterName"];

/// What the caller says, which comes before the study's own words.
#[derive(Clone, Copy, Debug, Default)]
pub struct Given {
    /// What the solver must do.
    pub goal: Option<Goal>,
    /// Who solves.
    pub solver: Option<Color>,
    /// Whether minor and late duals of the main line are faults too, and in a directmate all duals.
    pub strict: bool,
    /// Whether a side may castle only if the FEN says so, and not whenever its king and rook are at home.
    pub no_castling: bool,
}

/// What the solver must do. It parses from `win`, `draw`, `#2`, `h#2.5` and such words as `mate in 2`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// To force mate.
    Win,
    /// Not to lose.
    Draw,
    /// To force mate in at most so many moves.
    Mate(u16),
    /// To give mate at the last of so many plies, with the other side's help.
    Helpmate(u16),
}

/// A study's task.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Stipulation {
    /// Whose it is. In a helpmate, the side that mates.
    pub solver: Color,
    /// What it is.
    #[serde(flatten)]
    pub goal: Goal,
    /// False if it was taken from the tables, for want of any other word.
    pub stated: bool,
    /// How many solutions a problem says that it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<u64>,
}

impl Goal {
    /// No table has a longer directmate.
    pub(super) fn is_within_limits(self) -> bool {
        matches!(
            self,
            Goal::Win | Goal::Draw | Goal::Mate(1..=600) | Goal::Helpmate(1..=101)
        )
    }

    /// How long a problem's solution is.
    pub(super) fn plies(self) -> Option<u16> {
        match self {
            Goal::Win | Goal::Draw => None,
            Goal::Mate(moves) => Some(moves.saturating_mul(2).saturating_sub(1)),
            Goal::Helpmate(plies) => Some(plies),
        }
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Goal, Error> {
        Ok(statement(text)?.0)
    }
}

impl Serialize for Goal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, length) = match *self {
            Goal::Win => ("win", None),
            Goal::Draw => ("draw", None),
            Goal::Mate(moves) => ("mate", Some(("moves", moves))),
            Goal::Helpmate(plies) => ("helpmate", Some(("plies", plies))),
        };
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("goal", name)?;
        length.map_or(Ok(()), |(unit, it)| fields.serialize_entry(unit, &it))?;
        fields.end()
    }
}

/// Of a text that must be a stipulation.
fn statement(text: &str) -> Result<(Goal, Option<Color>), Error> {
    let problem = formula::read(text)?.map(|it| (it.goal, it.solver));
    problem.or_else(|| read(text)).ok_or_else(|| {
        let kinds = "a win, a draw, a directmate such as #2 or a helpmate such as h#2";
        Error::Input(format!("the stipulation {} is not {kinds}", quote(text)))
    })
}

/// The comments before the first move, and the [`TAGS`].
fn remarks(game: &PgnGame) -> Vec<String> {
    let before_play = game.tokens().iter().map_while(|(_, token)| match token {
        Token::Comment(text) => Some(text.clone()),
        _ => None,
    });
    let tags = TAGS.into_iter().filter_map(|it| game.tag(it));
    before_play.chain(tags).collect()
}

/// The first remark that sets a problem. One that might not counts only if the moves are a problem's, and a
/// mere mention only in a tag.
fn problem_among(remarks: &[String], game: &PgnGame) -> Result<Option<Formula>, Error> {
    let moves = Vec::from_iter(game.moves());
    let is_problem = moves.len() < 2 || moves.last().is_some_and(|it| it.1.contains('#'));
    for text in remarks {
        let counts = |form| match form {
            Form::Task => true,
            Form::Bare => is_problem,
            Form::Mention => {
                is_problem && TAGS.iter().any(|it| game.tag(it).as_ref() == Some(text))
            }
        };
        match formula::read(text) {
            Ok(Some(it)) if counts(it.form) => return Ok(Some(it)),
            Err(refusal) if is_problem || !text.trim_start().starts_with('#') => {
                return Err(refusal);
            }
            _ => {}
        }
    }
    Ok(None)
}

/// The position of the diagram. A side may castle if its king and rook are at home, unless the FEN lists the
/// rights or the study says not.
pub(super) fn diagram(game: &PgnGame, given: Given) -> Result<Game, Error> {
    let start = game.start()?;
    let is_denied = |text: String| ["-", "no", "none"].contains(&&*text.to_lowercase());
    if given.no_castling
        || start.position().has_castling()
        || game.tag("Castling").is_some_and(is_denied)
    {
        return Ok(start);
    }
    let texts = [remarks(game), Vec::from_iter(game.tag("Stipulation"))].concat();
    let may_castle = |&side: &Color| !texts.iter().any(|it| forbids_castling(it, side));
    let position = (Color::ALL.into_iter().filter(may_castle))
        .fold(*start.position(), Position::with_home_castling);
    Ok(Game::new(position, start.counters()))
}

impl Stipulation {
    /// The flags come first, then the `Stipulation` tag, words that set a problem, the result, and last any
    /// other words.
    pub(super) fn stated(
        game: &PgnGame,
        start: &Position,
        given: Given,
    ) -> Result<Option<Stipulation>, Error> {
        let tag = game.tag("Stipulation");
        let tagged = tag
            .as_deref()
            .filter(|_| given.goal.is_none())
            .map(statement)
            .transpose()?;
        let result = game.result().map(|result| match result {
            "1-0" => (Goal::Win, Some(Color::White)),
            "0-1" => (Goal::Win, Some(Color::Black)),
            _ => (Goal::Draw, None),
        });
        let (first, remarks) = (
            given.goal.map(|goal| (goal, None)).or(tagged),
            remarks(game),
        );
        let problem = match (first, result) {
            (Some(_), _) | (_, Some((Goal::Draw, _))) => None,
            _ => problem_among(&remarks, game)?.map(|it| (it.goal, it.solver)),
        };
        let words = remarks.iter().filter_map(|text| read(text));
        let statements =
            Vec::from_iter([first, problem, result].into_iter().flatten().chain(words));
        Ok(statements.first().map(|&(goal, _)| {
            let named = |goal| {
                statements
                    .iter()
                    .find_map(|it| it.1.filter(|_| it.0 == goal))
            };
            let usual = match goal {
                Goal::Mate(_) => named(Goal::Win).unwrap_or(start.turn()),
                // The moves show who begins, and so who mates.
                Goal::Helpmate(plies)
                    if game
                        .moves()
                        .next()
                        .is_some_and(|it| start.parse_move(it.1).is_ok()) =>
                {
                    [!start.turn(), start.turn()][usize::from(plies % 2)]
                }
                _ => Color::White,
            };
            let mut texts = tag
                .iter()
                .chain(&remarks)
                .filter(|_| goal.plies().is_some());
            Stipulation {
                solver: given.solver.or(named(goal)).unwrap_or(usual),
                goal,
                stated: true,
                solutions: texts.find_map(|it| formula::solutions(it)),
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
            solutions: None,
        };
        (given.solver.is_none_or(|it| it == solver)).then_some(stipulation)
    }

    /// The length of a helpmate says who begins, whatever its diagram's FEN does.
    pub(super) fn start(&self, diagram: Game) -> Result<Game, Error> {
        let first = match self.goal {
            Goal::Helpmate(plies) => [!self.solver, self.solver][usize::from(plies % 2)],
            _ => return Ok(diagram),
        };
        if first == diagram.position().turn() {
            return Ok(diagram);
        }
        let fault = || {
            Error::Input(format!(
                "{first} begins this helpmate, but {} is in check",
                !first
            ))
        };
        Ok(Game::new(
            diagram.position().passed().ok_or_else(fault)?,
            diagram.counters(),
        ))
    }

    /// How the solver's result in a position compares with the goal.
    pub(super) fn compare(&self, position: &Position, value: Wdl) -> std::cmp::Ordering {
        let own = if position.turn() == self.solver {
            value
        } else {
            -value
        };
        own.cmp(&match self.goal {
            Goal::Draw => Wdl::Draw,
            _ => Wdl::Win,
        })
    }
}

/// `White wins`, `Black draws`, `White mates in 2`, `Black helps White to mate in 2.5`
impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solver = self.solver;
        match self.goal {
            Goal::Win => write!(f, "{solver} wins"),
            Goal::Draw => write!(f, "{solver} draws"),
            Goal::Mate(moves) => write!(f, "{solver} mates in {moves}"),
            Goal::Helpmate(plies) => {
                let half = ["", ".5"][usize::from(plies % 2)];
                write!(
                    f,
                    "{} helps {solver} to mate in {}{half}",
                    !solver,
                    plies / 2
                )
            }
        }
    }
}

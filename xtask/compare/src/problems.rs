//! Directmates and helpmates: what `study` finds, against the reference and against what was published.

use anyhow::{Context, Result, ensure};
use fourmen_engine::chess::input::PgnFile;
use fourmen_engine::chess::report::Heading;
use fourmen_engine::chess::study::{Given, Goal, Kind, Problem, Study, Variation};
use fourmen_engine::chess::{Board, Color, Position, Role, Tablebase};
use fourmen_reference::chess::problem as reference;

use crate::facts::Facts;
use crate::games::questions::Dice;

/// A diagram and its task, as in `#2`.
#[derive(Clone, Debug)]
pub struct Task {
    pub fen: String,
    pub formula: String,
}

impl Task {
    pub fn solve(&self, engine: &Tablebase) -> Result<Study> {
        let text = format!(
            "[FEN \"{}\"] [Stipulation \"{}\"] *",
            self.fen, self.formula
        );
        let game = PgnFile::new("problem", text.as_bytes())?.next_game()?;
        let game = game.context("it is no game")?;
        let given = Given {
            no_castling: true,
            ..Given::default()
        };
        let study = engine.study(Heading::new("problem", 1, &game), &game, given);
        ensure!(
            study.error.is_none() && study.unchecked.moves() == 0,
            "{self:?}: {study:?}"
        );
        Ok(study)
    }

    /// The first move of each solution, sorted.
    pub fn first_moves(&self, study: &Study) -> Result<Vec<String>> {
        let (start, lines): (Position, _) = (self.fen.parse()?, &problem(study)?.lines);
        let mut moves = Result::<Vec<_>>::from_iter(lines.iter().map(|it| uci(&start, &it[..1])))?;
        moves.sort();
        Ok(moves)
    }

    /// Holds all that a `study` says to the reference's solution of this task.
    pub fn compare(&self, study: &Study) -> Result<()> {
        let (start, problem) = (self.fen.parse::<Position>()?, problem(study)?);
        let mut lines =
            Result::<Vec<_>>::from_iter(problem.lines.iter().map(|it| uci(&start, it)))?;
        let (key, is_short) = (
            lines.first().cloned(),
            study
                .findings
                .iter()
                .any(|it| it.kind == Kind::ShortSolution),
        );
        lines.sort();
        let mut found = Facts::default()
            .with("count", problem.solutions)
            .with("short", is_short);
        let mut expected = Facts::default();
        let mut solutions = Vec::new();
        match self.formula.parse()? {
            Goal::Mate(moves) => {
                let (keys, left) = (
                    reference::keys(&self.fen, moves.into())?,
                    u32::from(moves) - 1,
                );
                expected = expected.with("short", keys.iter().any(|it| it.1 <= left));
                solutions.extend(keys.into_iter().map(|it| it.0));
                let after = key
                    .map(|it| anyhow::Ok(start.play(start.parse_move(&it)?)))
                    .transpose()?;
                for (name, position, play) in [
                    ("play", after, &problem.play),
                    ("set play", start.passed(), &problem.set_play),
                ] {
                    if let Some(position) = position {
                        found = found.with(name, variations(&position, play)?);
                        expected = expected.with(name, right_variations(&position, left)?);
                    }
                }
            }
            Goal::Helpmate(plies) => {
                let helps = |plies: u16| reference::helpmates(&self.fen, plies.into());
                let shorter =
                    Result::<Vec<_>, _>::from_iter((1..plies).rev().skip(1).step_by(2).map(helps))?;
                expected = expected.with("short", shorter.iter().any(|it| !it.is_empty()));
                solutions.extend(helps(plies)?.iter().map(|it| it.join(" ")));
            }
            other => anyhow::bail!("{other:?} is no problem"),
        }
        expected = expected.with("count", solutions.len());
        // The engine lists no more than a thousand.
        solutions.truncate(lines.len().max(1000));
        let [found, expected] = [(found, lines), (expected, solutions)]
            .map(|(it, lines)| it.with("solutions", lines.join(", ")));
        let differences = found.differences(&expected, ["engine", "reference"]);
        ensure!(
            differences.is_empty(),
            "{} {} differs: {}",
            self.fen,
            self.formula,
            differences.join("; ")
        );
        Ok(())
    }
}

fn problem(study: &Study) -> Result<&Problem> {
    study
        .problem
        .as_ref()
        .context("it is not taken for a problem")
}

fn uci(start: &Position, line: &[String]) -> Result<String> {
    let (mut position, mut moves) = (*start, Vec::new());
    for san in line {
        let mv = position.parse_move(san)?;
        moves.push(mv.to_string());
        position = position.play(mv);
    }
    Ok(moves.join(" "))
}

fn variations(position: &Position, play: &[Variation]) -> Result<String> {
    let mut all = Vec::new();
    for variation in play {
        for reply in &variation.replies {
            let line = uci(position, &[variation.defence.clone(), reply.clone()])?;
            all.push(format!("{line} in {}", variation.mate_in));
        }
    }
    all.sort();
    Ok(all.join(", "))
}

/// Each defence with the replies that mate soonest.
fn right_variations(position: &Position, most: u32) -> Result<String> {
    let (mut all, mut met) = (Vec::new(), Vec::new());
    for moves in 1..=most {
        for (defence, replies) in reference::play(&position.to_string(), moves)? {
            if !replies.is_empty() && !met.contains(&defence) {
                all.extend(
                    replies
                        .iter()
                        .map(|reply| format!("{defence} {reply} in {moves}")),
                );
                met.push(defence);
            }
        }
    }
    all.sort();
    Ok(all.join(", "))
}

/// Seeded diagrams on small boards, where chance alone makes mates. The longest take a table.
pub fn seeded(count: usize) -> Result<Vec<Task>> {
    let (mut dice, mut tasks) = (Dice(7), Vec::new());
    while tasks.len() < count {
        let (formula, turn, others, side) = [
            ("#1", Color::White, 8, 6),
            ("#2", Color::White, 7, 6),
            ("#3", Color::White, 5, 5),
            ("#4", Color::White, 2, 4),
            ("#6", Color::White, 1, 4),
            ("h#1", Color::Black, 8, 6),
            ("h#1.5", Color::White, 6, 5),
            ("h#2", Color::Black, 5, 5),
            ("h#2.5", Color::White, 3, 4),
        ][tasks.len() % 9];
        let board = Board::new(side - dice.below(2) as u8, side)?;
        let squares = Vec::from_iter(board.squares());
        let mut men = Vec::from(Color::ALL.map(|it| Role::King.of(it)));
        for _ in 0..others {
            let color = dice.among(&[Color::White, Color::White, Color::Black]);
            men.push(dice.among(&Role::ALL[1..]).of(color));
        }
        let men = Vec::from_iter(men.into_iter().map(|man| (dice.among(&squares), man)));
        tasks.extend(Position::new(board, turn, men).map(|it| Task {
            fen: it.to_string(),
            formula: formula.into(),
        }));
    }
    Ok(tasks)
}

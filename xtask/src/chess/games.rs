//! Positions in games: castling, the clock and repetition.

use anyhow::{Result, bail, ensure};
use fourmen_broken_reference::chess::game::CONTROLS;
use fourmen_compare::games::questions::{Question, seeded};
use fourmen_compare::games::{answers, play};
use fourmen_compare::solvers;
use fourmen_engine::chess::{FiftyMoves, Options, Rule};
use fourmen_reference::chess::game::{Rules, Standard};

use crate::gate::{Context, Tier};

/// Under the short one, a detour round a repetition often runs out the clock.
const RULES: [u16; 2] = [100, 14];

fn count(cx: &Context) -> usize {
    match cx.tier {
        Tier::Quick => 16,
        Tier::Default | Tier::Ci => 240,
        Tier::Full => 3000,
    }
}

pub fn answers(cx: &Context) -> Result<String> {
    let tallies = cx.each(&RULES, |&plies| {
        let (engine, rule) = (solvers::tablebase(Options::default()), Rule::new(plies)?);
        answers::compare(&engine, rule, &seeded(&engine, rule, count(cx))?, &Standard)
    })?;
    let sum = |part: fn(&answers::Tally) -> usize| tallies.iter().map(part).sum::<usize>();
    let met = [
        sum(|it| it.castlings),
        sum(|it| it.drawn_by_clock),
        sum(|it| it.drawn_by_repetition),
        sum(|it| it.detours),
    ];
    let [castlings, clocks, repetitions, detours] = met;
    let summary = format!(
        "{} questions: {castlings} with a castling, {clocks} a late clock, {repetitions} a repetition, {detours} a way round one",
        RULES.len() * count(cx)
    );
    ensure!(
        !met.contains(&0) || cx.tier == Tier::Quick,
        "the questions leave something out: {summary}"
    );
    Ok(summary)
}

pub fn controls(cx: &Context) -> Result<String> {
    let engine = solvers::tablebase(Options::default());
    cx.each(CONTROLS, |control| {
        let question = Question {
            fen: control.fen.into(),
            moves: control.moves.iter().map(|&it| it.into()).collect(),
        };
        let compare = |rules: &'static dyn Rules| {
            answers::compare(
                &engine,
                Rule::FIFTY_MOVES,
                std::slice::from_ref(&question),
                rules,
            )
        };
        compare(&Standard)?;
        match compare(control.rules) {
            Err(error) if error.to_string().contains(" differs: ") => Ok(()),
            other => bail!("{} is not caught: {other:?}", control.name),
        }
    })?;
    Ok(format!(
        "all {} wrong rules change an answer",
        CONTROLS.len()
    ))
}

pub fn play(cx: &Context) -> Result<String> {
    let kept = cx.each(&RULES, |&plies| {
        let (engine, rule) = (solvers::tablebase(Options::default()), Rule::new(plies)?);
        let play = |it| play::promises_are_kept(&engine, rule, it, FiftyMoves::Obey(rule));
        seeded(&engine, rule, count(cx))?
            .iter()
            .map(play)
            .collect::<Result<Vec<_>>>()
    })?;
    let [wins, draws] = [0, 1].map(|kind| kept.iter().flatten().map(|it| it[kind]).sum::<usize>());
    ensure!(
        wins > 0 && draws > 0,
        "only {wins} wins and {draws} draws were played"
    );
    Ok(format!("{wins} wins delivered and {draws} draws held"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn play_by_pure_mates_is_red_by_the_clock_and_by_repetition() {
        let engine = solvers::tablebase(Options::default());
        for (fen, moves) in [
            ("2k5/8/8/1p6/8/1R6/1K6/8 w - - 99 120", ""),
            (
                "7k/R7/1R6/8/8/8/8/4K3 b - - 0 1",
                "Kg8 Ra5 Kh8 Ra7 Kg8 Ra5 Kh8",
            ),
        ] {
            let question = Question {
                fen: fen.into(),
                moves: moves.split_whitespace().map(Into::into).collect(),
            };
            let play =
                |advice| play::promises_are_kept(&engine, Rule::FIFTY_MOVES, &question, advice);
            assert_eq!(play(FiftyMoves::default()).unwrap(), [3, 0]);
            assert_red(
                play(FiftyMoves::Ignore),
                "is a win, but against Best White ends at",
            );
        }
    }
}

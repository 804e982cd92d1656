//! Proofs of single positions. No fingerprint shows the prover's mistakes, so its answers are held
//! against whole tables, against the reference and against the audit.
//!
//! [`controls`] shows that each of those comparisons can fail.

pub mod controls;
pub mod work;

use anyhow::{Result, ensure};
use fourmen_compare::games::play;
use fourmen_compare::games::questions::{Dice, seeded};
use fourmen_compare::proofs::{Prover, Tally, agree, reference, scattered};
use fourmen_compare::solvers;
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Allowance, Board, Counters, Extent, FiftyMoves, Game, Generate, Metric, Options, Placements,
    Rule, Source, Tablebase,
};

use crate::gate::Context;
use crate::gate::Tier::{self, Default, Full, Quick};

/// An ending, its board, the rule's length or 0 for none, every how manyth position to take, and the
/// lowest tier that does. Each tier's longest rows come first.
#[rustfmt::skip]
const ENDINGS: [(&str, &str, u16, usize, Tier); 16] = [
    ("KRPvKRP", "3x3", 6, 1, Full), ("KPPvKPP", "3x5", 8, 5, Full), ("KRPvKR", "3x4", 100, 1, Full),
    ("KPPvKP", "3x8", 10, 997, Full), ("KRvKP", "8x8", 100, 99_991, Full), ("KPvKP", "8x8", 12, 99_991, Full),
    ("KPvKP", "3x8", 10, 1, Full), ("KPPvKPP", "3x4", 4, 1, Full), ("KBPvKN", "4x3", 0, 1, Full),
    ("KRvKP", "8x8", 100, 1_999_993, Default), ("KNPvKNP", "3x3", 4, 1, Default), ("KPvKP", "3x8", 6, 97, Default),
    ("KRvKP", "3x4", 0, 1, Default), ("KPPvKP", "3x4", 6, 5, Default),
    ("KPvK", "4x5", 6, 7, Quick), ("KRvKP", "3x3", 4, 3, Quick),
];

/// Positions of seven to ten men that the reference values in moments, each with the rule's length.
#[rustfmt::skip]
const CROWDED: [(&str, u16); 20] = [
    ("KnB/1pP/k1Q b", 2), ("1RK/pP1/knR w", 3), ("KrQ/PNq/k2 w - - 2 1", 3), ("bRk/q2/B1B/K2 b", 3),
    ("1bK/NBP/k1b b", 2), ("N1K/kPr/nN1 w - - 1 1", 2), ("QRK/1pP/qk1 b", 2), ("krr/2P/BNK b", 100),
    ("1Q1/ppk/1PP/1K1 b", 100), ("K1k/1pp/1PP/2B b - - 3 1", 4), ("Qn1/KNP/1nk b", 100),
    ("K2r/PpPN/2k1 w - - 99 1", 100), ("kb1/r1K/R2/QN1 w", 3), ("3k/1ppp/P1PP/1K2 b - - 99 1", 100),
    ("2q1/KPPp/N1k1 w", 4), ("rR1/QB1/K1k/1r1 b - - 99 1", 100),
    // Walls of pawns, some with a way through.
    ("1k1/3/1p1/pPp/P1P/3/1K1 w", 100), ("k2/1p1/pPp/P1P/1K1 w", 4),
    ("2R/k2/p1P/PpP/K2/P1q/3/3 w - b6", 100), ("k1b/1p1/pPp/P1P/K2 w", 6),
];

/// The full tier adds seeded ones: a board, and the pawns and pieces to scatter on it.
#[rustfmt::skip]
const CROWDS: [(&str, [usize; 2]); 6] = [
    ("3x3", [2, 3]), ("3x4", [3, 2]), ("3x4", [4, 1]), ("3x4", [6, 0]), ("4x3", [3, 2]), ("3x5", [6, 0]),
];

const REFERENCE_CAP: usize = 1 << 19;

pub fn against_tables(cx: &Context) -> Result<String> {
    let rows = Vec::from_iter(ENDINGS.into_iter().filter(|it| it.4 <= cx.tier));
    let tallies = cx.each(&rows, |&(material, board, plies, step, _)| {
        let fifty = Rule::new(plies).map_or(FiftyMoves::Ignore, FiftyMoves::Obey);
        let (tables, mut prover) = (solvers::tablebase(Options::default()), Prover::new(None));
        let placements = Placements::new(material.parse()?, board.parse()?)?;
        prover.agrees_throughout(&tables, &placements, step, fifty)?;
        Ok(prover.tally)
    })?;
    let tally: Tally = tallies.into_iter().sum();
    ensure!(
        !tally.by_category.contains(&0),
        "something is left out: {tally:?}"
    );
    Ok(format!(
        "{} positions of {} endings, with all their moves",
        tally.proved(),
        rows.len()
    ))
}

/// With rights to castle, late clocks and repetitions. Each is audited, and played to its end.
pub fn in_games(cx: &Context) -> Result<String> {
    let count = if cx.tier == Full { 1000 } else { 100 };
    let outcomes = cx.each(&[100, 14], |&plies| {
        let (tables, rule) = (solvers::tablebase(Options::default()), Rule::new(plies)?);
        let (mut prover, fifty, mut played) = (Prover::new(None), FiftyMoves::Obey(rule), 0);
        for (number, question) in seeded(&tables, rule, count)?.iter().enumerate() {
            let game = question.game()?;
            let is_small = game.position().board() != Board::STANDARD;
            // Positions with rights are valued one at a time, which takes seconds with two pieces.
            if is_small || game.position().material().men() == 3 || cx.tier == Full && number < 48 {
                prover.agrees_with(&tables, &game, fifty)?;
                prover.audit(&game, Some(rule))?;
            }
            if is_small {
                played += play::promises_are_kept(&prover.engine, rule, question, fifty)?[0];
            }
        }
        Ok((prover.tally, played))
    })?;
    let (tallies, wins): (Vec<Tally>, Vec<usize>) = outcomes.into_iter().unzip();
    let (tally, wins): (Tally, usize) = (tallies.into_iter().sum(), wins.iter().sum());
    ensure!(
        tally.audited > 0 && wins > 0,
        "something is left out: {tally:?}"
    );
    Ok(format!(
        "{} questions agree, {} positions audited, {wins} wins delivered",
        tally.proved(),
        tally.audited
    ))
}

pub fn against_reference(cx: &Context) -> Result<String> {
    let mut games = Vec::new();
    for (fen, plies) in CROWDED {
        games.push((fen.parse::<Entry>()?.game(), Rule::new(plies)?, true));
    }
    let mut dice = Dice(1);
    for (board, men) in CROWDS.repeat(if cx.tier == Full { 20 } else { 0 }) {
        let (position, plies) = (
            scattered(&mut dice, board.parse()?, men),
            dice.among(&[3, 6, 100]),
        );
        let clock = dice.among(&[0, 0, plies - 2, plies - 1]);
        games.push((
            Game::new(position, Counters::new(clock.into(), 1)),
            Rule::new(plies)?,
            false,
        ));
    }
    let tallies = cx.each(&games, |(game, rule, is_needed)| {
        let (mut prover, truth) = (Prover::new(None), reference(game, *rule, REFERENCE_CAP)?);
        ensure!(
            truth.is_some() || !is_needed,
            "the reference cannot value {}",
            game.fen()
        );
        if let Some(truth) = truth {
            prover.has_result(game, *rule, truth)?;
            prover.audit(game, Some(*rule))?;
        }
        Ok(prover.tally)
    })?;
    let tally: Tally = tallies.into_iter().sum();
    ensure!(
        !tally.by_category.contains(&0),
        "a category is left out: {tally:?}"
    );
    Ok(format!(
        "{} positions of seven to ten men agree, and {} positions are audited",
        tally.proved(),
        tally.audited
    ))
}

/// Six men, with the five-man tables of one metric in memory for the exits.
pub fn with_stored_exits(cx: &Context) -> Result<String> {
    let (board, rule): (Board, _) = ("3x4".parse()?, Rule::new(6)?);
    let (count, fifty) = (
        if cx.tier == Full { 2000 } else { 40 },
        FiftyMoves::Obey(rule),
    );
    let tables = solvers::tablebase(Options::default());
    let proved = cx.each(&[Metric::Dtm, Metric::Dtz(rule)], |&metric| {
        let engine = Tablebase::new(Options::default().threads(1).generate(Generate::Never));
        for ending in ["KRPvKR", "KRRvKR"] {
            engine.plant_table(
                tables
                    .solve_in(ending.parse()?, board, metric)?
                    .into_table(),
            );
        }
        let (placements, mut dice, mut proved) =
            (Placements::new("KRRPvKR".parse()?, board)?, Dice(2), 0);
        let drawn = std::iter::repeat_with(|| {
            placements.position(dice.below(placements.count() as usize) as u64)
        });
        for game in drawn.flatten().take(count).map(Game::from) {
            let allowance = Allowance::of_work(u64::MAX).extent(Extent::AllMoves);
            let ranking = engine.rank_within(&game, fifty, &allowance)?;
            agree(&ranking, &tables.rank(&game, FiftyMoves::Measure(rule))?)?;
            let flaw = engine
                .audit_proof(&game, Some(rule), &allowance)?
                .and_then(|it| it.flaw);
            ensure!(flaw.is_none(), "{} fails its audit: {flaw:?}", game.fen());
            proved += usize::from(
                ranking.value.source == Source::Proof && ranking.value.category().is_some(),
            );
        }
        Ok(proved)
    })?;
    ensure!(
        proved.iter().all(|it| 2 * it > count),
        "too little is proved: {proved:?}"
    );
    Ok(format!(
        "{} proofs over stored tables of either metric agree",
        proved.iter().sum::<usize>()
    ))
}

//! The engine's whole answer against the reference's. The reference works out castling and repetition
//! by itself, over the engine's tables, which other checks hold to it.

use anyhow::{Result, ensure};
use fourmen_engine::chess::input::Entry;
use fourmen_engine::chess::{
    Basis, FiftyMoves, Metric, Outlook, Position, Ranking, Rule, Tablebase, Value,
};
use fourmen_reference::chess::{self as reference, game};

use super::questions::Question;
use crate::facts::Facts;
use crate::stream::{cell_of, describe};

/// How many questions met each of the things that this is about.
#[derive(Debug, Default)]
pub struct Tally {
    pub castlings: usize,
    pub drawn_by_clock: usize,
    pub drawn_by_repetition: usize,
    /// A mate that is still forced, but later than in the table.
    pub detours: usize,
}

pub fn compare(
    engine: &Tablebase,
    rule: Rule,
    questions: &[Question],
    rules: &'static dyn game::Rules,
) -> Result<Tally> {
    let tables = |fen: &str| {
        let position = fen
            .parse()
            .expect("the reference asks for a legal position");
        let probe = |metric| match engine
            .probe_in(&position, metric)
            .expect("four men are solved")
        {
            Value::Win(plies) => reference::Value::Win(plies.0),
            Value::Draw => reference::Value::Draw,
            Value::Loss(plies) => reference::Value::Loss(plies.0),
        };
        (probe(Metric::Dtm), probe(Metric::Dtz(rule)))
    };
    let (mut solver, mut tally) = (
        game::Solver::new(rules, rule.plies(), tables),
        Tally::default(),
    );
    for question in questions {
        let moves = Vec::from_iter(question.moves.iter().map(String::as_str));
        let (game, probe) = (question.game()?, solver.probe(&question.fen, &moves)?);
        let ranking = engine.rank(&game, FiftyMoves::Obey(rule))?;
        let lines = found(engine, rule, &ranking)?
            .differences(&expected(&probe, rule), ["engine", "reference"]);
        ensure!(lines.is_empty(), "{question} differs: {}", lines.join("; "));

        let best = ranking.moves.first().map_or(ranking.value, |it| it.worth);
        ensure!(
            ranking.moves.is_sorted_by_key(|it| it.after.at_least)
                && best.at_least == ranking.value.at_least,
            "{question}: the first move is not the best, or not worth what the position is"
        );
        let measured = engine.rank(&game, FiftyMoves::Measure(rule))?;
        let order =
            |it: &Ranking| Vec::from_iter(it.moves.iter().map(|it| (it.mv, it.worth.category())));
        ensure!(
            order(&measured) == order(&ranking),
            "{question}: the second table changes the answer"
        );
        ensure!(
            engine.outlook(&game, FiftyMoves::Obey(rule))? == ranking.value,
            "{question}: the value changes without the moves"
        );

        let any = |is_such: &dyn Fn(&Outlook, Value) -> bool| {
            let is_such = |it: &_, at| engine.probe(at).is_ok_and(|plain| is_such(it, plain));
            usize::from(
                ranking
                    .moves
                    .iter()
                    .any(|it| is_such(&it.after, &it.position)),
            )
        };
        tally.castlings += usize::from(ranking.sans(&ranking.moves).concat().contains("O-O"));
        tally.drawn_by_clock +=
            any(&|it, _| it.basis == Basis::Zeroing && it.at_least != it.at_least.result());
        tally.drawn_by_repetition += any(&|it, _| it.basis == Basis::Repetition);
        tally.detours += any(&|it, plain| it.sure_mate().is_some_and(|it| it != plain));
    }
    Ok(tally)
}

fn found(engine: &Tablebase, rule: Rule, ranking: &Ranking) -> Result<Facts> {
    let words = |position: &Position, counters, outlook: &Outlook| -> Result<String> {
        let [dtm, dtz] = [Metric::Dtm, Metric::Dtz(rule)].map(|it| engine.probe_in(position, it));
        let (fen, category, is_dead) =
            (position.fen(counters), outlook.at_least, position.is_dead());
        let mate = outlook.sure_mate().filter(|&it| it != Value::Draw);
        Ok(format!(
            "{fen}; {}; {}; {category}; {is_dead}; {mate:?}",
            dtm?, dtz?
        ))
    };
    let (position, counters) = (&ranking.position, ranking.counters);
    let start = Facts::default().with("value", words(position, counters, &ranking.value)?);
    ranking.moves.iter().try_fold(start, |facts, it| {
        let counters = counters.after(position.turn(), it.is_zeroing);
        Ok(facts.with(
            &it.mv.to_string(),
            words(&it.position, counters, &it.after)?,
        ))
    })
}

fn expected(probe: &game::Probe, rule: Rule) -> Facts {
    let words = |fen: &str, [dtm, dtz, mate]: [reference::Value; 3], category, is_dead| {
        let Ok(game) = fen.parse::<Entry>().map(|it| it.game()) else {
            return format!("{fen}, which is illegal");
        };
        // The engine's reader gives the rights its own letters, but must drop none of them.
        let rights = |fen: &str| fen.split(' ').nth(2).map(|it| it.trim_matches('-').len());
        let fen = if rights(&game.fen()) == rights(fen) {
            game.fen()
        } else {
            fen.to_owned()
        };
        let fits = |&it: &Value| {
            matches!(category, "win" | "loss") && rule.allows_mate(game.counters().clock, it)
        };
        let [dtm, dtz] = [dtm, dtz].map(|it| describe(cell_of(it)));
        format!(
            "{fen}; {dtm}; {dtz}; {category}; {is_dead}; {:?}",
            cell_of(mate).filter(fits)
        )
    };
    let value = words(
        &probe.fen,
        [probe.dtm, probe.dtz, probe.mate],
        probe.category,
        probe.insufficient_material,
    );
    probe
        .moves
        .iter()
        .fold(Facts::default().with("value", value), |facts, it| {
            facts.with(
                &it.uci,
                words(
                    &it.fen,
                    [it.dtm, it.dtz, it.mate],
                    it.category,
                    it.insufficient_material,
                ),
            )
        })
}

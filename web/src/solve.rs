//! Whole solves, each from nothing, so that their times and counts mean what they say.

use fourmen_broken_reference::chess::WrongRule;
use fourmen_engine::chess::{Metric, Rule, Tablebase};
use fourmen_engine::chomp;
use fourmen_reference::chess::{Counts, Solver};
use serde_json::{Value as Json, json};

use crate::protocol::{Callback, Ending, Reply, Stage};

pub fn by_engine(
    ending: &Ending,
    rule_plies: Option<u16>,
    segments: usize,
    audit: bool,
    callback: Callback,
) -> Reply {
    let (material, board) = ending.parse()?;
    let tablebase = Tablebase::new(callback.options().segments(segments));
    let rule = rule_plies.map(Rule::new).transpose()?;
    let solution = tablebase.solve_in(material, board, rule.map_or(Metric::Dtm, Metric::Dtz))?;
    callback.finished(Stage::Solve);
    let mut report = solution.report();
    callback.finished(Stage::Count);
    if audit {
        report.audit_violations = Some(tablebase.audit(solution.table())?);
        callback.finished(Stage::Audit);
    }
    let record = rule.is_none().then(|| report.to_record().to_vec());
    Ok(json!({ "report": report, "record": record }))
}

pub fn by_reference(ending: &Ending, wrong_rule: Option<&str>, callback: Callback) -> Reply {
    let (material, board) = ending.parse()?;
    let mut solver = match wrong_rule {
        Some(name) => WrongRule::named(name)
            .ok_or_else(|| format!("no wrong rule is named {name:?}"))?
            .solver(),
        None => Solver::new(),
    };
    let table = solver.solve(&material.to_string(), board.width(), board.height())?;
    callback.finished(Stage::Solve);
    Ok(reference_counts(&table.counts()))
}

/// The reference's counts under the names of the engine's report.
pub fn reference_counts(counts: &Counts) -> Json {
    json!({
        "positions": counts.positions,
        "won": counts.won,
        "lost": counts.lost,
        "draws": counts.draws,
        "invalid": counts.invalid,
        "deepest_plies": counts.deepest_plies,
        "deepest_fen": counts.deepest_fen,
        "unique_defence_draws": counts.unique_defence_draws,
        "bishop_split": counts.bishop_split.map(|split| json!({
            "same_lost": split.same_lost,
            "same_won": split.same_won,
            "opposite_lost": split.opposite_lost,
            "opposite_won": split.opposite_won,
        })),
        "histogram": counts.histogram,
        "fingerprint": counts.fingerprint,
    })
}

pub fn size(ending: &Ending) -> Reply {
    let (material, board) = ending.parse()?;
    Ok(material.positions(board).into())
}

pub fn chomp(rows: &[u32]) -> Reply {
    let position = chomp::Position::from_rows(rows)?;
    let game = chomp::Game::new(position.clone(), chomp::Rules::default())?;
    let solution = game.solve(&chomp::Options::default())?;
    let bites = solution.winning_bites(&position)?;
    let mut replies = Vec::new();
    // The poison comes first.
    for bite in position.cells().skip(1) {
        if let Some(reply) = solution.winning_bites(&position.bite(&bite)?)?.first() {
            replies.push(json!({ "bite": bite.coordinates(), "reply": reply.coordinates() }));
        }
    }
    Ok(json!({
        "losing_bites": replies,
        "winning_bites": bites.iter().map(chomp::Cell::coordinates).collect::<Json>(),
        "fingerprint": solution.fingerprint(),
    }))
}

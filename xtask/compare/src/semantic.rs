//! The semantic fields of a table, from the engine's report and from the reference's counts.

use fourmen_engine::chess::Report;
use fourmen_reference::chess::{Counts, zeroing};

use crate::facts::Facts;

/// The two types share no code, but name their fields alike.
macro_rules! facts {
    ($table:expr) => {{
        let split = $table.bishop_split.iter();
        let split = split.map(|it| [it.same_lost, it.same_won, it.opposite_lost, it.opposite_won]);
        Facts::default()
            .with("positions", $table.positions)
            .with("won", $table.won)
            .with("lost", $table.lost)
            .with("draws", $table.draws)
            .with("invalid", $table.invalid)
            .with_option("deepest_plies", $table.deepest_plies)
            .with("unique_defence_draws", $table.unique_defence_draws)
            .with_list("bishop_split", split.flatten())
            .with_option("deepest_fen", $table.deepest_fen.as_ref())
            .with("fingerprint", &$table.fingerprint)
            .with_list("histogram", &$table.histogram)
    }};
}

/// The same for the distance to zeroing, of which a report keeps some fields apart.
macro_rules! zeroing_facts {
    ($table:expr, $zeroing:expr) => {
        Facts::default()
            .with("positions", $table.positions)
            .with("won", $table.won)
            .with("lost", $table.lost)
            .with("cursed_wins", $zeroing.cursed_wins)
            .with("blessed_losses", $zeroing.blessed_losses)
            .with("draws", $table.draws)
            .with("invalid", $table.invalid)
            .with_option("deepest_plies", $table.deepest_plies)
            .with_option("deepest_fen", $table.deepest_fen.as_ref())
            .with("fingerprint", &$table.fingerprint)
            .with_list("win_histogram", &$zeroing.win_histogram)
            .with_list("loss_histogram", &$zeroing.loss_histogram)
    };
}

pub fn of_report(report: &Report) -> Facts {
    match &report.zeroing {
        Some(zeroing) => zeroing_facts!(report, zeroing),
        None => facts!(report),
    }
}

pub fn of_zeroing_counts(counts: &zeroing::Counts) -> Facts {
    zeroing_facts!(counts, counts)
}

pub fn of_counts(counts: &Counts) -> Facts {
    facts!(counts)
}

#[cfg(test)]
mod tests {
    use fourmen_engine::chess::TableKey;

    use super::*;
    use crate::ending::Keys as _;
    use crate::solvers;

    #[test]
    fn every_field_of_a_report_is_compared_unless_it_is_a_name_or_a_cost() {
        let report = solvers::report(TableKey::named("KBBvK", "3x3")).unwrap();
        let (json, facts) = (serde_json::to_value(&report).unwrap(), of_report(&report));
        let fields = json.as_object().unwrap().keys();
        let mut left_out: Vec<_> = fields.filter(|name| facts.get(name).is_none()).collect();
        left_out.sort();
        assert_eq!(
            left_out,
            [
                "audit_violations",
                "board",
                "material",
                "metric",
                "operations",
                "rounds",
                "solve_micros",
                "threads"
            ]
        );
    }
}

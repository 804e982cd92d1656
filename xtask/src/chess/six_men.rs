//! Six men on tiny boards, in both metrics: against the reference, by the audit, and as snapshots.

use anyhow::Result;
use fourmen_compare::ending::{Keys as _, board};
use fourmen_compare::zeroing::probes;
use fourmen_compare::zeroing::solvers::reference_solver;
use fourmen_compare::{positions, solvers};
use fourmen_engine::chess::{Material, TableKey};

use super::audit;
use super::positions::passed;
use crate::game::SnapshotRows;
use crate::gate::{Context, Tier};

/// Short enough to draw many wins on these boards.
const RULE: u16 = 6;

/// A board, the lowest tier that solves its endings, and those.
#[rustfmt::skip]
const BOARDS: [(&str, Tier, &[&str]); 4] = [
    // Three against three, four against two and five against one; with pawns, and with Black the stronger.
    ("3x3", Tier::Default, &["KQRvKBN", "KRBNvKQ", "KRBNNvK", "KNPvKNP", "KRvKBNN"]),
    // Two pairs, and three and four identical men.
    ("4x3", Tier::Default, &["KRRvKNN", "KNNNvKR", "KNNNNvK"]),
    // The smallest board on which a pawn moves without promoting.
    ("3x4", Tier::Full, &["KQRvKBN", "KQRBNvK", "KRPvKRP", "KPPPPvK", "KNNNPvK"]),
    ("4x4", Tier::Full, &["KBBNNvK", "KBBvKBB", "KBBBvKN", "KBBBBvK"]),
];

/// En passant needs eight ranks, which is too much for the reference.
const EN_PASSANT: (&str, &str) = ("KPPPvKP", "3x8");

/// The audit's faults are planted in this one.
const PLANTED_IN: (&str, &str) = ("KNNNvKR", "3x3");

/// Distances to mate.
pub fn snapshots() -> Vec<SnapshotRows<TableKey>> {
    let snapshot = |(board, tier, materials): (_, _, &[&str])| SnapshotRows {
        name: format!("six-men/{board}"),
        tier,
        rows: Vec::from_iter(materials.iter().map(|it| TableKey::named(it, board))),
    };
    BOARDS.map(snapshot).into()
}

pub fn zeroing_snapshots() -> Vec<SnapshotRows<TableKey>> {
    let under_rule = |to_mate: SnapshotRows<TableKey>| SnapshotRows {
        name: format!("{}-zeroing", to_mate.name),
        tier: to_mate.tier,
        rows: Vec::from_iter(to_mate.rows.iter().map(|row| row.under(RULE))),
    };
    snapshots().into_iter().map(under_rule).collect()
}

/// The rows of this tier, in groups of one board and metric, which share sub-tables. Largest first.
fn groups(cx: &Context) -> Vec<Vec<TableKey>> {
    let all = snapshots().into_iter().chain(zeroing_snapshots()).rev();
    let of_tier = all.filter(|it| it.tier <= cx.tier.max(Tier::Default));
    of_tier.map(|it| it.rows).collect()
}

pub fn against_reference(cx: &Context) -> Result<String> {
    let mut groups = groups(cx);
    if cx.tier == Tier::Full {
        let all = TableKey::each_on(board("3x3"), Material::with_men(6));
        groups.push(all.iter().map(|it| it.under(RULE)).collect());
        groups.push(all);
    }
    cx.each(&groups, |group| match group[0].metric.rule() {
        None => positions::sharing_tables(group, solvers::reference_solver(group[0])),
        Some(_) => probes::values(group, reference_solver(group[0])?),
    })?;
    Ok(passed(&groups.concat()))
}

pub fn audit(cx: &Context) -> Result<String> {
    let in_both = |(material, board)| {
        let ending = TableKey::named(material, board);
        vec![ending, ending.under(RULE)]
    };
    let mut sound = groups(cx).concat();
    if cx.tier == Tier::Full {
        sound.extend(in_both(EN_PASSANT));
    }
    audit::sound_and_planted(cx, &sound, &in_both(PLANTED_IN))
}

#[cfg(test)]
mod tests {
    use fourmen_broken_reference::chess::{WrongRule, zeroing};

    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_wrong_value_of_six_men_is_red_in_both_metrics() {
        let ending = TableKey::named("KNNNvKR", "3x3");
        let solver = WrongRule::named("stalemate-as-mate").unwrap().solver();
        assert_red(
            positions::sharing_tables(&[ending], solver),
            "the shallowest is",
        );
        let wrong = zeroing::WrongRule::named("capture-does-not-zero").unwrap();
        assert_red(
            probes::values(&[ending.under(RULE)], wrong.solver(RULE).unwrap()),
            "the shallowest is",
        );
    }
}

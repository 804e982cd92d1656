//! The engine's answers are the ones that were last reviewed.

use anyhow::Result;

use crate::snapshot;
use crate::verify::{Check, Context, Outcome, Tier};

pub const CHECK: Check = Check::new(
    "snapshots",
    Tier::Quick,
    "no answer has changed, and no snapshot is missing or unused",
    run,
);

fn run(cx: &Context) -> Result<Outcome> {
    let mut snapshots = snapshot::all();
    snapshot::require_exact_files(&snapshot::folder(), &snapshots)?;
    snapshots.retain(|snapshot| snapshot.tier.is_some_and(|tier| tier <= cx.tier));
    let rows = cx.each_in_turn(&snapshots, |snapshot| snapshot.compare(cx))?;
    let rows: usize = rows.iter().sum();
    Ok(Outcome::Pass(format!(
        "{rows} rows in {} files are unchanged",
        snapshots.len()
    )))
}

//! The engine's answers are the ones that were last reviewed.

use anyhow::Result;

use crate::snapshot;
use crate::verify::{Check, Context, Outcome, Tier, require_none};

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
    let results: Vec<_> = snapshots
        .iter()
        .map(|snapshot| snapshot.compare(cx))
        .collect();
    let errors = results.iter().filter_map(|result| result.as_ref().err());
    require_none(errors.map(|error| format!("{error:#}")))?;
    let rows: usize = results.into_iter().flatten().sum();
    Ok(Outcome::Pass(format!(
        "{rows} rows in {} files are unchanged",
        snapshots.len()
    )))
}

//! `cargo xtask bless`: updates the snapshots, but only with rows that the reference confirms.

use std::fs;

use anyhow::{Context as _, Result, ensure};

use crate::gate::Context;
use crate::snapshot::environment::{self, Snapshots};
use crate::snapshot::{Rows, Snapshot, orphans};

#[derive(clap::Args)]
pub struct Args {
    /// Only the snapshots whose names start like this, such as `classes/4x4` or `controls`
    #[arg(value_name = "PREFIX", default_value = "", hide_default_value = true)]
    prefix: String,
}

pub fn run(args: &Args, all: &[Snapshot]) -> Result<()> {
    environment::pin(Snapshots::Overwrite)?;
    let chosen: Vec<_> = all
        .iter()
        .filter(|snapshot| snapshot.name.starts_with(&args.prefix))
        .collect();
    ensure!(
        !chosen.is_empty(),
        "no snapshot's name starts with `{}`",
        args.prefix
    );

    // Nothing is written until every row has been confirmed.
    let mut updates = Vec::new();
    for &snapshot in &chosen {
        // A file that cannot be read, say after a merge conflict, vouches for no row.
        let stored = Rows::read(&snapshot.path()).unwrap_or_default();
        let update = Context::shown(&snapshot.name, |cx| review(cx, snapshot, &stored));
        let update = update.context("refused, and no snapshot was written")?;
        updates.extend(update.map(|rows| (snapshot, rows)));
    }
    for (snapshot, rows) in &updates {
        snapshot.assert(rows)?;
    }
    for orphan in orphans(all)? {
        fs::remove_file(&orphan)?;
        println!("removed the orphan {}", orphan.display());
    }
    println!("{} of {} snapshots updated", updates.len(), chosen.len());
    Ok(())
}

/// The fresh rows if they differ from `stored`, after printing the changes and confirming them.
fn review(cx: &Context, snapshot: &Snapshot, stored: &Rows) -> Result<Option<Rows>> {
    let fresh = (snapshot.take)(cx)?;
    if fresh == *stored {
        return Ok(None);
    }
    cx.progress.suspend(|| {
        println!("{}", snapshot.file());
        for change in fresh.changes_from(stored) {
            println!("  {}", change.replace('\n', "\n  "));
        }
    });
    let changed: Vec<_> = fresh
        .0
        .iter()
        .filter(|(key, facts)| stored.get(key) != Some(facts))
        .collect();
    if !changed.is_empty() {
        cx.each(&changed, |(key, facts)| (snapshot.confirm)(key, facts))?;
    }
    Ok(Some(fresh))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::toy::{self, Toy};
    use crate::game::{Game, snapshots};
    use crate::support::expect::assert_red;

    const RIGHT: &str = "1: lost=1 fingerprint=0\n5: lost=2 fingerprint=0,3\n";

    fn review_toy<G: Game>(stored: &str) -> Result<Option<String>> {
        let snapshot = snapshots::<G>().pop().unwrap();
        let update = review(&Context::quick(), &snapshot, &stored.parse()?)?;
        Ok(update.map(|rows| rows.to_string()))
    }

    #[test]
    fn an_unchanged_snapshot_is_left_alone() {
        assert_eq!(review_toy::<Toy<{ toy::SOUND }>>(RIGHT).unwrap(), None);
    }

    #[test]
    fn a_change_that_the_reference_confirms_is_accepted() {
        let update = review_toy::<Toy<{ toy::SOUND }>>(&RIGHT.replace("lost=2", "lost=9"));
        assert_eq!(update.unwrap().as_deref(), Some(RIGHT));
    }

    #[test]
    fn a_change_that_the_reference_contradicts_is_refused() {
        assert_red(
            review_toy::<Toy<{ toy::WRONG_ENGINE }>>(RIGHT),
            "engine 3, reference 2",
        );
    }

    #[test]
    fn deleting_the_snapshot_does_not_get_a_wrong_row_in() {
        assert_red(
            review_toy::<Toy<{ toy::WRONG_ENGINE }>>(""),
            "engine 3, reference 2",
        );
    }
}

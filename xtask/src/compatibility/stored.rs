//! The files that a release wrote, which must keep opening.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use fourmen_compare::{semantic, solvers};
use fourmen_engine::chess::{Board, Color, Folder, Metric, Report, Rule, TableKey, Tablebase};

use crate::support::files;
use crate::support::text::{require_none, sha256};

pub const FOLDER: &str = "engine/tests/stored";

pub fn record(checkout: &Path) -> Result<String> {
    files::checksums(&checkout.join(FOLDER), |_| true)
}

pub fn require_readable(root: &Path, recorded: &str) -> Result<String> {
    let problem = |line: &str| {
        let (hash, name) = line.split_once("  ").unwrap_or(("", line));
        let error = open(&root.join(FOLDER).join(name), hash).err()?;
        Some(format!("{FOLDER}/{name}: {error:#}"))
    };
    let lines = BTreeSet::from_iter(recorded.lines());
    require_none(lines.iter().copied().filter_map(problem))?;
    ensure!(!lines.is_empty(), "no stored file is recorded");
    Ok(format!("{} stored files", lines.len()))
}

/// The file is as released, and all that it holds is what a fresh solve gives.
fn open(path: &Path, hash: &str) -> Result<()> {
    let bytes = files::read(path)?;
    ensure!(
        sha256(&bytes) == hash,
        "it is not the file that was released"
    );
    let fresh = |material, board, metric| {
        solvers::report(TableKey {
            material,
            board,
            metric,
        })
    };
    match path.extension().and_then(|kind| kind.to_str()) {
        Some("dtm" | "dtz") => {
            let table = Folder::new(path.parent().context("no folder")?).check(path)?;
            let is_right = table.fingerprint
                == fresh(table.key.material, table.key.board, table.key.metric)?.fingerprint;
            ensure!(is_right, "its values are not those of a fresh solve");
        }
        Some("rtbw" | "rtbz") => {
            let (engine, rule) = (Tablebase::default(), Rule::FIFTY_MOVES);
            let file = engine
                .check_syzygy(path)?
                .context("its seal is not known")?;
            let table = engine.table_in(file.material, Board::STANDARD, Metric::Dtz(rule))?;
            let is_right = |turn| file.longest_win(turn) == table.longest_win(turn);
            ensure!(
                Color::ALL.into_iter().all(is_right),
                "its longest win is not that of a fresh solve"
            );
        }
        Some("record") => {
            let mut read = Report::from_record(&bytes)?;
            let fresh = fresh(read.material, read.board, read.metric)?;
            read.histogram.clone_from(&fresh.histogram);
            let [read, fresh] = [read, fresh].each_ref().map(semantic::of_report);
            require_none(read.differences(&fresh, ["read", "solved"]))?;
        }
        _ => bail!("the check knows no reader for it"),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::support::expect::assert_red;
    use crate::support::workspace::root;

    #[test]
    fn an_old_file_that_is_unreadable_misread_replaced_or_gone_is_red() {
        for (name, byte, complaint) in [
            ("v1/KPvKP-3x4.dtm", 8, "damaged in its header"),
            ("syzygy/KRvK.rtbz", 3000, "damaged in its values"),
            ("v1/KBBvK-4x4.record", 4, "unreadable record"),
            ("v1/KBBvK-4x4.record", 104, "unique_defence_draws: read "),
        ] {
            let copy = tempfile::tempdir().unwrap();
            let (copy, path) = (copy.path(), copy.path().join(FOLDER).join(name));
            files::copy_sources(&root().join(FOLDER), &copy.join(FOLDER)).unwrap();
            let sound = record(copy).unwrap();
            require_readable(copy, &sound).unwrap();

            let mut bytes = fs::read(&path).unwrap();
            bytes[byte] ^= 1;
            fs::write(&path, bytes).unwrap();
            assert_red(require_readable(copy, &record(copy).unwrap()), complaint);
            assert_red(
                require_readable(copy, &sound),
                "not the file that was released",
            );
            fs::remove_file(&path).unwrap();
            assert_red(require_readable(copy, &sound), "cannot read");
        }
    }
}

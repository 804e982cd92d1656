//! Every position against the Gaviota files themselves.
//!
//! `gaviota.c` reads them through the system's Gaviota library. It is compiled only when this
//! check runs, so the workspace builds without that library and needs no `unsafe` for it.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context as _, Result, bail, ensure};
use fourmen_compare::ending::Keys as _;
use fourmen_compare::{mismatch, solvers, stream};
use fourmen_engine::chess::{Board, Material, Options, TableKey};
use xshell::cmd;

use crate::gate::Context;
use crate::support::tools::{capture, missing, succeeds};
use crate::support::workspace::shell;

/// A five-man file is sixty times as long to read, and its stream takes gigabytes.
const MOST_MEN: usize = 4;

/// A Gaviota file, as its name describes it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct TableFile {
    material: Material,
    /// The digit of `.cp4`, or 0 for no compression.
    scheme: usize,
}

pub fn check(cx: &Context) -> Result<String> {
    let Some(folder) = &cx.gaviota else {
        return Err(missing("no tables were given: add --gaviota DIR"));
    };
    let (files, larger) = list(folder)?;
    let scratch = tempfile::tempdir()?;
    let reader = scratch.path().join("reader");
    compile_reader(&reader)?;
    let positions = cx.each(&files, |file| {
        let ending = TableKey::mates(file.material, Board::STANDARD);
        let theirs = read(&reader, folder, file).with_context(|| ending.to_string())?;
        compare(ending, &theirs).map(|()| ending.positions())
    })?;
    let mut summary = format!(
        "{} positions of {} tables agree",
        positions.iter().sum::<u64>(),
        files.len()
    );
    if larger > 0 {
        summary += &format!("; {larger} files of more than {MOST_MEN} men were not read");
    }
    Ok(summary)
}

/// The files to compare, and the number that have too many men.
fn list(folder: &Path) -> Result<(Vec<TableFile>, usize)> {
    let mut files = Vec::new();
    for entry in
        fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        files.extend(TableFile::named(&entry?.file_name()));
    }
    files.sort();
    let larger = files
        .extract_if(.., |file| file.material.men() > MOST_MEN)
        .count();
    ensure!(
        !files.is_empty(),
        "{} holds no Gaviota table such as kqk.gtb.cp4",
        folder.display()
    );
    Ok((files, larger))
}

impl TableFile {
    fn named(name: &OsStr) -> Option<TableFile> {
        let (material, suffix) = name.to_str()?.split_once(".gtb")?;
        let scheme = ["", ".cp1", ".cp2", ".cp3", ".cp4"]
            .iter()
            .position(|&it| it == suffix)?;
        Some(TableFile {
            material: material.parse().ok()?,
            scheme,
        })
    }
}

fn compile_reader(program: &Path) -> Result<()> {
    let sh = shell()?;
    let cc = env::var_os("CC").unwrap_or_else(|| "cc".into());
    if !succeeds(cmd!(sh, "{cc} -E -x c -").stdin("#include <gtb-probe.h>\n")) {
        return Err(missing(
            "no C compiler with gtb-probe.h: on Debian, install gcc and libgaviotatb-dev",
        ));
    }
    let compile = cmd!(sh, "{cc} -O2 -o {program} -x c - -lgaviotatb -lpthread -lm");
    capture(compile.stdin(include_str!("gaviota.c"))).map(drop)
}

fn read(reader: &Path, folder: &Path, file: &TableFile) -> Result<Vec<u8>> {
    let arguments = [file.scheme.to_string(), file.material.to_string()];
    let output = Command::new(reader).arg(folder).args(arguments).output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "the reader failed ({}): {}",
        output.status,
        complaint.trim()
    );
    Ok(output.stdout)
}

fn compare(ending: TableKey, theirs: &[u8]) -> Result<()> {
    let mut ours = Vec::new();
    let solution = solvers::tablebase(Options::default()).solve(ending.material, ending.board)?;
    solution.table().write_stream(&mut ours)?;
    if ours == theirs {
        return Ok(());
    }
    let pairs = stream::cells(&ours)
        .zip(stream::cells(theirs))
        .map(Into::into);
    mismatch::require_equal(ending, ["engine", "Gaviota"], pairs)?;
    bail!(
        "{ending}: the engine wrote {} bytes, Gaviota {}",
        ours.len(),
        theirs.len()
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn one_different_or_missing_position_is_red() {
        let ending = TableKey::named("KQvK", "3x3");
        let mut theirs = solvers::reference(ending).unwrap().stream();
        compare(ending, &theirs).unwrap();
        assert_red(
            compare(ending, &theirs[..1000]),
            "wrote 1458 bytes, Gaviota 1000",
        );
        *theirs.iter_mut().find(|byte| **byte == 3).unwrap() = 5;
        assert_red(
            compare(ending, &theirs),
            "engine: win in 1 ply; Gaviota: win in 3 plies",
        );
    }

    #[test]
    fn a_folder_without_tables_is_red() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kqk.rtbw"), "").unwrap();
        assert_red(list(folder.path()), "holds no Gaviota table");
    }

    #[test]
    fn a_name_gives_material_and_compression() {
        let expected = TableFile {
            material: "KQvKR".parse().unwrap(),
            scheme: 2,
        };
        assert_eq!(TableFile::named("kqkr.gtb.cp2".as_ref()), Some(expected));
    }
}

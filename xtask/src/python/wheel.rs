//! `cargo xtask wheel`, and the two ways in which pip delivers fourmen.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::release::{binary, install, licences};
use crate::support::toolchain::Toolchain;
use crate::support::tools::{capture, missing, shell_in, succeeds};
use crate::support::workspace::{root, target_dir};
use crate::support::{files, installed};

/// Prints KQvK's longest mate, a mate in one, and a table's shape, if the types have come along.
const TRIAL: &str = "import fourmen, importlib.resources as files
assert (files.files(fourmen) / 'py.typed').is_file() and (files.files(fourmen) / '_native.pyi').is_file()
print(fourmen.solve('KQK')['deepest_plies'], fourmen.probe('k2/2Q/1K1 w').dtm, fourmen.table('KRRK', '3x3').codes.shape)";
const EXPECTED: &str = "20 1 (2, 9, 9, 9, 9)";

pub fn run() -> Result<()> {
    let (scratch, folder) = (tempfile::tempdir()?, target_dir().join("dist"));
    let wheel = build(scratch.path())?;
    install_and_try_out(wheel.as_os_str())?;
    fs::create_dir_all(&folder)?;
    let kept = folder.join(wheel.strip_prefix(scratch.path())?);
    fs::copy(wheel, &kept)?;
    eprintln!("Wrote {}", kept.display());
    Ok(())
}

pub fn check() -> Result<String> {
    let scratch = tempfile::tempdir()?;
    let wheel = build(scratch.path())?;
    install_and_try_out(wheel.as_os_str()).context("from the wheel")?;
    let repository = install::repository_of(&root())?;
    let url = format!("git+file://{}", repository.path().display());
    install_and_try_out(url.as_ref()).context("from a git URL")?;
    let name = wheel.strip_prefix(scratch.path())?.display();
    Ok(format!("{name} and a git URL both solve, probe and judge"))
}

/// Builds from a copy of the sources, into an `empty` folder.
fn build(empty: &Path) -> Result<PathBuf> {
    let (python, copy) = (installed::python()?, tempfile::tempdir()?);
    let sh = shell_in(copy.path())?;
    if !succeeds(cmd!(sh, "{python} -m maturin --version")) {
        return Err(missing(
            "maturin is not installed: run `bash ci/setup.sh python`",
        ));
    }
    files::copy_sources(&root(), copy.path())?;
    let toolchain = Toolchain::pinned(&root())?;
    let notices = licences::notices(&root(), &["fourmen-python"], toolchain.host())?;
    fs::write(copy.path().join("LICENSE-THIRD-PARTY"), notices)?;
    sh.set_var("CARGO_TARGET_DIR", copy.path().join("target"));
    capture(cmd!(sh, "{python} -m maturin build --out {empty}"))?;
    Ok(empty.join(
        files::list(empty)?
            .pop()
            .context("maturin wrote no wheel")?,
    ))
}

/// In a new virtual environment, outside the checkout.
fn install_and_try_out(source: &OsStr) -> Result<()> {
    let (python, place) = (installed::python()?, tempfile::tempdir()?);
    let (sh, bin) = (
        shell_in(place.path())?,
        if cfg!(windows) { "Scripts" } else { "bin" },
    );
    capture(cmd!(sh, "{python} -m venv venv"))?;
    let bin = place.path().join("venv").join(bin);
    let python = bin.join("python");
    capture(cmd!(
        sh,
        "{python} -m pip install --quiet --no-cache-dir {source}"
    ))?;
    try_package(&python)?;
    binary::try_out(&bin)
}

fn try_package(python: &Path) -> Result<()> {
    let elsewhere = tempfile::tempdir()?;
    let sh = shell_in(elsewhere.path())?;
    let printed = capture(cmd!(sh, "{python} -I -c {TRIAL}").env("FOURMEN_DIR", elsewhere.path()))?;
    ensure!(
        printed.trim() == EXPECTED,
        "the package gave `{printed}`, not `{EXPECTED}`"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn other_answers_are_red() {
        assert_red(try_package(Path::new("echo")), "not `20 1 (2, 9, 9, 9, 9)`");
    }
}

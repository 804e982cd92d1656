//! The Python package: its tests, and its wheel.

pub mod wheel;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;
use xshell::cmd;

use crate::clients::agreement::{self, Case};
use crate::support::tools::capture;
use crate::support::workspace::{root, shell};
use crate::support::{files, installed, packages};

pub fn tests() -> Result<String> {
    run_tests(&root().join("python/tests"))
}

pub fn agreement() -> Result<String> {
    agrees("")
}

/// After the Python statements of a `prelude`.
fn agrees(prelude: &str) -> Result<String> {
    let ((python, _), cases) = (installed::python_with_tools()?, agreement::cases()?);
    let (sh, site) = (shell()?, site(&root())?);
    let script = format!("{prelude}\n{}", include_str!("agreement.py"));
    let questions = String::from_iter(cases.iter().map(|it| format!("{}\n", it.question)));
    let command = cmd!(sh, "{python} -B -c {script}").stdin(questions);
    let printed = capture(
        command
            .env("PYTHONPATH", site.path())
            .env("FOURMEN_DIR", site.path()),
    )?;
    let said = printed.lines().map(Into::into).collect();
    agreement::require("Python", &Vec::from_iter(&cases), said, Case::answer)
}

/// A folder for `PYTHONPATH` that holds the package of a checkout, with the module that cargo builds
/// with the workspace. A wheel would compile the engine once more.
pub fn site(checkout: &Path) -> Result<TempDir> {
    let (site, built) = (
        TempDir::new()?,
        packages::build(checkout, &["build", "--workspace", "--lib"])?,
    );
    let module = built.iter().find(|it| it.target.name == "fourmen_python");
    let module = module.and_then(|it| it.filenames.first());
    let package = site.path().join("fourmen");
    files::copy_sources(&checkout.join("python/fourmen"), &package)?;
    let name = if cfg!(windows) {
        "_native.pyd"
    } else {
        "_native.abi3.so"
    };
    fs::copy(
        module.context("cargo built no Python module")?,
        package.join(name),
    )?;
    Ok(site)
}

fn run_tests(folder: &Path) -> Result<String> {
    let (python, _) = installed::python_with_tools()?;
    let (sh, site) = (shell()?, site(&root())?);
    sh.set_var("PYTHONPATH", site.path());
    sh.set_var("PYTHONDONTWRITEBYTECODE", "1");
    sh.set_var("PYTEST_ADDOPTS", "");
    let printed = capture(cmd!(
        sh,
        "{python} -m pytest --quiet -p no:cacheprovider {folder}"
    ))?;
    let summary = printed
        .lines()
        .last()
        .and_then(|line| line.split(" in ").next());
    Ok(summary.unwrap_or_default().into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;

    #[test]
    #[ignore = "needs Python"]
    fn answers_without_the_rule_do_not_agree() {
        let careless = "import fourmen, functools\nfourmen.analyse = functools.partial(fourmen.analyse, fifty=False)";
        assert_red_or_skipped(agrees(careless), "`, the library `");
    }

    #[test]
    #[ignore = "needs Python"]
    fn a_wrong_value_is_red_and_so_is_no_test() {
        let wrong =
            "import fourmen\ndef test_it():\n    assert fourmen.probe('k2/2Q/1K1 w').dtm == 3\n";
        for (source, complaint) in [(wrong, "assert 1 == 3"), ("", "no tests ran")] {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join("test_planted.py"), source).unwrap();
            assert_red_or_skipped(run_tests(folder.path()), complaint);
        }
    }
}

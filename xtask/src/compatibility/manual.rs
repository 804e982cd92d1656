//! Programs that hold the examples and names of a release's manual, run against today's libraries.
//!
//! Of a name that no example uses, only the signature is held. The tests and the snapshots hold
//! what it does.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use crate::python;
use crate::support::tools::capture;
use crate::support::workspace::shell;
use crate::support::{installed, packages};

/// Compiles `program` against the engine as it is built, and runs it.
pub fn rust(root: &Path, program: &Path) -> Result<String> {
    let built = packages::built(root)?;
    let engine = built.iter().find(|it| it.target.name == "fourmen_engine");
    let engine = &engine.context("cargo built no engine")?.filenames[0];
    let crates = engine.parent().context("the engine is in no folder")?;
    let sh = shell()?;
    let scratch = sh.create_temp_dir()?;
    let binary = scratch.path().join("manual.exe");
    capture(cmd!(
        sh,
        "rustc --edition=2024 --cap-lints=allow {program} -o {binary} --extern=fourmen_engine={engine} -Ldependency={crates}"
    ))?;
    capture(cmd!(sh, "{binary}"))?;
    Ok("the manual's Rust".into())
}

pub fn python(root: &Path, session: &Path) -> Result<String> {
    let ((python, _), site) = (installed::python_with_tools()?, python::site(root)?);
    let sh = shell()?;
    let no_tables = sh.create_temp_dir()?;
    sh.set_var("PYTHONPATH", site.path());
    sh.set_var("FOURMEN_DIR", no_tables.path());
    capture(cmd!(sh, "{python} -B -m doctest {session}"))?;
    let lines = super::read(session)?.matches(">>> ").count();
    ensure!(lines > 0, "{} has no example", session.display());
    Ok(format!("{lines} lines give what the manual shows"))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::support::expect::{assert_red, assert_red_or_skipped};
    use crate::support::workspace::root;

    /// Runs the release's program with one word changed, as if the library had changed it.
    fn altered(
        check: fn(&Path, &Path) -> Result<String>,
        file: &str,
        [old, new]: [&str; 2],
    ) -> Result<String> {
        let (folder, text) = (
            tempfile::tempdir()?,
            fs::read_to_string(root().join(super::super::LAST).join(file))?,
        );
        fs::write(folder.path().join(file), text.replace(old, new))?;
        check(&root(), &folder.path().join(file))
    }

    #[test]
    fn a_renamed_method_and_another_answer_are_red() {
        let altered = |change| altered(rust, "manual.rs", change);
        assert_red(altered([".best_line(", ".line("]), "no method named `line`");
        assert_red(altered(["by Kc6", "by Kc5"]), "by Kc5");
    }

    #[test]
    #[ignore = "needs Python"]
    fn a_renamed_python_parameter_and_another_answer_are_red() {
        let altered = |change| altered(python, "manual.pycon", change);
        assert_red_or_skipped(altered(["audit=", "check="]), "unexpected keyword argument");
        assert_red_or_skipped(altered(["'Kc6'", "'Kc5'"]), "'Kc5'");
    }
}

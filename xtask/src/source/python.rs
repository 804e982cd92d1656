//! The linter and the type checker on the Python package and scripts.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::support::tools::{capture, shell_in};
use crate::support::workspace::root;
use crate::support::{files, installed};

pub fn lint(folder: &Path) -> Result<String> {
    let (sh, (python, _)) = (shell_in(folder)?, installed::python_with_tools()?);
    let mut scripts = files::list(folder)?;
    scripts.retain(|file| file.extension().is_some_and(|it| it == "py" || it == "pyi"));
    ensure!(!scripts.is_empty(), "there is no Python script");
    let (scripts, cache) = (&scripts, root().join("target/mypy"));
    capture(cmd!(sh, "{python} -m ruff check --no-cache {scripts...}"))?;
    // Tests need no annotations.
    let typed = scripts
        .iter()
        .filter(|file| !file.starts_with("python/tests"));
    capture(cmd!(
        sh,
        "{python} -m mypy --strict --cache-dir {cache} {typed...}"
    ))?;
    Ok(format!("{} files", scripts.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;

    #[test]
    #[ignore = "needs ruff and mypy"]
    fn a_lint_and_a_wrong_type_are_red() {
        for (script, complaint) in [
            ("import os\n", "F401"),
            ("count: int = 'one'\n", "[assignment]"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join("planted.py"), script).unwrap();
            assert_red_or_skipped(lint(folder.path()), complaint);
        }
    }
}

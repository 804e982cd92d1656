//! The gate's checks on the page.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{node, site, wasm};
use crate::support::text::sha256;
use crate::support::tools::capture;

pub fn reproducible() -> Result<String> {
    let builder = wasm::Builder::find()?;
    let hash = sha256(&builder.build_twice()?);
    Ok(format!("SHA-256 {hash}, by {}", builder.compiler()))
}

pub fn page() -> Result<String> {
    let (chromium, folder) = (node::chromium()?, tempfile::tempdir()?);
    site::build(folder.path())?;
    browse(folder.path(), &chromium, ".")
}

pub fn typescript(sh: &Shell) -> Result<String> {
    capture(cmd!(sh, "npm run --silent types"))?;
    capture(cmd!(sh, "npm run --silent lint"))?;
    Ok("no type error, no warning".into())
}

/// Runs the end-to-end tests whose names match `pattern`.
fn browse(site: &Path, chromium: &Path, pattern: &str) -> Result<String> {
    let sh = node::browser_shell(site, chromium)?;
    sh.set_var("NO_COLOR", "1");
    let output = capture(cmd!(
        sh,
        "npm test --silent -- --test-name-pattern={pattern} tests/page.test.ts"
    ))?;
    let passed = output
        .lines()
        .find_map(|line| line.strip_prefix("ℹ pass ")?.parse::<u32>().ok());
    let passed = passed.unwrap_or(0);
    ensure!(passed > 0, "no end-to-end test ran");
    Ok(format!("{passed} end-to-end tests"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;

    /// Checks a page whose whole source is `source`, under the real configuration.
    fn check_source(source: &str) -> Result<String> {
        let sh = node::shell()?;
        // Inside `web/`, so that its packages are found; git and the real check pass over it.
        let folder = tempfile::tempdir_in(sh.create_dir("target")?)?;
        for file in ["package.json", "tsconfig.json", "eslint.config.ts"] {
            sh.copy_file(file, folder.path())?;
        }
        sh.change_dir(folder.path());
        sh.write_file("page/planted.ts", source)?;
        typescript(&sh)
    }

    #[test]
    fn a_type_error_is_red() {
        assert_red_or_skipped(check_source("export const one: number = 'one';"), "TS2322");
    }

    #[test]
    fn text_written_as_markup_is_red() {
        let source = "document.body.innerHTML = location.hash;";
        assert_red_or_skipped(check_source(source), "no-restricted-properties");
    }

    #[test]
    fn a_page_without_its_solvers_is_red() {
        let result = node::chromium().and_then(|chromium| {
            let folder = tempfile::tempdir()?;
            site::bundle(folder.path(), b"\0asm\x01\0\0\0")?;
            browse(folder.path(), &chromium, "played to mate")
        });
        assert_red_or_skipped(result, "A worker failed");
    }
}

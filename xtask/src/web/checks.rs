//! The gate's checks on the page.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::node::Browser;
use super::{site, wasm};
use crate::support::text::{require_none, sha256};
use crate::support::tools::capture;

pub fn reproducible() -> Result<String> {
    let builder = wasm::Builder::find()?;
    let hash = sha256(&builder.build_twice()?);
    Ok(format!("SHA-256 {hash}, by {}", builder.compiler()))
}

pub fn page(browser: Browser) -> Result<String> {
    let (sh, folder) = (browser.shell()?, tempfile::tempdir()?);
    site::build(folder.path())?;
    browse(&sh, folder.path(), ".")
}

pub fn typescript(sh: &Shell) -> Result<String> {
    // With more room for young objects, both tools spend less time collecting garbage.
    sh.set_var("NODE_OPTIONS", "--max-semi-space-size=64");
    let runs = ["types", "lint"].map(|script| capture(cmd!(sh, "npm run --silent {script}")));
    require_none(
        runs.into_iter()
            .filter_map(|run| Some(format!("{:#}", run.err()?))),
    )?;
    Ok("no type error, no warning".into())
}

/// Runs the end-to-end tests whose names match `pattern`.
fn browse(sh: &Shell, site: &Path, pattern: &str) -> Result<String> {
    sh.set_var("FOURMEN_SITE", site);
    sh.set_var("NO_COLOR", "1");
    let output = capture(cmd!(
        sh,
        "npm test --silent -- --test-name-pattern={pattern} tests/page.test.ts"
    ))?;
    let count = |label| {
        let mut counts = output.lines().filter_map(|line| line.strip_prefix(label));
        counts.find_map(|it| it.parse::<u32>().ok()).unwrap_or(0)
    };
    let passed = count("ℹ pass ");
    ensure!(passed > 0, "no end-to-end test ran");
    Ok(match count("ℹ skipped ") {
        0 => format!("{passed} end-to-end tests"),
        skipped => format!(
            "{passed} end-to-end tests; SKIP {skipped} that this browser's driver cannot perform"
        ),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::expect::assert_red_or_skipped;
    use crate::support::tools::Missing;
    use crate::web::node;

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
    #[ignore = "needs Node.js"]
    fn a_type_error_and_text_written_as_markup_are_each_red() {
        let source = "export const one: number = 'one';\ndocument.body.innerHTML = location.hash;";
        match check_source(source) {
            Err(error) if error.is::<Missing>() => eprintln!("SKIP {error}"),
            result => {
                let message = result.unwrap_err().to_string();
                assert!(message.contains("TS2322"), "{message}");
                assert!(message.contains("no-restricted-properties"), "{message}");
            }
        }
    }

    fn browse_without_solvers(browser: Browser) -> Result<String> {
        let (sh, folder) = (browser.shell()?, tempfile::tempdir()?);
        site::bundle(folder.path(), b"\0asm\x01\0\0\0")?;
        browse(&sh, folder.path(), "played to mate")
    }

    #[test]
    #[ignore = "needs Chromium"]
    fn a_page_without_its_solvers_is_red() {
        assert_red_or_skipped(browse_without_solvers(node::CHROMIUM), "A worker failed");
    }

    #[test]
    #[ignore = "needs Firefox"]
    fn a_page_without_its_solvers_is_red_in_firefox() {
        assert_red_or_skipped(browse_without_solvers(node::FIREFOX), "A worker failed");
    }
}

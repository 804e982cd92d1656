//! The gate's checks on the page.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::{Found, native, node, site, wasm};
use crate::release::sha256;
use crate::verify::{Check, Outcome, Tier};
use crate::workspace::capture;

pub const TYPESCRIPT: Check = Check::new(
    "typescript",
    Tier::Default,
    "the page's TypeScript passes tsc, eslint and prettier",
    |_| with(node::find(), |()| typescript(&node::shell()?)),
);

pub const REPRODUCIBLE: Check = Check::new(
    "wasm-reproducible",
    Tier::Default,
    "two builds of the WebAssembly are the same bytes",
    |_| {
        with(wasm::Builder::find(), |builder| {
            let hash = sha256(&builder.build_twice()?);
            Ok(format!("SHA-256 {hash}, by {}", builder.compiler()))
        })
    },
);

pub const SAME_AS_NATIVE: Check = Check::new(
    "wasm-native",
    Tier::Default,
    "the WebAssembly gives the native build's fingerprints and counts",
    |_| {
        with(node::find().and(wasm::Builder::find()), |builder| {
            native::check(&builder.latest()?)
        })
    },
);

pub const BROWSER: Check = Check::new(
    "page",
    Tier::Default,
    "the page works from end to end in headless Chromium",
    |_| {
        with(
            node::find()
                .and(wasm::Builder::find())
                .and(node::chromium()),
            |chromium| {
                let folder = tempfile::tempdir()?;
                site::build(folder.path())?;
                browse(folder.path(), &chromium, ".")
            },
        )
    },
);

/// Runs `check`, or skips it for want of `tools`.
fn with<T>(tools: Found<T>, check: impl FnOnce(T) -> Result<String>) -> Result<Outcome> {
    match tools {
        Ok(tools) => check(tools).map(Outcome::Pass),
        Err(reason) => Ok(Outcome::Skip(reason)),
    }
}

fn typescript(sh: &Shell) -> Result<String> {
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
    use crate::verify::assert_red;

    /// `result` must hold `complaint`, unless the tools for it are missing.
    #[track_caller]
    fn assert_red_or_skipped(result: Result<Outcome>, complaint: &str) {
        match result {
            Ok(Outcome::Skip(reason)) => eprintln!("SKIP {reason}"),
            result => assert_red(result, complaint),
        }
    }

    /// Checks a page whose whole source is `source`, under the real configuration.
    fn check_source(source: &str) -> Result<Outcome> {
        with(node::find(), |()| {
            let sh = node::shell()?;
            // Inside `web/`, so that its packages are found; git and the real check pass over it.
            let folder = tempfile::tempdir_in(sh.create_dir("target")?)?;
            for file in ["package.json", "tsconfig.json", "eslint.config.ts"] {
                sh.copy_file(file, folder.path())?;
            }
            sh.change_dir(folder.path());
            sh.write_file("page/planted.ts", source)?;
            typescript(&sh)
        })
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
        let result = with(node::find().and(node::chromium()), |chromium| {
            let folder = tempfile::tempdir()?;
            site::bundle(folder.path(), b"\0asm\x01\0\0\0")?;
            browse(folder.path(), &chromium, "played to mate")
        });
        assert_red_or_skipped(result, "A worker failed");
    }

    #[test]
    fn a_missing_tool_is_a_skip_with_its_reason() {
        let outcome = with(Found::<()>::Err("no tool".into()), |()| Ok("ran".into()));
        assert!(matches!(outcome, Ok(Outcome::Skip(reason)) if reason == "no tool"));
    }
}

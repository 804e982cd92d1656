//! Cargo's own checks of the workspace: rustfmt, clippy and the tests.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::verify::{Check, Outcome, Tier};
use crate::workspace::{capture, shell, succeeds};

pub const FORMAT: Check = Check::new("rustfmt", Tier::Default, "the source is formatted", |_| {
    format(&shell()?)
});

pub const CLIPPY: Check = Check::new(
    "clippy",
    Tier::Default,
    "no lint fires, and the engine has no floating point",
    |_| clippy(&shell()?),
);

pub const TESTS: Check = Check::new("tests", Tier::Default, "the workspace's tests pass", |_| {
    tests(&shell()?)
});

fn format(sh: &Shell) -> Result<Outcome> {
    if !succeeds(cmd!(sh, "cargo fmt --version")) {
        return Ok(missing("rustfmt"));
    }
    capture(cmd!(sh, "cargo fmt --all --check"))?;
    Ok(Outcome::Pass("nothing to reformat".into()))
}

fn clippy(sh: &Shell) -> Result<Outcome> {
    if !succeeds(cmd!(sh, "cargo clippy --version")) {
        return Ok(missing("clippy"));
    }
    capture(cmd!(
        sh,
        "cargo clippy --quiet --workspace --all-targets --locked -- -D warnings"
    ))?;
    Ok(Outcome::Pass("no warnings".into()))
}

fn tests(sh: &Shell) -> Result<Outcome> {
    let output = capture(cmd!(sh, "cargo test --quiet --workspace --locked"))?;
    let passed: u64 = output
        .lines()
        .filter_map(|line| line.strip_prefix("test result: ok. ")?.split(' ').next())
        .filter_map(|count| count.parse::<u64>().ok())
        .sum();
    ensure!(passed > 0, "cargo test ran no tests");
    Ok(Outcome::Pass(format!("{passed} tests")))
}

fn missing(component: &str) -> Outcome {
    Outcome::Skip(format!(
        "{component} is not installed: run `rustup component add {component}`"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs `check` on a package whose whole source is `source`, and expects `complaint`.
    fn assert_red(check: fn(&Shell) -> Result<Outcome>, source: &str, complaint: &str) {
        let sh = Shell::new().unwrap();
        let folder = sh.create_temp_dir().unwrap();
        sh.change_dir(folder.path());
        sh.set_var("CARGO_TARGET_DIR", folder.path().join("target"));
        let manifest = "[package]\nname = \"planted\"\nedition = \"2024\"\n[workspace]\n";
        sh.write_file("Cargo.toml", manifest).unwrap();
        sh.write_file("src/lib.rs", source).unwrap();
        capture(cmd!(sh, "cargo generate-lockfile --offline")).unwrap();
        match check(&sh) {
            Err(error) => assert!(error.to_string().contains(complaint), "{error}"),
            Ok(outcome) => assert!(matches!(outcome, Outcome::Skip(_)), "{outcome:?}"),
        }
    }

    #[test]
    fn unformatted_source_is_red() {
        assert_red(format, "pub fn  one( ) { }", "pub fn one() {}");
    }

    #[test]
    fn a_warning_is_red() {
        assert_red(
            clippy,
            "pub fn one() -> u8 { return 1; }",
            "unneeded `return`",
        );
    }

    #[test]
    fn a_failing_test_is_red() {
        assert_red(
            tests,
            "#[test] fn planted() { assert_eq!(1, 2); }",
            "planted",
        );
    }

    #[test]
    fn a_run_without_tests_is_red() {
        assert_red(tests, "", "ran no tests");
    }
}

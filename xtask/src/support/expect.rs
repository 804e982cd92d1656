//! Assertions for the tests that show a check going red.

use std::fmt::Debug;

use anyhow::Result;

use super::tools::Missing;

/// `result` must be a failure, and its message must hold `complaint`.
#[track_caller]
pub fn assert_red(result: Result<impl Debug>, complaint: &str) {
    let message = format!("{:#}", result.expect_err("it should be red"));
    assert!(
        message.contains(complaint),
        "expected `{complaint}` in:\n{message}"
    );
}

/// The same, unless a tool is missing. The check that runs such a test then says SKIP.
#[track_caller]
pub fn assert_red_or_skipped(result: Result<impl Debug>, complaint: &str) {
    match result {
        Err(error) if error.is::<Missing>() => eprintln!("SKIP {error}"),
        result => assert_red(result, complaint),
    }
}

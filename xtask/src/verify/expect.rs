//! Assertions for the tests that show a check going red.

use std::fmt::Debug;

use anyhow::Result;

use super::{Context, Outcome, Tier};

impl Context {
    pub fn quick() -> Self {
        Context::new(Tier::Quick)
    }
}

#[track_caller]
pub fn assert_green(result: Result<Outcome>) {
    assert!(matches!(result, Ok(Outcome::Pass(_))), "{result:?}");
}

/// `result` must be a failure, and its message must hold `complaint`.
#[track_caller]
pub fn assert_red(result: Result<impl Debug>, complaint: &str) {
    let message = format!("{:#}", result.expect_err("it should be red"));
    assert!(
        message.contains(complaint),
        "expected `{complaint}` in:\n{message}"
    );
}

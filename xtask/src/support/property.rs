//! Seeded property tests: the same cases on every run and every machine.

use anyhow::{Result, anyhow, ensure};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestCaseError, TestRng, TestRunner};
use sha2::{Digest, Sha256};

/// Fails with the smallest counterexample it finds unless `test` passes on `cases` values. A panic
/// in `test` is a failure. The seed is the hash of `name`, so a rerun replays any failure.
pub fn holds<S: Strategy>(
    name: &str,
    cases: u32,
    strategy: S,
    test: impl Fn(S::Value) -> Result<()>,
) -> Result<()> {
    ensure!(cases > 0, "{name}: no cases");
    let config = Config {
        cases,
        failure_persistence: None,
        ..Config::default()
    };
    let rng = TestRng::from_seed(RngAlgorithm::ChaCha, &Sha256::digest(name));
    let case = |value| test(value).map_err(|error| TestCaseError::fail(format!("{error:#}")));
    let result = TestRunner::new_with_rng(config, rng).run(&strategy, case);
    result.map_err(|error| anyhow!("{name}: {error}"))
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::support::expect::assert_red;

    #[test]
    fn a_false_property_is_red_with_its_smallest_counterexample() {
        let result = holds("small", 100, 0..1000, |number| {
            ensure!(number < 17, "too large");
            Ok(())
        });
        assert_red(result, "minimal failing input: 17");
    }

    #[test]
    fn a_panic_is_red() {
        assert_red(holds("calm", 1, 0..9, |_| panic!("planted")), "planted");
    }

    #[test]
    fn every_run_tries_the_same_cases() {
        let cases = || {
            let seen = RefCell::new(Vec::new());
            let note = |number| {
                seen.borrow_mut().push(number);
                Ok(())
            };
            holds("same", 20, 0..u64::MAX, note).unwrap();
            seen.take()
        };
        assert_eq!(cases().len(), 20);
        assert_eq!(cases(), cases());
    }
}

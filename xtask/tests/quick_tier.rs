//! The quick tier as a test, which is the only kind of thing that cargo-mutants can run.

use std::process::Command;

#[test]
#[ignore = "the gate runs these checks itself; `cargo xtask mutants` runs them through this test"]
fn the_quick_tier_is_green() {
    let gate = Command::new(env!("CARGO_BIN_EXE_xtask"))
        .args(["verify", "--quick"])
        .env("CARGO_HUSKY_DONT_INSTALL_HOOKS", "1")
        .env_remove("GITHUB_STEP_SUMMARY")
        .status();
    assert!(gate.unwrap().success());
}

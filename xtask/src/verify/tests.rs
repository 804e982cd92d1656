use anyhow::bail;

use super::*;

fn pass(_: &Context) -> Result<Outcome> {
    Ok(Outcome::Pass("fine".into()))
}

const CHECKS: &[Check] = &[
    Check::new("passes", Tier::Quick, "", pass),
    Check::new("skips", Tier::Quick, "", |_| {
        Ok(Outcome::Skip("no tool".into()))
    }),
    Check::new("outside", Tier::Quick, "", pass).with_gaviota(),
    Check::new("panics", Tier::Default, "", |_| panic!("planted")),
    Check::new("fails", Tier::Default, "", |_| bail!("1 is not 2")),
    Check::new("long", Tier::Full, "", pass).sharded(),
];

fn args(line: &str) -> Args {
    use clap::Parser as _;
    match crate::Command::parse_from(format!("xtask verify {line}").split_whitespace()) {
        crate::Command::Verify(args) => args,
        _ => unreachable!("the line names verify"),
    }
}

fn selected(args: &Args) -> Vec<&'static str> {
    select(CHECKS, args)
        .iter()
        .map(|check| check.name)
        .collect()
}

fn last_line(line: &str) -> String {
    let summary = run_checks(CHECKS, &args(line)).to_string();
    summary.lines().last().unwrap().to_owned()
}

#[test]
fn a_check_outside_the_tier_is_not_a_skip() {
    assert_eq!(last_line("--quick"), "1 passed, 0 failed, 1 skipped");
    assert_eq!(
        last_line("--quick --gaviota here"),
        "2 passed, 0 failed, 1 skipped"
    );
}

#[test]
fn strict_makes_a_skip_a_failure() {
    assert_eq!(
        last_line("--quick --strict"),
        "1 passed, 1 failed, 0 skipped"
    );
}

#[test]
fn errors_and_panics_fail_and_later_checks_still_run() {
    assert_eq!(last_line("--full"), "2 passed, 2 failed, 1 skipped");
}

#[test]
fn a_failure_says_what_differs_and_how_to_rerun_it() {
    let text = run_check(&CHECKS[4], &args("--full")).to_string();
    assert!(
        text.contains("FAIL") && text.contains("1 is not 2"),
        "{text}"
    );
    assert!(
        text.ends_with("rerun: cargo xtask verify --only fails --full"),
        "{text}"
    );
}

#[test]
fn only_ignores_the_tier() {
    let only = Args {
        only: vec!["long".into()],
        ..args("--quick")
    };
    assert_eq!(selected(&only), ["long"]);
}

#[test]
fn shards_share_out_whole_checks_and_all_run_split_ones() {
    assert_eq!(
        selected(&args("--full --shard 1/2")),
        ["passes", "panics", "long"]
    );
    assert_eq!(
        selected(&args("--full --shard 2/2")),
        ["skips", "fails", "long"]
    );
}

#[test]
fn the_json_report_holds_every_result() {
    let json = run_checks(CHECKS, &args("")).to_json().unwrap();
    let report: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(report["failed"], 2);
    assert_eq!(report["checks"][1]["status"], "skip");
    assert_eq!(report["checks"][2]["detail"], "panicked: planted");
}

#[test]
fn check_names_are_unique() {
    let names: std::collections::BTreeSet<_> = checks::ALL.iter().map(|check| check.name).collect();
    assert_eq!(names.len(), checks::ALL.len());
}

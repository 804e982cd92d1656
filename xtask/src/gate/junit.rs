//! The report as JUnit XML, which most CI services display.

use std::time::Duration;

use anyhow::Result;
use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::report::{Entry, Report, Status};
use crate::support::text::printable;

pub fn render(report: &Report) -> Result<String> {
    let mut suite = TestSuite::new(format!("fourmen {} tier", report.tier));
    suite.set_time(Duration::from_secs_f64(report.seconds));
    suite.add_test_cases(report.checks.iter().map(case));
    Ok(quick_junit::Report::new("verify")
        .add_test_suite(suite)
        .to_string()?)
}

fn case(entry: &Entry) -> TestCase {
    let mut status = match entry.status {
        Status::Pass => TestCaseStatus::success(),
        Status::Fail => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Skip => TestCaseStatus::skipped(),
    };
    let explanation = printable(&entry.explanation());
    status.set_message(explanation.lines().next().unwrap_or_default());
    status.set_description(&explanation);
    let mut case = TestCase::new(entry.name, status);
    case.set_classname("verify")
        .set_time(Duration::from_secs_f64(entry.seconds));
    if entry.status == Status::Pass {
        case.set_system_out(explanation);
    }
    case
}

//! A verdict as JUnit XML, which most CI services display.

use anyhow::Result;
use fourmen_console::terminal::printable;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub struct Case {
    pub name: String,
    /// What is wrong, its gist first. A case that passes has no lines.
    pub failure: Vec<String>,
}

pub fn render(mode: &str, cases: &[Case]) -> Result<String> {
    let name = format!("fourmen-judge {mode}");
    let mut suite = TestSuite::new(&name);
    for case in cases {
        let mut case = TestCase::new(&case.name, case.status());
        case.set_classname(&name);
        suite.add_test_case(case);
    }
    Ok(Report::new(name).add_test_suite(suite).to_string()?)
}

impl Case {
    fn status(&self) -> TestCaseStatus {
        let lines = self.failure.iter().flat_map(|text| text.lines());
        // XML has no way to write these two.
        let lines = lines.map(|line| printable(line).replace(['\u{fffe}', '\u{ffff}'], " "));
        let lines = Vec::from_iter(lines);
        let Some(gist) = lines.first() else {
            return TestCaseStatus::success();
        };
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(gist).set_description(lines.join("\n"));
        status
    }
}

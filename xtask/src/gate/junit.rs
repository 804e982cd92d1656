//! The report as JUnit XML, which most CI services display.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::report::{Entry, Report, Status};
use crate::support::text::printable;

type Xml = Writer<Vec<u8>>;

pub fn render(report: &Report) -> io::Result<Vec<u8>> {
    let figures = [
        ("name", format!("fourmen {} tier", report.tier)),
        ("tests", report.checks.len().to_string()),
        ("failures", report.failed.to_string()),
        ("errors", 0.to_string()),
        ("skipped", report.skipped.to_string()),
        ("time", format!("{:.3}", report.seconds)),
    ];
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .write_inner_content(|xml| {
            xml.create_element("testsuite")
                .with_attributes(figures.iter().map(|(name, value)| (*name, value.as_str())))
                .write_inner_content(|xml| report.checks.iter().try_for_each(|it| case(xml, it)))
                .map(drop)
        })?;
    Ok(xml.into_inner())
}

fn case(xml: &mut Xml, entry: &Entry) -> io::Result<()> {
    let (detail, time) = (
        printable(&entry.explanation()),
        format!("{:.3}", entry.seconds),
    );
    let message = printable(entry.detail.lines().next().unwrap_or_default());
    xml.create_element("testcase")
        .with_attributes([
            ("classname", "verify"),
            ("name", entry.name),
            ("time", &time),
        ])
        .write_inner_content(|xml| {
            let message = ("message", message.as_str());
            let element = match entry.status {
                Status::Pass => xml.create_element("system-out"),
                Status::Fail => xml.create_element("failure").with_attribute(message),
                Status::Skip => xml.create_element("skipped").with_attribute(message),
            };
            element
                .write_text_content(BytesText::new(&detail))
                .map(drop)
        })
        .map(drop)
}

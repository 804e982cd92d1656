//! A verdict as JUnit XML, which most CI services display.

use std::io;

use fourmen::terminal::printable;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

pub struct Case {
    pub name: String,
    /// What is wrong, its gist first. A case that passes has no lines.
    pub failure: Vec<String>,
}

pub fn render(mode: &str, cases: &[Case]) -> io::Result<Vec<u8>> {
    let suite = format!("fourmen-judge {mode}");
    let failures = cases.iter().filter(|case| !case.failure.is_empty());
    let [tests, failures] = [cases.len(), failures.count()].map(|count| count.to_string());
    let mut xml = Writer::new_with_indent(Vec::new(), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuite")
        .with_attributes([
            ("name", &*suite),
            ("tests", &tests),
            ("failures", &failures),
        ])
        .write_inner_content(|xml| cases.iter().try_for_each(|case| case.write(xml, &suite)))?;
    Ok(xml.into_inner())
}

impl Case {
    fn write(&self, xml: &mut Writer<Vec<u8>>, suite: &str) -> io::Result<()> {
        let lines = self.failure.iter().flat_map(|text| text.lines());
        // XML has no way to write these two.
        let lines = lines.map(|line| printable(line).replace(['\u{fffe}', '\u{ffff}'], " "));
        let lines = Vec::from_iter(lines);
        let case = xml.create_element("testcase");
        let case = case.with_attributes([("classname", suite), ("name", &self.name)]);
        let Some(gist) = lines.first() else {
            return case.write_empty().map(drop);
        };
        let failure = |xml: &mut Writer<_>| {
            let element = xml
                .create_element("failure")
                .with_attribute(("message", &**gist));
            element
                .write_text_content(BytesText::new(&lines.join("\n")))
                .map(drop)
        };
        case.write_inner_content(failure).map(drop)
    }
}

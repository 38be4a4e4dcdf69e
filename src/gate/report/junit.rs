//! JUnit XML, with a test for each case.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::Report;
use crate::gate::Verdict;
use crate::words::{inert, one_line};

/// Some readers need a time, and a real one would make each run's report differ.
const NO_TIME: (&str, &str) = ("time", "0");

type Xml = Writer<Vec<u8>>;

impl Report<'_> {
    pub fn junit(&self) -> String {
        let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
        self.write_suite(&mut xml).expect("written to memory");
        format!("{}\n", inert(&String::from_utf8_lossy(&xml.into_inner())))
    }

    fn write_suite(&self, xml: &mut Xml) -> io::Result<()> {
        let errors = self.verdicts.iter().filter(|verdict| verdict.error.is_some()).count();
        let [tests, failures, errors] =
            [self.verdicts.len(), self.failed() - errors, errors].map(|count| count.to_string());
        let attributes =
            [("name", "ipucost"), ("tests", &tests), ("failures", &failures), ("errors", &errors), NO_TIME];
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuites").with_attributes(attributes).write_inner_content(|xml| {
            let cases = |xml: &mut Xml| {
                self.verdicts.iter().try_for_each(|verdict| self.write_case(xml, verdict))?;
                self.write_notes(xml)
            };
            xml.create_element("testsuite").with_attributes(attributes).write_inner_content(cases).map(drop)
        })?;
        Ok(())
    }

    fn write_notes(&self, xml: &mut Xml) -> io::Result<()> {
        let notes: Vec<String> = self.notes().iter().map(|note| one_line(&note.to_string())).collect();
        if !notes.is_empty() {
            xml.create_element("system-out").write_text_content(BytesText::new(&notes.join("\n")))?;
        }
        Ok(())
    }

    fn write_case(&self, xml: &mut Xml, verdict: &Verdict) -> io::Result<()> {
        // XML cannot hold most control characters, even escaped.
        let (name, file, line) = (one_line(&verdict.name), one_line(self.file), verdict.line.unwrap_or(1).to_string());
        let case = xml.create_element("testcase").with_attributes([
            ("name", &*name),
            ("classname", &file),
            ("file", &file),
            ("line", &line),
            NO_TIME,
        ]);
        if verdict.passed() {
            return case.write_empty().map(drop);
        }
        let text = self.explanation(verdict).lines().map(one_line).collect::<Vec<_>>().join("\n");
        let failure = |xml: &mut Xml| {
            let element = xml.create_element(if verdict.error.is_some() { "error" } else { "failure" });
            element
                .with_attribute(("message", &*one_line(&verdict.problems().join("; "))))
                .write_text_content(BytesText::new(&text))
                .map(drop)
        };
        case.write_inner_content(failure).map(drop)
    }
}

//! GitHub Actions workflow commands, which annotate a failing case's own line.

use super::Report;
use crate::words::one_line;

fn message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn property(text: &str) -> String {
    message(text).replace(':', "%3A").replace(',', "%2C")
}

impl Report<'_> {
    pub fn github(&self) -> String {
        let file = property(self.file.trim_start_matches("./"));
        let annotations = self.verdicts.iter().filter(|verdict| !verdict.passed()).map(|verdict| {
            let (name, line) = (one_line(&verdict.name), verdict.line.unwrap_or(1));
            format!(
                "::error file={file},line={line},title={}::{}\n",
                property(&name),
                message(&format!("{name}: {}", self.explanation(verdict)))
            )
        });
        annotations.chain([format!("ipucost: {}\n", self.summary())]).collect()
    }
}

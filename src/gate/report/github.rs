//! GitHub Actions workflow commands, which annotate a failing case's own line.

use super::Report;
use crate::gate::Verdict;
use crate::words::{counted, inert_marks, one_line};

/// GitHub drops a step's errors after this many.
const MOST_ANNOTATIONS: usize = 10;

fn message(text: &str) -> String {
    let lines: Vec<String> = text.split('\n').map(|line| inert_marks(&one_line(line)).replace('%', "%25")).collect();
    lines.join("%0A")
}

fn property(text: &str) -> String {
    message(&one_line(text)).replace(':', "%3A").replace(',', "%2C")
}

impl Report<'_> {
    /// `file` is the case file's path in the repository.
    pub fn github(&self, file: &str) -> String {
        let annotation = |verdict: &Verdict, title: &str, text: &str| {
            let (file, line, title) = (property(file), verdict.line.unwrap_or(1), property(title));
            format!("::error file={file},line={line},title={title}::{}\n", message(text))
        };
        let explained = |verdict: &Verdict| format!("{}: {}", one_line(&verdict.name), self.explanation(verdict));
        let failed: Vec<&Verdict> = self.verdicts.iter().filter(|verdict| !verdict.passed()).collect();
        let (shown, rest) =
            failed.split_at(if failed.len() > MOST_ANNOTATIONS { MOST_ANNOTATIONS - 1 } else { failed.len() });
        let mut text: String =
            shown.iter().map(|verdict| annotation(verdict, &verdict.name, &explained(verdict))).collect();
        if let Some(next) = rest.first() {
            let more = counted(rest.len() as u64, "more case");
            text += &annotation(next, "ipucost", &format!("{more} failed; the log has them"));
            text.extend(
                rest.iter().map(|verdict| format!("ipucost: {}\n", inert_marks(&one_line(&explained(verdict))))),
            );
        }
        for note in self.notes() {
            text += &format!("::notice file={},title={}::{}\n", property(file), note.code, message(&note.message));
        }
        text + &format!("ipucost: {}\n", self.summary())
    }
}

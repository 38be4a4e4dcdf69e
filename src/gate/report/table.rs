//! The report for people, in a terminal or as Markdown.

use super::Report;
use crate::gate::Verdict;
use crate::gate::change::Change;
use crate::report::document::Align::{Left, Right};
use crate::report::document::{Block, Document, Grid, Tone};
use crate::report::metric;
use crate::report::view::figures;

/// The main metric, a search's answer, and any other figure that has moved or keeps to a budget. A broken budget is
/// said below the table.
fn rows(verdict: &Verdict) -> Vec<Vec<String>> {
    let status = if verdict.passed() { "ok" } else { "FAIL" };
    let is_shown = |&(index, change): &(usize, &Change)| {
        index == 0
            || metric::named(change.metric).is_none()
            || (change.budget.is_some() && change.passed)
            || (change.has_moved() && !verdict.repeats_cycles(change))
    };
    let shown = verdict.changes.iter().enumerate().filter(is_shown).map(|(_, change)| {
        let budget = change.budget.map(|budget| figures::metric(change.metric, Some(budget)));
        [
            change.metric.into(),
            change.old.map(|old| figures::metric(change.metric, Some(old))).unwrap_or_default(),
            figures::metric(change.metric, change.new),
            change.relative(),
            budget.unwrap_or_default(),
        ]
    });
    let mut shown: Vec<[String; 5]> = shown.collect();
    shown.resize(shown.len().max(1), Default::default());
    let mut lead = [status.into(), verdict.name.clone()];
    shown.into_iter().map(|cells| std::mem::take(&mut lead).into_iter().chain(cells).collect()).collect()
}

impl Report<'_> {
    pub fn document(&self) -> Document {
        let mut document = Document::default();
        document.title(format!("{}: {}", self.file, self.summary()));
        let columns = [
            ("", Left),
            ("case", Left),
            ("metric", Left),
            ("old", Right),
            ("new", Right),
            ("change", Right),
            ("budget", Right),
        ];
        document.grid(
            Grid::new(columns, self.verdicts.iter().flat_map(rows))
                .without_empty_columns()
                .dropping_if_wide(&["budget", "old"]),
        );
        for verdict in self.verdicts {
            let place = verdict.line.map(|line| format!(" (line {line})")).unwrap_or_default();
            for problem in verdict.problems() {
                document.remark(Tone::Bad, format!("{}{place}: {problem}", verdict.name));
            }
        }
        for note in self.notes() {
            document.remark(Tone::Note, note.to_string());
        }
        let has_moved =
            |verdict: &Verdict| !verdict.differences.is_empty() || verdict.changes.iter().any(Change::has_moved);
        let any_moved = self.verdicts.iter().any(|verdict| has_moved(verdict) && verdict.is_cured_by_saving());
        if let Some(command) = self.accept.as_ref().filter(|_| any_moved) {
            document.text("To accept the new costs, run this and commit the baseline:");
            document.0.push(Block::Command(command.clone()));
        }
        document
    }
}

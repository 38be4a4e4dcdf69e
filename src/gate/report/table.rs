//! The report for people, in a terminal or as Markdown.

use super::Report;
use crate::gate::Verdict;
use crate::gate::change::Change;
use crate::report::document::{Block, Document, Grid, Holds, Tone};
use crate::report::view::figures;

/// The main figure, and any other that fails, has moved or has a budget.
fn rows(verdict: &Verdict) -> Vec<Vec<String>> {
    let status = if verdict.passed() { "ok" } else { "FAIL" };
    let is_shown = |&(index, change): &(usize, &Change)| {
        let says_more = (change.has_moved() || change.regression.is_some()) && !verdict.repeats_cycles(change);
        index == 0 || change.budget.is_some() || says_more
    };
    let shown = verdict.changes.iter().enumerate().filter(is_shown).map(|(_, change)| {
        let [old, new, relative] = change.cells();
        let budget =
            change.budget.filter(|_| !change.breaks_budget).map(|budget| figures::metric(change.metric, Some(budget)));
        [change.metric.into(), old, new, relative, budget.unwrap_or_default(), change.failures_in_brief()]
    });
    let mut shown: Vec<[String; 6]> = shown.collect();
    shown.resize(shown.len().max(1), Default::default());
    let mut lead = [status.into(), verdict.name.clone()];
    shown.into_iter().map(|cells| std::mem::take(&mut lead).into_iter().chain(cells).collect()).collect()
}

impl Report<'_> {
    pub fn document(&self) -> Document {
        let mut document = Document::default();
        document.title(format!("{}: {}", self.file, self.summary()));
        let columns = [
            ("", Holds::Names),
            ("case", Holds::Names),
            ("metric", Holds::Names),
            ("old", Holds::Figures),
            ("new", Holds::Figures),
            ("change", Holds::Figures),
            ("budget", Holds::Figures),
            ("", Holds::Names),
        ];
        document.grid(
            Grid::new(columns, self.verdicts.iter().flat_map(rows))
                .without_empty_columns()
                .dropping_if_wide(&["budget", "old", "change"]),
        );
        if self.verdicts.iter().flat_map(|verdict| &verdict.changes).any(|change| change.breaks_budget) {
            document.text("Where a figure breaks its budget, improve it or change the budget.");
        }
        let mut differences = self.verdicts.iter().flat_map(|verdict| &verdict.differences);
        if differences.any(|difference| difference.has_a_row) {
            document.text(format!("The tolerance for a figure that gets worse is {}.", self.allowed));
        }
        for verdict in self.verdicts {
            let place = verdict.line.map(|line| format!(" (line {line})")).unwrap_or_default();
            for problem in verdict.problems_without_a_row() {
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

//! The report of `check`, in each format. Case names stay text in all of them.

mod github;
mod junit;
mod lines;
mod table;

use std::collections::BTreeSet;

use super::{AllowedChange, Verdict};
use crate::note::{Note, NoteCode};
use crate::ops::records::part_notes;
use crate::report::Record;
use crate::words::{counted, grouped, one_line};

pub struct Report<'a> {
    /// The case file, as the user named it.
    pub file: &'a str,
    pub verdicts: &'a [Verdict],
    pub allowed: AllowedChange,
    /// The command that makes today's costs the baseline, if there is a baseline.
    pub accept: Option<String>,
    /// Whether the baseline is from before some figures were corrected.
    pub is_baseline_outdated: bool,
    /// Of the case file itself.
    pub file_notes: Vec<Note>,
}

impl Report<'_> {
    fn failed(&self) -> usize {
        self.verdicts.iter().filter(|verdict| !verdict.passed()).count()
    }

    fn summary(&self) -> String {
        let cases = counted(self.verdicts.len() as u64, "case");
        match self.failed() {
            0 => format!("{cases} passed"),
            failed => format!("{} of {cases} failed", grouped(failed as u64)),
        }
    }

    /// Those that are about the file or its baseline, and so are in no case's record.
    pub fn own_notes(&self) -> Vec<Note> {
        let mut notes = self.file_notes.clone();
        let Some(command) = &self.accept else { return notes };
        for verdict in self.verdicts {
            if let Some((old, new)) =
                verdict.old_choice.as_deref().zip(verdict.new_choice()).filter(|(old, new)| old != new)
            {
                let message = format!("in {}: the best flags were {old}, and are now {new}", one_line(&verdict.name));
                notes.push(Note { code: NoteCode::ChoiceChanged, message });
            }
        }
        let metrics: BTreeSet<&str> = self.verdicts.iter().flat_map(|verdict| verdict.new_metrics.clone()).collect();
        if !metrics.is_empty() {
            let metrics = Vec::from_iter(metrics).join(", ");
            let message =
                format!("the baseline is too old to gate some cases' {metrics}; save it again with: {command}");
            notes.push(Note { code: NoteCode::NewMetrics, message });
        }
        if self.is_baseline_outdated && self.verdicts.iter().any(|verdict| !verdict.differences.is_empty()) {
            let message = format!(
                "an older ipucost saved the baseline, and some figures were corrected since, as CHANGELOG.md says; \
                 save it again with: {command}"
            );
            notes.push(Note { code: NoteCode::OldBaseline, message });
        }
        notes
    }

    /// Each code once, with its cases, and then the report's own.
    fn notes(&self) -> Vec<Note> {
        let cases = self.verdicts.iter().filter(|verdict| !verdict.is_the_total());
        let notes = cases.flat_map(|verdict| {
            verdict.record.iter().flat_map(Record::harmless_notes).map(|note| (verdict.name.as_str(), note))
        });
        [part_notes::gathered(notes), self.own_notes()].concat()
    }

    /// The command, if this verdict is one that it would cure.
    fn cure_for(&self, verdict: &Verdict) -> Option<&str> {
        self.accept.as_deref().filter(|_| !verdict.differences.is_empty() && verdict.is_cured_by_saving())
    }

    fn explanation(&self, verdict: &Verdict) -> String {
        let cure = self.cure_for(verdict).map(|command| format!("To accept the change: {command}"));
        verdict.problems().into_iter().chain(cure).collect::<Vec<_>>().join("\n")
    }
}

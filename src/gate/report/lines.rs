//! The report for programs: JSON Lines and CSV.

use serde_json::{Value as Json, json};

use super::Report;
use crate::report::{Record, SCHEMA_VERSION, csv};
use crate::words::inert_json;

impl Report<'_> {
    /// A line for each case: its record, if it has one, with the verdict's keys added.
    pub fn json_lines(&self) -> impl Iterator<Item = String> {
        self.verdicts.iter().map(|verdict| {
            let mut line = json!({
                "schema": SCHEMA_VERSION,
                "name": verdict.name,
                "line": verdict.line,
                "passed": verdict.passed(),
                "problems": verdict.problems(),
                "changes": verdict.changes,
                "accept": self.cure_for(verdict),
                "choice": verdict.new_choice().map(|new| json!({"old": verdict.old_choice, "new": new})),
            });
            if let (Json::Object(line), Json::Object(record)) = (&mut line, json!(verdict.record)) {
                // The case's verdict is also against the baseline, so it stands in place of the record's own.
                line.extend(record.into_iter().filter(|(key, _)| key != "passed"));
            }
            inert_json(format!("{line}\n"))
        })
    }

    /// A row for each metric of each case. The first has the codes of the case's notes.
    pub fn csv(&self) -> String {
        let header =
            ["name", "passed", "problems", "metric", "old", "new", "budget", "notes"].map(String::from).to_vec();
        let rows = self.verdicts.iter().flat_map(|verdict| {
            let lead = [
                csv::as_text(&verdict.name),
                verdict.passed().to_string(),
                csv::as_text(&verdict.problems().join("; ")),
            ];
            let figures = verdict.changes.iter().map(|change| {
                let [old, new, budget] = [change.old, change.new, change.budget]
                    .map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
                [change.metric.into(), old, new, budget]
            });
            let mut notes = csv::note_codes(verdict.record.iter().flat_map(Record::harmless_notes));
            figures
                .chain(verdict.changes.is_empty().then(Default::default))
                .map(move |figures| lead.iter().cloned().chain(figures).chain([std::mem::take(&mut notes)]).collect())
        });
        csv::table([header].into_iter().chain(rows))
    }
}

//! The report of `check`, in each format. Case names stay text in all of them.

mod github;
mod junit;
mod lines;
mod table;

use std::collections::BTreeSet;

use super::Verdict;
use crate::words::{counted, grouped};

pub struct Report<'a> {
    /// The case file, as the user named it.
    pub file: &'a str,
    pub verdicts: &'a [Verdict],
    /// The command that makes today's costs the baseline, if there is a baseline.
    pub accept: Option<String>,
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

    pub fn note_on_new_metrics(&self) -> Option<String> {
        let metrics: BTreeSet<&str> = self.verdicts.iter().flat_map(|verdict| verdict.new_metrics.clone()).collect();
        let command = self.accept.as_ref().filter(|_| !metrics.is_empty())?;
        let metrics = Vec::from_iter(metrics).join(", ");
        Some(format!(
            "new-metrics: the baseline is too old to gate some cases' {metrics}; save it again with: {command}"
        ))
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

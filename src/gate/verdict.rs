//! Whether each case passes, and why not.

use serde::Serialize;

use super::baseline::{Baseline, Entry, GATED};
use super::cases::Case;
use crate::error::{Error, Result};
use crate::ops::{self, Context};
use crate::param::{Decimal, Figure};
use crate::report::Record;
use crate::words::{grouped, quoted, real};

/// How far a metric may rise above its baseline. Exact, so that a rise of just that much passes.
#[derive(Debug, Clone, Copy)]
pub struct Tolerance {
    percent: Decimal,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self { percent: Decimal::new(0, 0) }
    }
}

impl Tolerance {
    pub fn parse(text: &str) -> Result<Self, String> {
        // Without the sign, 0.05 could mean 5% or 0.05%.
        let number = text.trim().strip_suffix('%').filter(|number| number.trim().parse::<f64>().is_ok());
        let percent = number.and_then(Decimal::parse).filter(|percent| percent.times(u64::MAX).is_some());
        percent
            .map(|percent| Self { percent })
            .ok_or_else(|| format!("{} is not a percentage of 0% or more; write the sign, as in 2.5%", quoted(text)))
    }

    fn allows(self, old: u64, new: u64) -> bool {
        u128::from(new.saturating_sub(old)) * 100 <= self.percent.times(old).map_or(0, |(whole, _)| whole)
    }
}

/// One metric of one case.
#[derive(Debug, Serialize)]
pub struct Change {
    pub metric: &'static str,
    pub old: Option<u64>,
    pub new: Option<Figure>,
    pub budget: Option<Figure>,
    pub passed: bool,
}

impl Change {
    pub fn has_moved(&self) -> bool {
        self.old.is_some_and(|old| self.new != Some(Figure::Count(old)))
    }

    /// `+4.2%`, or nothing without two figures to compare.
    pub fn relative(&self) -> String {
        match (self.old, self.new.map(Figure::to_f64)) {
            (Some(_), Some(_)) if !self.has_moved() => "0%".into(),
            (Some(0), Some(_)) => "from 0".into(),
            (Some(old), Some(new)) => {
                let percent = (new / old as f64 - 1.0) * 100.0;
                let digits = if percent.abs() < 0.1 {
                    crate::words::rounded(percent.abs(), 1)
                } else {
                    format!("{:.1}", percent.abs())
                };
                format!("{}{digits}%", if percent < 0.0 { '-' } else { '+' })
            }
            _ => String::new(),
        }
    }
}

pub struct Verdict {
    pub name: String,
    /// `None` for a case that is in the baseline only.
    pub line: Option<usize>,
    pub record: Option<Record>,
    pub error: Option<Error>,
    /// The metrics that are gated or have a budget.
    pub changes: Vec<Change>,
    /// Failures that a new baseline would not cure.
    pub faults: Vec<String>,
    /// Failures against the baseline.
    pub differences: Vec<String>,
}

impl Verdict {
    fn new(name: String, line: Option<usize>) -> Self {
        Self { name, line, record: None, error: None, changes: Vec::new(), faults: Vec::new(), differences: Vec::new() }
    }

    pub fn problems(&self) -> Vec<String> {
        self.error.iter().map(Error::to_string).chain(self.faults.iter().chain(&self.differences).cloned()).collect()
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.faults.is_empty() && self.differences.is_empty()
    }

    fn weigh(&mut self, record: Record, old: Option<&Entry>, tolerance: Tolerance) {
        // Here a vertex that would not work fails even without a budget.
        let fatal = record.harmless_notes().filter(|note| note.is_fatal()).map(ToString::to_string);
        self.faults = record.failures().chain(fatal).collect();
        let gated = GATED.into_iter().map(|metric| metric.name);
        let only_budgeted = record
            .budgets
            .iter()
            .map(|budget| budget.metric)
            .filter(|&metric| !gated.clone().any(|name| name == metric));
        for (metric, is_gated) in
            gated.clone().map(|metric| (metric, true)).chain(only_budgeted.map(|metric| (metric, false)))
        {
            let budget = record.budgets.iter().find(|budget| budget.metric == metric);
            let mut change = Change {
                metric,
                old: old.and_then(|old| old.count(metric)),
                new: record.figure(metric),
                budget: budget.map(|budget| budget.limit),
                passed: budget.is_none_or(|budget| budget.passed),
            };
            let difference = match (change.old, record.count(metric)) {
                (Some(before), Some(now)) if !tolerance.allows(before, now) => Some(format!(
                    "{metric} rose from {} to {} ({}), beyond the tolerance of {}%",
                    grouped(before),
                    grouped(now),
                    change.relative(),
                    real(tolerance.percent.to_f64())
                )),
                (Some(before), None) => Some(format!("{metric} was {} and is now null", grouped(before))),
                (None, Some(_)) if old.is_some() => Some(format!("the baseline has no {metric} to compare with")),
                _ => None,
            };
            if let Some(difference) = difference.filter(|_| is_gated) {
                change.passed = false;
                self.differences.push(difference);
            }
            if change.old.is_some() || change.new.is_some() {
                self.changes.push(change);
            }
        }
        self.record = Some(record);
    }
}

/// A verdict for every case, and for every case that has vanished from the baseline. Failures come last.
pub fn judge(
    cases: Vec<Case>,
    mut baseline: Option<Baseline>,
    tolerance: Tolerance,
    context: &Context,
) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    for Case { name, line, request } in cases {
        let old = baseline.as_mut().and_then(|baseline| baseline.remove(&name));
        let mut verdict = Verdict::new(name, Some(line));
        match request.and_then(|request| ops::evaluate(&request, context)) {
            Ok(record) => verdict.weigh(record, old.as_ref(), tolerance),
            Err(error) => verdict.error = Some(error),
        }
        if baseline.is_some() && old.is_none() && verdict.error.is_none() {
            verdict.differences.push("the case is new: it is not in the baseline".into());
        }
        verdicts.push(verdict);
    }
    for (name, old) in baseline.into_iter().flatten() {
        let was = |metric: &'static str| {
            Some(Change { metric, old: Some(old.count(metric)?), new: None, budget: None, passed: false })
        };
        verdicts.push(Verdict {
            changes: GATED.into_iter().find_map(|metric| was(metric.name)).into_iter().collect(),
            differences: vec!["the case has vanished: it is only in the baseline".into()],
            ..Verdict::new(name, None)
        });
    }
    verdicts.sort_by_key(|verdict| !verdict.passed());
    verdicts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rise_of_exactly_the_tolerance_passes() {
        let allows = |tolerance, old, new| Tolerance::parse(tolerance).unwrap().allows(old, new);
        assert!(allows("0.7%", 1000, 1007) && !allows("0.7%", 1000, 1008));
        assert!(allows("0%", u64::MAX, 0) && !allows("0%", u64::MAX - 1, u64::MAX) && !allows("500%", 0, 1));
        assert!(
            ["5", "0.05", "-1%", "nan%", "inf%", "1k%", "%", "1e30%"]
                .iter()
                .all(|text| Tolerance::parse(text).is_err())
        );
    }
}

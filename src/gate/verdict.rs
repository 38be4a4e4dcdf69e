//! Whether each case passes, and why not.

use serde::Serialize;

use super::baseline::{Baseline, Costs, GATED};
use super::cases::Case;
use super::total::{self, Part};
use crate::error::{Error, Result};
use crate::ops::{self, Arguments, Context, Request};
use crate::param::{Decimal, Figure};
use crate::report::view::figures;
use crate::report::{Record, metric};
use crate::words::{quoted, real};

/// How far a metric may rise above its baseline. Exact, so that a rise of just that much passes.
#[derive(Debug, Clone, Copy)]
pub struct AllowedRise {
    percent: Decimal,
}

impl Default for AllowedRise {
    fn default() -> Self {
        Self { percent: Decimal::new(0, 0) }
    }
}

impl AllowedRise {
    pub fn parse(text: &str) -> Result<Self, String> {
        // Without the sign, 0.05 could mean 5% or 0.05%.
        let number = text.trim().strip_suffix('%').filter(|number| number.trim().parse::<f64>().is_ok());
        let percent = number.and_then(Decimal::parse).filter(|percent| percent.times(u64::MAX).is_some());
        percent
            .map(|percent| Self { percent })
            .ok_or_else(|| format!("{} is not a percentage of 0% or more; write the sign, as in 2.5%", quoted(text)))
    }

    fn allows(self, old: Figure, new: Figure) -> bool {
        // Seconds are a quotient, so a rise of just the tolerance may be off in its last bits.
        const ROUNDING: f64 = 1.0 + 8.0 * f64::EPSILON;
        let (Figure::Count(old), Figure::Count(new)) = (old, new) else {
            return new.to_f64() <= old.to_f64() * (1.0 + self.percent.to_f64() / 100.0) * ROUNDING;
        };
        u128::from(new.saturating_sub(old)) * 100 <= self.percent.times(old).map_or(0, |(whole, _)| whole)
    }
}

/// One metric of one case.
#[derive(Debug, Serialize)]
pub struct Change {
    pub metric: &'static str,
    pub old: Option<Figure>,
    pub new: Option<Figure>,
    pub budget: Option<Figure>,
    pub passed: bool,
}

impl Change {
    pub fn has_moved(&self) -> bool {
        self.old.is_some_and(|old| self.new != Some(old))
    }

    /// Why the metric fails against the baseline, if it does.
    fn difference(&self, allowed: AllowedRise) -> Option<String> {
        let (metric, shown) = (self.metric, |figure| figures::metric(self.metric, Some(figure)));
        match (self.old, self.new) {
            (Some(old), Some(new)) if !allowed.allows(old, new) => Some(format!(
                "{metric} rose from {} to {} ({}), beyond the tolerance of {}%",
                shown(old),
                shown(new),
                self.relative(),
                real(allowed.percent.to_f64())
            )),
            (Some(old), None) => Some(format!("{metric} was {} and is now null", shown(old))),
            (None, Some(_)) => Some(format!("the baseline has no {metric} to compare with")),
            _ => None,
        }
    }

    /// `+4.2%`, or nothing without two figures to compare.
    pub fn relative(&self) -> String {
        match (self.old.map(Figure::to_f64), self.new.map(Figure::to_f64)) {
            (Some(_), Some(_)) if !self.has_moved() => "0%".into(),
            (Some(0.0), Some(_)) => "from 0".into(),
            (Some(old), Some(new)) => {
                let percent = (new / old - 1.0) * 100.0;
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

#[derive(Default)]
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
    /// Gated metrics that the baseline is too old to have.
    pub new_metrics: Vec<&'static str>,
}

impl Verdict {
    pub fn problems(&self) -> Vec<String> {
        self.error.iter().map(Error::to_string).chain(self.faults.iter().chain(&self.differences).cloned()).collect()
    }

    pub fn passed(&self) -> bool {
        self.error.is_none() && self.faults.is_empty() && self.differences.is_empty()
    }

    /// Whether saving the baseline again would make the case pass, or bring it up to date.
    pub fn is_cured_by_saving(&self) -> bool {
        self.error.is_none() && self.faults.is_empty()
    }

    fn weigh(&mut self, record: Record, old: Option<&Costs>, allowed: AllowedRise) {
        let over = record.budgets.iter().filter(|budget| !budget.passed);
        let over = over.map(|budget| format!("{}; lower the cost or raise the budget", budget.complaint()));
        // Here a vertex that would not work fails even without a budget.
        self.faults =
            over.chain(record.notes.iter().filter(|note| record.is_failed_by(note)).map(ToString::to_string)).collect();
        let gated = GATED.map(|metric| metric.name);
        let only_budgeted = record.budgets.iter().map(|budget| budget.metric).filter(|metric| !gated.contains(metric));
        for metric in gated.into_iter().chain(only_budgeted) {
            let budget = record.budgets.iter().find(|budget| budget.metric == metric);
            let mut change = Change {
                metric,
                old: old.and_then(|old| old.figure(metric)),
                new: record.figure(metric),
                budget: budget.map(|budget| budget.limit),
                passed: budget.is_none_or(|budget| budget.passed),
            };
            if let Some(old) = old.filter(|_| gated.contains(&metric)) {
                if change.new.is_some() && old.predate(metric, record.metrics.added) {
                    self.new_metrics.push(metric);
                } else if let Some(difference) = change.difference(allowed) {
                    change.passed = false;
                    self.differences.extend((!self.repeats_cycles(&change)).then_some(difference));
                }
            }
            if change.old.is_some() || change.new.is_some() {
                self.changes.push(change);
            }
        }
        self.record = Some(record);
    }

    /// Whether this is a change in seconds that says no more than the change in cycles.
    pub fn repeats_cycles(&self, change: &Change) -> bool {
        let is_alike = |cycles: &Change| cycles.relative() == change.relative() && cycles.passed == change.passed;
        let cycles = self.changes.first().filter(|first| first.metric == metric::CYCLES.name);
        change.metric == metric::SECONDS.name
            && cycles.is_some_and(is_alike)
            && (change.passed || !self.differences.is_empty())
    }
}

fn sum(request: &Request, verdicts: &[Verdict], repeats: &[u64]) -> crate::error::Result<Record> {
    let parts = verdicts
        .iter()
        .zip(repeats)
        .map(|(verdict, &repeat)| Some(Part { name: &verdict.name, repeat, record: verdict.record.as_ref()? }));
    let parts: Option<Vec<Part<'_>>> = parts.collect();
    total::sum(
        Arguments::new(request),
        &parts.ok_or_else(|| Error::Invalid("there is no total, since a case has no cost".into()))?,
    )
}

/// A verdict for every case, and for every case that has vanished from the baseline. Failures come last.
pub fn judge(
    cases: Vec<Case>,
    total: Option<Case>,
    mut baseline: Option<Baseline>,
    tolerance: AllowedRise,
    context: &Context,
) -> Vec<Verdict> {
    let (mut verdicts, repeats): (Vec<Verdict>, Vec<u64>) =
        (Vec::new(), cases.iter().map(|case| case.repeat).collect());
    for Case { name, line, request, .. } in cases.into_iter().chain(total) {
        let evaluate = |request: Request| match request.op.name == total::OP.name {
            true => sum(&request, &verdicts, &repeats),
            false => ops::evaluate(&request, context),
        };
        let old = baseline.as_mut().and_then(|baseline| baseline.remove(&name));
        let mut verdict = Verdict { name, line: Some(line), ..Verdict::default() };
        match request.and_then(evaluate) {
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
            Some(Change { metric, old: Some(old.figure(metric)?), new: None, budget: None, passed: false })
        };
        verdicts.push(Verdict {
            changes: GATED.into_iter().find_map(|metric| was(metric.name)).into_iter().collect(),
            differences: vec!["the case has vanished: it is only in the baseline".into()],
            name,
            ..Verdict::default()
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
        let allows =
            |tolerance, old: u64, new: u64| AllowedRise::parse(tolerance).unwrap().allows(old.into(), new.into());
        assert!(allows("0.7%", 1000, 1007) && !allows("0.7%", 1000, 1008));
        assert!(allows("0%", u64::MAX, 0) && !allows("0%", u64::MAX - 1, u64::MAX) && !allows("500%", 0, 1));
        assert!(
            ["5", "0.05", "-1%", "nan%", "inf%", "1k%", "%", "1e30%"]
                .iter()
                .all(|text| AllowedRise::parse(text).is_err())
        );
    }
}

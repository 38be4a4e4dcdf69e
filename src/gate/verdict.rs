//! Whether each case passes, and why not.

use super::baseline::{Baseline, OldCase};
use super::cases::Case;
use super::change::{AllowedChange, Change};
use super::total::{self, Part};
use crate::error::{Error, Result};
use crate::ops::{self, Arguments, Context, Request};
use crate::report::Record;
use crate::report::metric::{self, Better, Gating, Metric, Unit};
use crate::words::{all_of, grouped};

#[derive(Default)]
pub struct Verdict {
    pub name: String,
    /// `None` for a case that is in the baseline only.
    pub line: Option<usize>,
    pub record: Option<Record>,
    pub error: Option<Error>,
    /// The figures that are gated or have a budget.
    pub changes: Vec<Change>,
    /// Failures that a new baseline would not cure.
    pub faults: Vec<String>,
    /// Failures against the baseline.
    pub differences: Vec<String>,
    /// Gated figures that the baseline is too old to have.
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

    pub fn is_the_total(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.op == total::OP.name)
    }

    fn weigh(&mut self, record: Record, old: Option<&OldCase>, allowed: AllowedChange) {
        let record = Record { must_run: true, ..record };
        let budgets = record.broken_budgets().map(|budget| match budget.metric.better {
            Better::Lower => format!("{budget}; lower the cost or raise the budget"),
            Better::Higher => format!("{budget}; make it faster or lower the budget"),
        });
        self.faults = budgets.chain(record.failing_notes().map(ToString::to_string)).collect();
        let only_budgeted =
            record.budgets.iter().map(|budget| budget.metric).filter(|metric| metric.gating == Gating::Free);
        for metric in metric::gated().chain(only_budgeted) {
            self.weigh_metric(metric, &record, old, allowed);
        }
        self.weigh_answer(&record, old, allowed);
        let cycles_rose = self
            .changes
            .iter()
            .any(|change| change.metric == metric::CYCLES.name && !change.passed && change.has_moved());
        if let Some(old) = old.filter(|old| cycles_rose && !old.kinds.is_empty() && !self.differences.is_empty()) {
            self.differences[0] += &kinds_that_grew(old, &record);
        }
        self.record = Some(record);
    }

    fn weigh_metric(&mut self, metric: &Metric, record: &Record, old: Option<&OldCase>, allowed: AllowedChange) {
        let budget = record.budgets.iter().find(|budget| budget.metric == metric);
        let mut change = Change {
            metric: metric.name,
            old: old.and_then(|old| old.costs.figure(metric.name)),
            new: record.figure(metric.name),
            budget: budget.map(|budget| budget.limit),
            passed: budget.is_none_or(|budget| budget.passed),
            better: metric.better,
        };
        if change.old.is_none() && change.new.is_none() {
            return;
        }
        match old.filter(|_| metric.gating == Gating::Gated) {
            Some(old) if old.costs.are_older_than(metric.name, record.columns) => self.new_metrics.push(metric.name),
            // Where higher is better, null means that there was none.
            Some(old) if old.costs.is_null(metric.name) && metric.better == Better::Higher => {}
            Some(_) => self.compare(&mut change, allowed),
            None => {}
        }
        self.changes.push(change);
    }

    /// The value that a search found is gated as a metric is.
    fn weigh_answer(&mut self, record: &Record, old: Option<&OldCase>, allowed: AllowedChange) {
        let stored = old.and_then(|old| old.solved.as_ref());
        let solved = record.detail.solved;
        if let Some(stored) = stored.filter(|stored| solved.is_none_or(|solved| solved.key != stored.key)) {
            let (key, value) = (&stored.key, grouped(stored.value));
            return self.differences.push(format!("the search found {key} = {value}, and now finds no {key}"));
        }
        let Some(solved) = solved else { return };
        let mut change = Change {
            metric: solved.key,
            old: stored.map(|stored| stored.value.into()),
            new: Some(solved.value.into()),
            budget: None,
            passed: true,
            better: solved.better,
        };
        match (old, stored) {
            (Some(_), Some(_)) => self.compare(&mut change, allowed),
            (Some(_), None) => self.new_metrics.push(solved.key),
            (None, _) => {}
        }
        self.changes.push(change);
    }

    fn compare(&mut self, change: &mut Change, allowed: AllowedChange) {
        if let Some(difference) = change.difference(allowed) {
            change.passed = false;
            self.differences.extend((!self.repeats_cycles(change)).then_some(difference));
        }
    }

    /// Whether this is a change in a time or a rate that says no more than the change in cycles.
    pub fn repeats_cycles(&self, change: &Change) -> bool {
        const ROUNDING: f64 = 1e-9;
        let is_of_time =
            metric::named(change.metric).is_some_and(|metric| matches!(metric.unit, Unit::Seconds | Unit::Rate(_)));
        let is_alike = |cycles: &Change| {
            let factors = cycles.worsening().zip(change.worsening());
            cycles.passed == change.passed && factors.is_some_and(|(one, other)| (one / other - 1.0).abs() < ROUNDING)
        };
        let cycles = self.changes.first().filter(|first| first.metric == metric::CYCLES.name);
        is_of_time && cycles.is_some_and(is_alike) && (change.passed || !self.differences.is_empty())
    }

    fn of_vanished_case(name: String, old: &OldCase) -> Self {
        let was = |metric: &Metric| {
            let old = Some(old.costs.figure(metric.name)?);
            Some(Change { metric: metric.name, old, new: None, budget: None, passed: false, better: metric.better })
        };
        Self {
            changes: metric::gated().find_map(was).into_iter().collect(),
            differences: vec!["the case has vanished: it is only in the baseline".into()],
            name,
            ..Self::default()
        }
    }
}

/// The end of a sentence, with the largest rise first.
fn kinds_that_grew(old: &OldCase, record: &Record) -> String {
    let rise = |&(kind, cycles): &(&'static str, u64)| {
        (cycles.saturating_sub(old.kinds.get(kind).copied().unwrap_or(0)), kind)
    };
    let mut rises: Vec<(u64, &str)> =
        record.detail.cycles_by_kind().iter().map(rise).filter(|&(rise, _)| rise > 0).collect();
    rises.sort_by_key(|&(rise, _)| std::cmp::Reverse(rise));
    if rises.is_empty() {
        return "; no kind of operation grew in a micro-batch".into();
    }
    format!(
        "; in a micro-batch these grew: {}",
        all_of(rises.iter().map(|&(rise, kind)| format!("{kind} by {}", grouped(rise))))
    )
}

fn sum(request: &Request, verdicts: &[Verdict], repeats: &[u64]) -> Result<Record> {
    let parts = verdicts
        .iter()
        .zip(repeats)
        .map(|(verdict, &repeat)| Some(Part { name: &verdict.name, repeat, record: verdict.record.as_ref()? }));
    let parts: Option<Vec<Part<'_>>> = parts.collect();
    let parts = parts.ok_or_else(|| Error::Invalid("there is no total, since a case has no cost".into()))?;
    total::sum(Arguments::new(request), &parts)
}

/// A verdict for every case, and for every case that has vanished from the baseline. Failures come last.
pub fn judge(
    cases: Vec<Case>,
    total: Option<Case>,
    mut baseline: Option<Baseline>,
    allowed: AllowedChange,
    context: &Context,
) -> Vec<Verdict> {
    let repeats: Vec<u64> = cases.iter().map(|case| case.repeat).collect();
    let mut verdicts = Vec::new();
    for Case { name, line, request, .. } in cases.into_iter().chain(total) {
        let evaluate = |request: Request| match request.op.name == total::OP.name {
            true => sum(&request, &verdicts, &repeats),
            false => ops::evaluate(&request, context),
        };
        let old = baseline.as_mut().and_then(|baseline| baseline.cases.remove(&name));
        let mut verdict = Verdict { name, line: Some(line), ..Verdict::default() };
        match request.and_then(evaluate) {
            Ok(record) => verdict.weigh(record, old.as_ref(), allowed),
            Err(error) => verdict.error = Some(error),
        }
        context.inputs.forget_unused();
        if baseline.is_some() && old.is_none() && verdict.error.is_none() {
            verdict.differences.push("the case is new: it is not in the baseline".into());
        }
        verdicts.push(verdict);
    }
    let vanished = baseline.into_iter().flat_map(|baseline| baseline.cases);
    verdicts.extend(vanished.map(|(name, old)| Verdict::of_vanished_case(name, &old)));
    verdicts.sort_by_key(|verdict| !verdict.passed());
    verdicts
}

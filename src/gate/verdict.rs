//! Whether each case passes, and why not.

use super::baseline::{Baseline, OldCase};
use super::cases::{Case, Gate};
use super::change::{AllowedChange, Change};
use super::shifts::shifts;
use super::total::{self, Part};
use crate::error::{Error, Result, invalid};
use crate::ops::{self, Arguments, Context, Request};
use crate::report::metric::{self, Better, Gating, Metric, Unit};
use crate::report::{Failure, Record};
use crate::words::{all_of, grouped};

#[derive(Default)]
pub struct Verdict {
    pub name: String,
    /// This is `None` for a case that is in the baseline only.
    pub line: Option<usize>,
    pub record: Option<Record>,
    pub error: Option<Error>,
    /// The figures that are gated or have a budget.
    pub changes: Vec<Change>,
    /// The failures against the baseline. Any others are the record's own.
    pub differences: Vec<Problem>,
    /// Gated figures that the baseline is too old to have.
    pub new_metrics: Vec<&'static str>,
    /// Where a model's cycles rose, a clause on which kinds of operation grew.
    pub growth: Option<String>,
    /// The flags that the case's search chose for the baseline.
    pub old_choice: Option<String>,
}

pub struct Problem {
    pub sentence: String,
    /// Whether one of the `changes` shows it, so that a table need not say it again.
    pub has_a_row: bool,
}

impl Verdict {
    pub fn problems(&self) -> Vec<String> {
        let mut sentences: Vec<String> = self.error.iter().map(Error::to_string).collect();
        sentences.extend(self.failures().map(|failure| match failure {
            Failure::Budget(budget) if budget.metric.better == Better::Lower => {
                format!("{budget}; lower the cost or raise the budget")
            }
            Failure::Budget(budget) => format!("{budget}; make it faster or lower the budget"),
            failure => failure.to_string(),
        }));
        for (place, difference) in self.differences.iter().enumerate() {
            sentences.push(match &self.growth {
                Some(growth) if place == 0 => format!("{}; {growth}", difference.sentence),
                _ => difference.sentence.clone(),
            });
        }
        sentences
    }

    /// What the rows of its `changes` do not show.
    pub fn problems_without_a_row(&self) -> Vec<String> {
        let own = self.failures().filter(|failure| !matches!(failure, Failure::Budget(_)));
        let differences = self.differences.iter().filter(|difference| !difference.has_a_row);
        (self.error.iter().map(Error::to_string))
            .chain(own.map(|failure| failure.to_string()))
            .chain(differences.map(|difference| difference.sentence.clone()))
            .chain(self.growth.clone())
            .collect()
    }

    fn failures(&self) -> impl Iterator<Item = Failure<'_>> {
        self.record.iter().flat_map(Record::failures)
    }

    pub fn passed(&self) -> bool {
        self.is_cured_by_saving() && self.differences.is_empty()
    }

    /// Whether saving the baseline again would make the case pass, or bring it up to date.
    pub fn is_cured_by_saving(&self) -> bool {
        self.error.is_none() && self.failures().next().is_none()
    }

    pub fn is_the_total(&self) -> bool {
        self.record.as_ref().is_some_and(|record| record.op == total::OP.name)
    }

    pub fn new_choice(&self) -> Option<&str> {
        self.record.as_ref()?.detail.chosen_flags()
    }

    fn differ(&mut self, sentence: impl Into<String>) {
        self.differences.push(Problem { sentence: sentence.into(), has_a_row: false });
    }

    fn weigh(&mut self, record: Record, gate: &Gate, old: Option<&OldCase>, allowed: AllowedChange) -> Result<()> {
        let record = record.required_to_run();
        let gated = gated_metrics(gate, &record, old)?;
        // `pod` takes a slower candidate if that fits better, so its rate may fall for a good reason.
        let verdicts = old.and_then(|old| old.verdict).zip(record.detail.verdict());
        let fits_better = record.detail.chosen_flags().is_some() && verdicts.is_some_and(|(old, new)| new < old);
        let is_gating = matches!(gate, Gate::Own(_) | Gate::Shared(_)) || !fits_better;
        for &metric in &gated {
            self.weigh_metric(metric, &record, old, is_gating.then_some(allowed));
        }
        for budget in record.budgets.iter().filter(|budget| !gated.contains(&budget.metric)) {
            self.weigh_metric(budget.metric, &record, old, None);
        }
        let answer_is_better = self.weigh_answer(&record, old, allowed);
        // The largest batch that passes is often only just within memory, which is no fault if it has grown.
        if let Some((old, new)) = verdicts
            && new > old
            && !answer_is_better
            && record.can_run()
        {
            self.differ(format!("the verdict was {old} and is now {new}"));
        }
        let cycles_rose = |change: &Change| change.metric == metric::CYCLES.name && change.regression == Some("rose");
        if let Some(old) = old {
            if !old.kinds.is_empty() && self.changes.iter().any(cycles_rose) {
                self.growth = Some(kinds_that_grew(old, &record));
            }
            self.old_choice = old.choice.clone();
        }
        self.record = Some(record);
        Ok(())
    }

    /// `allowed` is `None` for a metric that the baseline does not hold.
    fn weigh_metric(
        &mut self,
        metric: &Metric,
        record: &Record,
        old: Option<&OldCase>,
        allowed: Option<AllowedChange>,
    ) {
        let stored = old.and_then(|old| old.costs.figure(metric.name));
        let mut change = Change::new(metric.name, metric.better, stored, record.metric(metric.name));
        if let Some(budget) = record.budgets.iter().find(|budget| budget.metric == metric) {
            change.budget = Some(budget.limit);
            change.passed = budget.passed;
        }
        if record.failures().any(|failure| matches!(failure, Failure::Budget(budget) if budget.metric == metric)) {
            change.breaks_budget = true;
        } else if change.old.is_none() && change.new.is_none() {
            return;
        }
        if let Some((old, allowed)) = old.zip(allowed) {
            let may_be_lacking = metric.gating != Gating::Gated && old.costs.lacks(metric.name);
            // Where higher is better, null means that there was none.
            let was_none = old.costs.is_null(metric.name) && metric.better == Better::Higher;
            if may_be_lacking || old.costs.are_older_than(metric.name, record.columns) {
                self.new_metrics.push(metric.name);
            } else if !was_none {
                self.compare(&mut change, allowed);
            }
        }
        self.changes.push(change);
    }

    /// The value that a search found is gated as a metric is. This returns whether it has got better.
    fn weigh_answer(&mut self, record: &Record, old: Option<&OldCase>, allowed: AllowedChange) -> bool {
        let stored = old.and_then(|old| old.solved.as_ref());
        let solved = record.detail.solved;
        if let Some(stored) = stored.filter(|stored| solved.is_none_or(|solved| solved.key != stored.key)) {
            let key = &stored.key;
            self.differ(format!("the search found {key} = {}, and now finds no {key}", grouped(stored.value)));
            return false;
        }
        let Some(solved) = solved else { return false };
        let mut change =
            Change::new(solved.key, solved.better, stored.map(|stored| stored.value.into()), Some(solved.value.into()));
        match (old, stored) {
            (Some(_), Some(_)) => self.compare(&mut change, allowed),
            (Some(_), None) => self.new_metrics.push(solved.key),
            (None, _) => {}
        }
        let is_better = change.worsening().is_some_and(|factor| factor < 1.0);
        self.changes.insert(0, change);
        is_better
    }

    fn compare(&mut self, change: &mut Change, allowed: AllowedChange) {
        if let Some(sentence) = change.hold_to_baseline(allowed)
            && !self.repeats_cycles(change)
        {
            self.differences.push(Problem { sentence, has_a_row: true });
        }
    }

    /// Whether this is a change in a time or a rate that says no more than the change in cycles.
    pub fn repeats_cycles(&self, change: &Change) -> bool {
        const ROUNDING: f64 = 1e-9;
        let is_of_time =
            metric::named(change.metric).is_some_and(|metric| matches!(metric.unit, Unit::Seconds | Unit::Rate(_)));
        let is_alike = |cycles: &Change| {
            let factors = cycles.worsening().zip(change.worsening());
            cycles.regression.is_some() == change.regression.is_some()
                && factors.is_some_and(|(one, other)| (one / other - 1.0).abs() < ROUNDING)
        };
        is_of_time && self.changes.iter().find(|cycles| cycles.metric == metric::CYCLES.name).is_some_and(is_alike)
    }

    fn of_vanished_case(name: String, old: &OldCase) -> Self {
        let was = |metric: &Metric| {
            let change = Change::new(metric.name, metric.better, Some(old.costs.figure(metric.name)?), None);
            Some(Change { passed: false, ..change })
        };
        let mut verdict =
            Self { changes: metric::gated().find_map(was).into_iter().collect(), name, ..Self::default() };
        verdict.differ("the case has vanished: it is only in the baseline");
        verdict
    }
}

/// A case that searches is held only to what it searches for, since its other figures follow from the answer.
fn gated_metrics(gate: &Gate, record: &Record, old: Option<&OldCase>) -> Result<Vec<&'static Metric>> {
    let is_known = |metric: &&Metric| record.metric(metric.name).is_some();
    match gate {
        Gate::Own(metrics) => match metrics.iter().find(|metric| !is_known(metric) && record.can_run()) {
            Some(unknown) => Err(invalid!("gate: this case has no {}", unknown.name)),
            None => Ok(metrics.clone()),
        },
        Gate::Shared(metrics) if metrics.iter().any(is_known) => Ok(metrics.clone()),
        _ if record.detail.chosen_flags().is_some() && record.detail.solved.is_none() => {
            Ok(vec![metric::SAMPLES_PER_SECOND])
        }
        // A baseline that has no answer has only the other figures to go by.
        _ if record.is_of_a_search() && old.is_none_or(|old| old.solved.is_some()) => Ok(Vec::new()),
        _ => Ok(metric::gated().collect()),
    }
}

/// A clause, with the largest rise first.
fn kinds_that_grew(old: &OldCase, record: &Record) -> String {
    let before = old.kinds.iter().map(|(kind, &cycles)| (kind.as_str(), cycles));
    let mut rises = shifts(before, record.detail.cycles_by_kind().iter().map(|&(kind, cycles)| (kind, cycles)));
    rises.retain(|shift| shift.new > shift.old);
    if rises.is_empty() {
        return "no kind of operation grew in a micro-batch".into();
    }
    format!(
        "in a micro-batch these grew: {}",
        all_of(rises.iter().map(|rise| format!("{} by {}", rise.name, grouped(rise.size()))))
    )
}

fn sum(request: &Request, verdicts: &[Verdict], repeats: &[u64]) -> Result<Record> {
    let parts = verdicts
        .iter()
        .zip(repeats)
        .map(|(verdict, &repeat)| Some(Part { name: &verdict.name, repeat, record: verdict.record.as_ref()? }));
    let parts: Option<Vec<Part<'_>>> = parts.collect();
    let parts = parts.ok_or_else(|| Error::Invalid("there is no total, since a case has no cost".into()))?;
    ops::judged(total::sum(Arguments::new(request), &parts)?)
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
    for Case { name, line, gate, request, .. } in cases.into_iter().chain(total) {
        let evaluate = |request: Request| match request.op.name == total::OP.name {
            true => sum(&request, &verdicts, &repeats),
            false => ops::evaluate(&request, context),
        };
        let old = baseline.as_mut().and_then(|baseline| baseline.cases.remove(&name));
        let mut verdict = Verdict { name, line: Some(line), ..Verdict::default() };
        let weighed = request.and_then(evaluate).and_then(|record| verdict.weigh(record, &gate, old.as_ref(), allowed));
        verdict.error = weighed.err();
        context.inputs.forget_unused();
        if baseline.is_some() && old.is_none() && verdict.error.is_none() {
            verdict.differ("the case is new: it is not in the baseline");
        }
        verdicts.push(verdict);
    }
    let vanished = baseline.into_iter().flat_map(|baseline| baseline.cases);
    verdicts.extend(vanished.map(|(name, old)| Verdict::of_vanished_case(name, &old)));
    verdicts.sort_by_key(|verdict| !verdict.passed());
    verdicts
}

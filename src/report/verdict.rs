//! Whether a request has passed, and why not. Every format, `check`, `total` and Python only report this.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::metric::{Better, Metric};
use super::view::figures;
use super::{Comparison, Record};
use crate::note::Note;
use crate::param::Figure;

/// One reason why a request has failed, for which the command exits with 3. It displays as a sentence.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Failure<'a> {
    /// A figure is on the wrong side of its budget.
    Budget(&'a Budgeted),
    /// The work would not run on a real chip, so it meets no budget whatever its figures.
    CannotRun(&'a Note),
    /// A search has no answer, or a case of a total has failed.
    Unmet(&'a Note),
    /// The file of `compare` does not hold the kernel's values.
    Comparison(&'a Comparison),
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Budget(budget) => budget.fmt(f),
            Self::CannotRun(note) | Self::Unmet(note) => note.fmt(f),
            Self::Comparison(comparison) => comparison.fmt(f),
        }
    }
}

impl Record {
    /// Whether the request met its budgets and its comparison. Work that cannot run meets no budget.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// Every reason why the request has not [passed](Self::passed).
    pub fn failures(&self) -> impl Iterator<Item = Failure<'_>> {
        // A figure that is missing because the work cannot run is left to the note that says so.
        let can_run = self.can_run();
        let broken = self.budgets.iter().filter(move |budget| !budget.is_within && (budget.value.is_some() || can_run));
        let of_notes = self.notes.iter().filter_map(|note| self.failure_of(note));
        let mismatched = self.compare.iter().filter(|comparison| !comparison.passed);
        broken.map(Failure::Budget).chain(of_notes).chain(mismatched.map(Failure::Comparison))
    }

    fn failure_of<'a>(&self, note: &'a Note) -> Option<Failure<'a>> {
        if note.code.is_a_failure() {
            return Some(Failure::Unmet(note));
        }
        let is_held_to_running = self.must_run || !self.budgets.is_empty();
        (note.code.is_fatal() && is_held_to_running).then_some(Failure::CannotRun(note))
    }

    pub(crate) fn can_run(&self) -> bool {
        self.fatal_notes().next().is_none()
    }

    /// The notes that say why the work would not run on a real chip.
    pub(crate) fn fatal_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.code.is_fatal())
    }

    /// The notes that are not among the [`Self::failures`].
    pub(crate) fn harmless_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| self.failure_of(note).is_none())
    }

    /// Writes the verdict into the keys that JSON shows. It is called once the record has all its notes.
    pub(crate) fn judged(mut self) -> Self {
        let can_run = self.can_run();
        for budget in &mut self.budgets {
            budget.passed = budget.is_within && can_run;
        }
        let has_a_verdict = self.must_run || !self.budgets.is_empty() || self.compare.is_some();
        self.passed = has_a_verdict.then(|| self.passed());
        self
    }

    /// The record of a case or of a search, for which work that cannot run fails even without a budget.
    pub(crate) fn required_to_run(self) -> Self {
        Self { must_run: true, ..self }.judged()
    }
}

/// A figure beside its budget. It displays as a sentence.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Budgeted {
    #[schemars(with = "String")]
    pub(crate) metric: &'static Metric,
    /// Null where there is no such figure, as for a layer that has no plan.
    pub(crate) value: Option<Figure>,
    /// A floor for a rate, a speedup or a break-even ratio, and otherwise a ceiling.
    pub(crate) limit: Figure,
    /// False also where the figure is within its limit, but the work cannot run.
    pub(crate) passed: bool,
    #[serde(skip)]
    pub(crate) is_within: bool,
}

impl Budgeted {
    /// The name of the metric, such as `cycles`.
    pub fn metric(&self) -> &str {
        self.metric.name
    }

    /// The request's figure, unless it has none.
    pub fn value(&self) -> Option<f64> {
        self.value.map(Figure::to_f64)
    }

    /// A floor where more is better, as for a rate, and otherwise a ceiling.
    pub fn limit(&self) -> f64 {
        self.limit.to_f64()
    }

    pub(crate) fn new(metric: &'static Metric, value: Option<Figure>, limit: Figure) -> Self {
        let is_within = value.is_some_and(|value| !metric.better.is_worse(value, limit));
        Self { metric, value, limit, passed: is_within, is_within }
    }

    /// By what factor the value is on the wrong side of the limit.
    pub(crate) fn excess(&self) -> f64 {
        let Some(value) = self.value() else { return f64::INFINITY };
        let ratio = value / self.limit().max(f64::EPSILON);
        if self.metric.better == Better::Lower { ratio } else { ratio.recip() }
    }
}

/// `seconds is 7.481 ms, over 5 ms`.
impl fmt::Display for Budgeted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.metric.name;
        let limit = figures::metric(name, Some(self.limit));
        let relation = match (self.is_within, self.metric.better) {
            (true, Better::Lower) => "within the budget of",
            (true, Better::Higher) => "which reaches the floor of",
            (false, Better::Lower) => "over",
            (false, Better::Higher) => "under",
        };
        let value = match self.value.map(|value| (value, figures::metric(name, Some(value)))) {
            None => "null".into(),
            // Rounding must not hide why it fails.
            Some((value, shown)) if shown == limit && !self.is_within => value.to_string(),
            Some((_, shown)) => shown,
        };
        write!(f, "{name} is {value}, {relation} {limit}")
    }
}

//! What a request gives. Its JSON is a promise: keys are only ever added.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::metric::{Better, Highlights, Metric};
use super::view::figures;
use super::{Comparison, Detail, Output};
use crate::ipu::Target;
use crate::note::{Note, NoteCode};
use crate::param::{Figure, Param, Value};
use crate::report::Columns;
use crate::words::{grouped, inert_json};

pub const SCHEMA_VERSION: u32 = 1;

/// The cost of one request, with the reference kernel's output if that ran.
///
/// It serializes to the JSON that `ipucost --json` prints and `ipucost schema` describes.
#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(
    title = "ipucost record",
    description = "The cost of one request, with the reference kernel's output if that ran."
)]
#[non_exhaustive]
pub struct Record {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub(crate) schema: u32,
    /// The command.
    pub(crate) op: &'static str,
    /// The IPU vertex of the slowest tile.
    pub(crate) vertex: Option<String>,
    /// The request with its defaults filled in. With `op` it is a request that gives the same cost.
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub(crate) params: Params,
    pub(crate) target: Option<Target>,
    /// Counts are exact. What is unknown is null.
    pub(crate) cost: Named<Option<Figure>>,
    /// What lies behind the cost.
    #[schemars(with = "serde_json::Map<String, serde_json::Value>")]
    pub(crate) detail: Details,
    /// Null when the kernel did not run.
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    pub(crate) output: Option<Arc<dyn Output>>,
    pub(crate) notes: Vec<Note>,
    /// With `--budget`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) budgets: Vec<Budgeted>,
    /// With `--compare`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) compare: Option<Comparison>,
    #[serde(skip)]
    pub(crate) columns: Columns,
    #[serde(skip)]
    pub(crate) highlights: &'static Highlights,
    /// Whether work that cannot run is a failure even without a budget.
    #[serde(skip)]
    pub(crate) must_run: bool,
}

impl Record {
    /// A metric that is a count, such as `cycles`, `flops` or `tile_bytes`.
    ///
    /// `None` if the record has no such count, or it is unknown.
    pub fn count(&self, metric: &str) -> Option<u64> {
        if let Figure::Count(count) = self.figure(metric)? { Some(count) } else { None }
    }

    /// Whether the request met its budgets. Work that cannot run meets none.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The record as one line of JSON.
    pub fn to_json(&self) -> String {
        inert_json(serde_json::to_string(self).expect("every key is a string"))
    }

    pub(crate) fn figure(&self, metric: &str) -> Option<Figure> {
        *self.cost.get(metric)?
    }

    pub(crate) fn note(&mut self, code: NoteCode, message: String) {
        self.notes.push(Note { code, message });
    }

    /// The notes that say why the work would not run on a real chip.
    pub(crate) fn fatal_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| note.code.is_fatal())
    }

    pub(crate) fn has_note(&self, code: NoteCode) -> bool {
        self.notes.iter().any(|note| note.code == code)
    }

    fn is_a_failure(&self, note: &Note) -> bool {
        note.code.is_a_failure() || (note.code.is_fatal() && (self.must_run || !self.budgets.is_empty()))
    }

    pub(crate) fn failing_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| self.is_a_failure(note))
    }

    /// The notes that are not among the [`Self::failures`].
    pub(crate) fn harmless_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| !self.is_a_failure(note))
    }

    /// A figure that is missing because the work cannot run is left to the note that says so.
    pub(crate) fn broken_budgets(&self) -> impl Iterator<Item = &Budgeted> {
        let cannot_run = self.fatal_notes().next().is_some();
        self.budgets.iter().filter(move |budget| !budget.passed && (budget.value.is_some() || !cannot_run))
    }

    /// Why the exit code is 3.
    pub(crate) fn failures(&self) -> impl Iterator<Item = String> {
        let over = self.broken_budgets().map(Budgeted::to_string);
        let fatal = self.failing_notes().map(Note::to_string);
        over.chain(fatal).chain(self.compare.iter().filter(|comparison| !comparison.passed).map(Comparison::to_string))
    }
}

/// A family's own detail, and what a search adds to it.
#[derive(Debug, Clone, Serialize)]
pub struct Details {
    #[serde(flatten)]
    own: Arc<dyn Detail>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solved: Option<Solved>,
}

impl Details {
    pub fn new(own: impl Detail + 'static) -> Self {
        Self { own: Arc::new(own), solved: None }
    }
}

impl std::ops::Deref for Details {
    type Target = dyn Detail;

    fn deref(&self) -> &Self::Target {
        &*self.own
    }
}

/// The answer of `--maximize` or `--minimize`.
#[derive(Debug, Clone, Copy, Serialize)]
pub struct Solved {
    pub key: &'static str,
    pub value: u64,
    /// Whether the whole range was tried.
    pub exact: bool,
    #[serde(skip)]
    pub better: Better,
}

impl std::fmt::Display for Solved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (extreme, key) =
            (if self.better == Better::Higher { "largest" } else { "smallest" }, self.key.replace('_', "-"));
        let how = if self.exact { "" } else { ", by bisection; none of the next 64 values does" };
        write!(f, "the {extreme} --{key} that keeps to the budget is {}{how}", grouped(self.value))
    }
}

/// The parameters that were in force, in the order in which the command read them.
#[derive(Debug, Clone)]
pub struct Params(pub Vec<(&'static Param, Value)>);

impl Params {
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(param, _)| param.key == key).map(|(_, value)| value)
    }
}

impl Serialize for Params {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(param, value)| (param.key, value)))
    }
}

/// A JSON object whose keys keep their order.
#[derive(Debug, Clone)]
pub struct Named<T>(pub Vec<(&'static str, T)>);

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T: JsonSchema> JsonSchema for Named<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Named{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "additionalProperties": generator.subschema_for::<T>()})
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Budgeted {
    #[schemars(with = "String")]
    pub metric: &'static Metric,
    /// Null where there is no such figure, as for a layer that has no plan.
    pub value: Option<Figure>,
    /// A floor for a rate, a speedup or a break-even ratio, and otherwise a ceiling.
    pub limit: Figure,
    pub passed: bool,
}

impl Budgeted {
    pub fn new(metric: &'static Metric, value: Option<Figure>, limit: Figure) -> Self {
        let passed = value.is_some_and(|value| !metric.better.is_worse(value, limit));
        Self { metric, value, limit, passed }
    }

    /// By what factor the value is on the wrong side of the limit.
    pub fn excess(&self) -> f64 {
        let Some(value) = self.value else { return f64::INFINITY };
        let ratio = value.to_f64() / self.limit.to_f64().max(f64::EPSILON);
        if self.metric.better == Better::Lower { ratio } else { ratio.recip() }
    }
}

/// `seconds is 7.481 ms, over 5 ms`.
impl std::fmt::Display for Budgeted {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = self.metric.name;
        let limit = figures::metric(name, Some(self.limit));
        let relation = match (self.passed, self.metric.better) {
            (true, Better::Lower) => "within the budget of",
            (true, Better::Higher) => "which reaches the floor of",
            (false, Better::Lower) => "over",
            (false, Better::Higher) => "under",
        };
        let value = match self.value.map(|value| (value, figures::metric(name, Some(value)))) {
            None => "null".into(),
            // Rounding must not hide why it fails.
            Some((value, shown)) if shown == limit && !self.passed => value.to_string(),
            Some((_, shown)) => shown,
        };
        write!(f, "{name} is {value}, {relation} {limit}")
    }
}

//! What a request gives. Its JSON is a promise: keys are only ever added.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::{Comparison, Detail, Output};
pub use crate::estimate::KERNEL_LIMIT;
use crate::ipu::Target;
use crate::param::{Figure, Param, Value};
use crate::words::grouped;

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
    pub(crate) metrics: &'static super::metric::Metrics,
}

impl Record {
    /// A metric that is a count, such as `cycles`, `flops` or `tile_bytes`.
    ///
    /// `None` if the record has no such count, or it is unknown.
    pub fn count(&self, metric: &str) -> Option<u64> {
        if let Figure::Count(count) = self.figure(metric)? { Some(count) } else { None }
    }

    /// Whether the request met its budgets. A vertex that does not fit, or would fail, meets none.
    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }

    /// The record as one line of JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is a string")
    }

    pub(crate) fn figure(&self, metric: &str) -> Option<Figure> {
        *self.cost.get(metric)?
    }

    pub(crate) fn note(&mut self, code: &'static str, message: String) {
        self.notes.push(Note { code, message });
    }

    /// Whether the note says that the real thing would not work. A command that was released without a plan is failed
    /// by its plan only if a budget is on one of the plan's metrics, so that older gates still pass.
    pub(crate) fn is_failed_by(&self, note: &Note) -> bool {
        let is_added = |name: &str| self.metrics.added.iter().any(|metric| metric.name == name);
        let applies =
            !is_added(super::metric::CYCLES.name) || self.budgets.iter().any(|budget| is_added(budget.metric));
        applies && [DOES_NOT_FIT, KERNEL_LIMIT].contains(&note.code)
    }

    fn is_a_failure(&self, note: &Note) -> bool {
        [NO_SOLUTION, CASE_FAILED].contains(&note.code) || (!self.budgets.is_empty() && self.is_failed_by(note))
    }

    /// The notes that are not among the [`Self::failures`].
    pub(crate) fn harmless_notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| !self.is_a_failure(note))
    }

    /// Why the exit code is 3.
    pub(crate) fn failures(&self) -> impl Iterator<Item = String> {
        let over = self.budgets.iter().filter(|budget| !budget.passed).map(Budgeted::complaint);
        let fatal = self.notes.iter().filter(|note| self.is_a_failure(note)).map(Note::to_string);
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
    pub is_largest: bool,
}

impl std::fmt::Display for Solved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (extreme, key) = (if self.is_largest { "largest" } else { "smallest" }, self.key.replace('_', "-"));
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

pub const DOES_NOT_FIT: &str = "does-not-fit";
/// These two fail a request even if it has no budget of its own.
pub const NO_SOLUTION: &str = "no-solution";
pub const CASE_FAILED: &str = "case-failed";

/// Something that the user should know. Scripts should go by the code.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Note {
    pub code: &'static str,
    pub message: String,
}

impl std::fmt::Display for Note {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}: {}", self.code, self.message)
    }
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Budgeted {
    pub metric: &'static str,
    pub value: Figure,
    pub limit: Figure,
    pub passed: bool,
}

impl Budgeted {
    pub fn complaint(&self) -> String {
        let text = |figure| if let Figure::Count(count) = figure { grouped(count) } else { Figure::to_string(&figure) };
        format!("{} is {}, over the budget of {}", self.metric, text(self.value), text(self.limit))
    }
}

//! What a request gives. Its JSON is a promise: keys are only ever added.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer};

use super::metric::{Better, Highlights};
use super::{Budgeted, Comparison, Detail, Output};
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
    /// The verdict, where there is a budget or a comparison, or where the work is required to run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) passed: Option<bool>,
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
        if let Figure::Count(count) = self.metric(metric)? { Some(count) } else { None }
    }

    /// Any metric, such as `seconds` or `samples_per_second`. A count above 2^53 is rounded.
    ///
    /// `None` if the record has no such metric, or it is unknown.
    pub fn figure(&self, metric: &str) -> Option<f64> {
        self.metric(metric).map(Figure::to_f64)
    }

    /// The name of the vertex on the slowest tile, if the work is one of PopLibs' vertices.
    pub fn vertex(&self) -> Option<&str> {
        self.vertex.as_deref()
    }

    /// What the figures do not say, such as that the work does not fit.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The record as one line of JSON.
    pub fn to_json(&self) -> String {
        inert_json(serde_json::to_string(self).expect("every key is a string"))
    }

    pub(crate) fn metric(&self, name: &str) -> Option<Figure> {
        *self.cost.get(name)?
    }

    pub(crate) fn note(&mut self, code: NoteCode, message: String) {
        self.notes.push(Note { code, message });
    }

    /// Whether some of the request's flags were chosen by a search, so that its figures change with the choice.
    pub(crate) fn is_of_a_search(&self) -> bool {
        self.detail.solved.is_some() || self.detail.chosen_flags().is_some() || self.has_note(NoteCode::NoSolution)
    }

    pub(crate) fn has_note(&self, code: NoteCode) -> bool {
        self.notes.iter().any(|note| note.code == code)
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
    /// Whether every value beyond the answer was tried or ruled out.
    pub exact: bool,
    #[serde(skip)]
    pub better: Better,
}

impl std::fmt::Display for Solved {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (extreme, key) =
            (if self.better == Better::Higher { "largest" } else { "smallest" }, self.key.replace('_', "-"));
        let passes = if self.exact { "passes" } else { "was found to pass" };
        write!(f, "the {extreme} --{key} that {passes} is {}", grouped(self.value))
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
#[derive(Debug, Clone, Default)]
pub struct Named<T, Key = &'static str>(pub Vec<(Key, T)>);

impl<T> Named<T> {
    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

impl<T: Serialize, Key: Serialize> Serialize for Named<T, Key> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<T: JsonSchema, Key> JsonSchema for Named<T, Key> {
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

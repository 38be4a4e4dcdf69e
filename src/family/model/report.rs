//! What a model's record holds of its own, and how that is shown.

use schemars::JsonSchema;
use serde::Serialize;

use super::operations::KINDS;
use crate::param::Value;
use crate::report::document::Document;
use crate::report::plot::Panel;
use crate::report::view::shares::{Repeated, facts, repeated_shares, shares};
use crate::report::{Detail, Named, Record, metric};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ModelDetail {
    pub model_type: &'static str,
    /// Whether one chip's tiles could hold the weights alone.
    pub weights_fit: bool,
    /// The cycles of each kind's rows.
    pub kinds: Named<u64>,
    pub operations: Vec<Row>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
#[schemars(rename = "ModelRow")]
pub struct Row {
    pub name: String,
    pub kind: &'static str,
    /// A command line that gives `request_cycles`.
    pub request: String,
    pub count: u64,
    /// These two are of one use.
    pub request_cycles: u64,
    pub move_cycles: u64,
    pub cycles: u64,
    /// From 0 to 1.
    pub share: f64,
}

impl ModelDetail {
    fn repeated(&self) -> Vec<Repeated<'_>> {
        self.operations
            .iter()
            .map(|row| Repeated { name: &row.name, kind: row.kind, count: row.count, cycles: row.cycles })
            .collect()
    }
}

impl Detail for ModelDetail {
    fn title(&self, record: &Record) -> Option<String> {
        Some(format!("One {} pass of a {} model", record.params.get("pass").and_then(Value::as_str)?, self.model_type))
    }

    fn meaning(&self, name: &str, _: &Record) -> Option<String> {
        match name {
            _ if name == metric::CYCLES.name => Some("tile cycles, by our model".into()),
            _ if name == metric::FLOPS.name => Some("of the matrix products".into()),
            _ if name == metric::WEIGHT_BYTES.name => Some("of those parameters".into()),
            _ => None,
        }
    }

    fn introduce(&self, document: &mut Document) {
        repeated_shares(document, ["operation", "kind", "count"], &self.repeated());
        shares(document, "By kind", "cycles", self.kinds.0.iter().copied().filter(|&(_, cycles)| cycles > 0));
        document.heading("In all");
    }

    fn summarise(&self, document: &mut Document, _: &Record) {
        document.text(if self.weights_fit { "The weights fit one chip." } else { "The weights do not fit one chip." });
    }

    fn explain(&self, document: &mut Document, _: &Record) {
        facts(
            document,
            "The request of each operation",
            self.operations.iter().map(|row| (row.name.as_str(), row.request.clone())),
        );
    }

    fn plot(&self) -> Option<Panel> {
        Some(Panel::of_shares(self.repeated(), &KINDS))
    }
}

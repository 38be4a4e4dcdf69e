//! The record's JSON Schema.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Value as Json, json};

use super::{REGISTRY, vertex};
use crate::report::Record;

/// The schema of the record's types, narrowed to the ops and to the metrics of each.
pub fn record_schema() -> Json {
    // Formats such as `uint32` are not in the draft, and strict validators refuse them.
    let without_formats = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::draft2020_12().for_serialize().with_transform(without_formats);
    let mut schema = settings.into_generator().into_root_schema_for::<Record>().to_value();
    let ops = || REGISTRY.iter().filter(|op| op.name != vertex::OP.name);
    schema["properties"]["op"]["enum"] = ops().map(|op| op.name).collect();
    schema["allOf"] = ops()
        .map(|op| {
            let metrics: Vec<&str> = op.costs.all.iter().map(|metric| metric.name).collect();
            json!({
                "if": {"type": "object", "properties": {"op": {"const": op.name}}},
                "then": {"type": "object", "properties": {"cost": {"type": "object", "required": metrics}}},
            })
        })
        .collect();
    schema
}

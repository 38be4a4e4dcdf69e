//! The record's JSON Schema.

use schemars::generate::SchemaSettings;
use serde_json::{Value as Json, json};

use super::{REGISTRY, vertex};
use crate::report::Record;

/// The schema of the record's types, narrowed to the ops and to the metrics of each.
pub fn record_schema() -> Json {
    let mut schema =
        SchemaSettings::draft2020_12().for_serialize().into_generator().into_root_schema_for::<Record>().to_value();
    let ops = || REGISTRY.iter().filter(|op| op.name != vertex::OP.name);
    schema["properties"]["op"]["enum"] = ops().map(|op| op.name).collect();
    schema["allOf"] = ops()
        .map(|op| {
            let metrics: Vec<&str> = op.costs.all.iter().map(|metric| metric.name).collect();
            json!({
                "if": {"properties": {"op": {"const": op.name}}},
                "then": {"properties": {"cost": {"required": metrics}}},
            })
        })
        .collect();
    schema
}

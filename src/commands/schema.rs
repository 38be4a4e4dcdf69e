//! The record's JSON Schema.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value as Json, json};

use crate::ops::Op;
use crate::report::Record;

/// The schema of the record, narrowed for each op to its metrics, its detail and its output.
pub fn record_schema() -> Json {
    let ops = || super::ops().filter(|op| op.name != Op::VERTEX);
    let mut generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    let of_each_op = ops().map(|op| {
        let always = op.columns.leading_metrics();
        let cost = json!({"type": "object", "required": always.map(|metric| metric.name).collect::<Json>()});
        let [detail, output] = (op.schemas)(&mut generator);
        json!({
            "if": {"type": "object", "properties": {"op": {"const": op.name}}},
            "then": {"type": "object", "properties": {"cost": cost, "detail": detail, "output": output}},
        })
    });
    let of_each_op: Json = of_each_op.collect();
    let mut schema = generator.into_root_schema_for::<Record>();
    schema.insert("allOf".into(), of_each_op);
    // Formats such as `uint32` are not in the draft, and strict validators refuse them.
    RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format"))).transform(&mut schema);
    let mut schema = schema.to_value();
    schema["properties"]["op"]["enum"] = ops().map(|op| op.name).collect();
    schema
}

//! What people are shown of a record or a sweep.

pub mod bars;
mod explain;
pub mod figures;
mod output;
pub mod sweep;

use figures::{figure, percent};

use super::document::Align::{Left, Right};
use super::document::{Document, Grid, Tone};
use super::{Detail, Record, metric};
use crate::ipu::target::TARGETS;
use crate::param::{Figure, Value};
use crate::words::{grouped, rounded};

pub fn record(record: &Record, explain: bool) -> Document {
    let mut document = Document::default();
    document.title(title(record));
    document.text(parameters(record, &[]));
    let rows = record
        .cost
        .0
        .iter()
        .map(|&(name, value)| vec![name.into(), figures::metric(name, value), meaning(record, name)]);
    document.grid(Grid::new([("metric", Left), ("value", Right), ("meaning", Left)], rows).without_header());
    if let Detail::Vertex(_) = record.detail {
        document.text("One compute step: exchange, seeding and sums across tiles are not costed.");
    }
    explain::essentials(&mut document, record);
    if explain {
        explain::everything(&mut document, record);
    }
    if let Some(output) = &record.output {
        output::show(&mut document, output, record);
    }
    remarks(&mut document, record);
    document
}

pub fn title(record: &Record) -> String {
    match (&record.vertex, &record.detail, record.params.get("task")) {
        (Some(vertex), ..) => vertex.clone(),
        (_, Detail::Qr(qr), _) => format!("QR of a {} x {} front", grouped(qr.rows), grouped(qr.cols)),
        (_, Detail::Sparse(layer), _) => format!(
            "Sparse fully connected layer, {} in, {} out",
            grouped(layer.in_channels),
            grouped(layer.out_channels)
        ),
        (_, _, Some(task)) => format!("GPUQREngine task {task}"),
        _ => record.op.into(),
    }
}

/// The parameters, less those in `except`, switches that are off, and overrides that change nothing.
pub fn parameters(record: &Record, except: &[&str]) -> String {
    const MOST_LISTED: usize = 6;
    let stock = record.target.and_then(|target| TARGETS.into_iter().find(|stock| stock.name == target.name));
    let implied = stock.map(|stock| {
        [
            ("workers", stock.workers),
            ("data_path_width", stock.data_path_width),
            ("clock", stock.clock),
            ("tile_memory", stock.tile_memory),
            ("misalign", 0),
            ("seed_modifier", 0),
        ]
    });
    let is_implied = |key: &str, value: &Value| {
        implied.iter().flatten().any(|&(name, count)| name == key && value.as_count() == Some(count))
    };
    let shown =
        record.params.0.iter().filter(|(key, value)| !except.contains(key) && !is_implied(key, value)).filter_map(
            |(key, value)| {
                let flag = key.replace('_', "-");
                match value {
                    Value::Switch(false) | Value::Budget(_) => None,
                    Value::Switch(true) => Some(flag),
                    Value::List(list) if list.len() > MOST_LISTED => {
                        Some(format!("{flag}={},..,{}", rounded(list[0].0, 6), rounded(list[list.len() - 1].0, 6)))
                    }
                    value => Some(format!("{flag}={}", figures::value(value))),
                }
            },
        );
    shown.collect::<Vec<_>>().join("  ")
}

/// What a metric is, in this record's own terms where that says more.
fn meaning(record: &Record, name: &str) -> String {
    let about = metric::named(name).map_or("", |metric| metric.about);
    let value = |name| record.figure(name).map(Figure::to_f64);
    let ratio_to =
        |other| value(name).zip(value(other)).filter(|&(_, other)| other > 0.0).map(|(this, other)| this / other);
    let specific = match (name, record.target) {
        ("cycles", _) => record.params.get("model").map(|model| format!("tile cycles, by the {model} model")),
        ("counted_cycles", _) if value(name).is_none() => {
            let fails = record.notes.iter().any(|note| note.code == super::KERNEL_LIMIT);
            Some(
                if fails { "the real kernel fails at this size" } else { "not modelled for 2d or other hardware" }
                    .into(),
            )
        }
        ("seconds", Some(target)) => Some(format!("at {}", figures::with_prefix(target.clock as f64, "Hz"))),
        ("tile_bytes", Some(target)) => record
            .count(name)
            .map(|bytes| format!("{about}: {} of {}", percent(bytes, target.tile_memory), grouped(target.tile_memory))),
        ("tiles_used", Some(target)) => Some(format!("of {}", grouped(target.tiles))),
        ("flops", _) => ratio_to("textbook_flops").map(|ratio| format!("{ratio:.2} times the textbook count")),
        _ => None,
    };
    specific.unwrap_or_else(|| about.into())
}

fn remarks(document: &mut Document, record: &Record) {
    for note in record.harmless_notes() {
        document.remark(Tone::Note, note.to_string());
    }
    for budget in record.budgets.iter().filter(|budget| budget.passed) {
        document.remark(
            Tone::Good,
            format!("{} is {}, within the budget of {}", budget.metric, figure(budget.value), figure(budget.limit)),
        );
    }
    if let Some(comparison) = record.compare.as_ref().filter(|comparison| comparison.passed) {
        document.remark(Tone::Good, comparison.to_string());
    }
    for failure in record.failures() {
        document.remark(Tone::Bad, failure);
    }
}

//! What people are shown of a record or a sweep.

pub mod bars;
pub mod figures;
pub mod shares;
mod steps;
pub mod sweep;

use figures::percent;

use super::document::{Document, Grid, Holds, Tone};
use super::{Record, metric};
use crate::cost::Model;
use crate::ipu::target::TARGETS;
use crate::note::NoteCode;
use crate::param::{Param, Value, ValueKind};
use crate::words::{grouped, rounded};

pub fn record(record: &Record, explain: bool) -> Document {
    let mut document = Document::default();
    if let Some(answer) = record.detail.answer(record) {
        document.title(answer);
    }
    record.detail.advise(&mut document);
    document.title(title(record));
    document.text(parameters(record, &[]));
    for note in record.fatal_notes().filter(|note| !record.detail.leads_with(note.code)) {
        document.heading(format!("This cannot run on a real chip ({}), whatever the figures below say", note.code));
    }
    if let Some(answer) = record.output.as_ref().filter(|output| output.is_the_answer()) {
        answer.show(&mut document, record);
        document.heading("The cost");
    }
    record.detail.introduce(&mut document, record, explain);
    let rows = record
        .cost
        .0
        .iter()
        .filter(|(name, _)| !only_repeats_cycles(record, name) && !record.detail.hides(name, record))
        .map(|&(name, value)| vec![name.into(), figures::metric(name, value), meaning(record, name)]);
    document.grid(
        Grid::new([("metric", Holds::Names), ("value", Holds::Figures), ("meaning", Holds::Prose)], rows)
            .without_header(),
    );
    record.detail.summarise(&mut document, record);
    steps::show(&mut document, record.detail.steps());
    if explain {
        record.detail.explain(&mut document, record);
    }
    if let Some(output) = record.output.as_ref().filter(|output| !output.is_the_answer()) {
        output.show(&mut document, record);
    }
    remarks(&mut document, record);
    document
}

/// Whether the metric is another model's cycles, and says nothing that `cycles` does not.
pub fn only_repeats_cycles(record: &Record, name: &str) -> bool {
    if name != metric::POPLIBS_CYCLES.name && name != metric::COUNTED_CYCLES.name {
        return false;
    }
    // A whole call has that figure for one of its steps only.
    let is_whole_call = record.metric(metric::SYNC_CYCLES.name).is_some();
    is_whole_call || record.metric(name).is_none_or(|figure| Some(figure) == record.metric(metric::CYCLES.name))
}

pub fn title(record: &Record) -> String {
    record.detail.title(record).or_else(|| record.vertex.clone()).unwrap_or_else(|| record.op.into())
}

/// The parameters, less those in `except`, switches that are off, and overrides that change nothing.
pub fn parameters(record: &Record, except: &[&str]) -> String {
    const MOST_LISTED: usize = 6;
    let stock = record.target.and_then(|target| TARGETS.into_iter().find(|stock| stock.name == target.name));
    let is_stock = |key: &str, value: &Value| {
        let facts = stock.map(|stock| {
            [
                ("workers", stock.workers),
                ("data_path_width", stock.data_path_width),
                ("clock", stock.clock),
                ("tile_memory", stock.tile_memory),
            ]
        });
        facts.iter().flatten().any(|&(name, count)| name == key && value.as_count() == Some(count))
    };
    let is_shown = |(param, value): &&(&Param, Value)| {
        !(except.contains(&param.key)
            || is_stock(param.key, value)
            || param.is_quiet_at(value)
            || record.detail.hides_param(param.key, record))
    };
    let shown = record.params.0.iter().filter(is_shown).filter_map(|(param, value)| match value {
        Value::Switch(holds) if param.kind != ValueKind::Switch => Some(format!("{}={holds}", param.long())),
        Value::Switch(false) | Value::Budget(_) => None,
        Value::Switch(true) => Some(param.long()),
        Value::List(list) if list.len() > MOST_LISTED => {
            Some(format!("{}={},..,{}", param.long(), rounded(list[0].0, 6), rounded(list[list.len() - 1].0, 6)))
        }
        Value::Counts(counts) if counts.len() > MOST_LISTED => {
            Some(format!("{}={},..,{}", param.long(), counts[0], counts[counts.len() - 1]))
        }
        Value::Text(list) if param.kind == ValueKind::List && list.split(',').count() > MOST_LISTED => {
            Some(format!("{}={},..,{}", param.long(), list.split(',').next()?, list.rsplit(',').next()?))
        }
        value => Some(format!("{}={}", param.long(), figures::value(value))),
    });
    shown.collect::<Vec<_>>().join("  ")
}

/// What a metric is, in this record's own terms where that says more.
fn meaning(record: &Record, name: &str) -> String {
    let about = metric::named(name).map_or("", |metric| metric.about);
    let specific = match (name, record.target) {
        ("cycles", _) if record.metric(metric::SYNC_CYCLES.name).is_some() => {
            Some("tile cycles of the whole call, by our model".into())
        }
        ("cycles", _) if record.has_note(NoteCode::Corrected) => Some("tile cycles, as corrected".into()),
        ("cycles", _) if record.params.get("model") == Some(&Value::Word(Model::Counted.name())) => {
            Some("tile cycles, counted from the assembly kernel".into())
        }
        ("cycles", _) if record.vertex.is_some() => Some("tile cycles, by PopLibs' estimator".into()),
        ("seconds", Some(target)) => Some(format!("at {}", figures::with_prefix(target.clock as f64, "Hz"))),
        ("tile_bytes", Some(target)) => record
            .count(name)
            .map(|bytes| format!("{about}: {} of {}", percent(bytes, target.tile_memory), grouped(target.tile_memory))),
        ("tiles_used", Some(target)) => Some(format!("of {}", grouped(target.tiles))),
        _ => None,
    };
    record.detail.meaning(name, record).or(specific).unwrap_or_else(|| about.into())
}

fn remarks(document: &mut Document, record: &Record) {
    let is_the_answer = |code| matches!(code, NoteCode::DoesNotFit | NoteCode::Fault) && record.detail.leads_with(code);
    for note in record.harmless_notes().filter(|note| !is_the_answer(note.code)) {
        document.remark(Tone::Note, note.to_string());
    }
    for budget in record.budgets.iter().filter(|budget| budget.passed) {
        document.remark(Tone::Good, budget.to_string());
    }
    if let Some(comparison) = record.compare.as_ref().filter(|comparison| comparison.passed) {
        document.remark(Tone::Good, comparison.to_string());
    }
    if let Some(solved) = record.detail.solved {
        document.remark(Tone::Good, solved.to_string());
    }
    for failure in record.failures() {
        document.remark(Tone::Bad, failure.to_string());
    }
}

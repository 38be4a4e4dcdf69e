//! What the planners' commands share: their flags, their notes, and advice on what would be faster.

use schemars::JsonSchema;
use serde::Serialize;

use crate::ipu::ElementType;
use crate::note::{Note, NoteCode};
use crate::ops::Context;
use crate::param::{Param, Value, ValueKind, parse};
use crate::plan::Options;
use crate::report::Record;
use crate::report::document::Document;
use crate::report::view::figures::percent;
use crate::words::{grouped, real, rounded};

const PARTIAL_TYPES: &[&str] = &["half", "float"];
/// Leaves a tenth of a tile for everything else.
const ROOMY_PROPORTION: f64 = 0.9;
/// An alternative is worth a mention if it saves this share of the cycles.
const LEAST_GAIN: f64 = 0.05;

pub const fn partials_param() -> Param {
    partials_without_default("partials", "The type that sums are kept in").with_default(Value::Word("float"))
}

pub const fn partials_without_default(key: &'static str, help: &'static str) -> Param {
    let parse = |text: &str| {
        parse::word(
            crate::ops::params::data::parse_type(text).ok().as_ref().and_then(Value::as_str).unwrap_or(text),
            PARTIAL_TYPES,
        )
    };
    Param::new(key, ValueKind::Word(PARTIAL_TYPES), "TYPE", parse, help).pasted()
}

pub const PROPORTION_KEY: &str = "memory_proportion";

pub const fn proportion_param() -> Param {
    let parse = |text: &str| parse::share(text, 0.0..=1000.0).map(Value::real);
    Param::new(
        PROPORTION_KEY,
        ValueKind::Real,
        "SHARE",
        parse,
        "The share of a tile's memory for temporary data, such as 0.25 or 25%; 0 is no limit",
    )
    .with_default(Value::real(0.6))
    .pasted()
}

/// The proportions that advice tries in place of this one, the fastest first.
pub fn lower_proportions(own: f64) -> impl Iterator<Item = f64> {
    [0.6, 0.3, 0.15, 0.1, 0.05].into_iter().filter(move |&proportion| own == 0.0 || proportion < own)
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Alternative {
    pub flags: String,
    pub cycles: u64,
    pub temp_bytes: u64,
}

/// The changes that would be much faster than `cycles`. `plan` gives a plan's cycles and temporary bytes.
pub fn faster_alternatives(
    options: &Options,
    cycles: u64,
    plan: impl Fn(&Options) -> Option<(u64, u64)>,
) -> Vec<Alternative> {
    let changes = [
        ("--partials half".to_owned(), Options { partials: ElementType::Half, ..*options }),
        // A tighter limit cannot be faster, unless the planner gives up on it.
        (
            format!("--memory-proportion {ROOMY_PROPORTION}"),
            Options { memory_proportion: ROOMY_PROPORTION, ..*options },
        ),
    ];
    let costed = changes.into_iter().filter_map(|(flags, options)| {
        plan(&options).map(|(cycles, temp_bytes)| Alternative { flags, cycles, temp_bytes })
    });
    costed.filter(|alternative| (alternative.cycles as f64) < (1.0 - LEAST_GAIN) * cycles as f64).collect()
}

pub fn explain_alternatives(document: &mut Document, alternatives: &[Alternative], cycles: u64) {
    document.heading("What would be faster");
    for Alternative { flags, cycles: fewer, temp_bytes } in alternatives {
        let gain = rounded(cycles as f64 / *fewer as f64, 3);
        document.text(format!(
            "{flags} is {gain} times as fast: {} cycles, with {} temporary bytes.",
            grouped(*fewer),
            grouped(*temp_bytes)
        ));
    }
    if alternatives.is_empty() {
        document.text(format!("Neither half partials nor a memory proportion of {ROOMY_PROPORTION} would save 5%."));
    }
}

pub fn note_large_proportion(context: &Context, record: &mut Record, proportion: f64) {
    if proportion > 1.0 {
        context.note(record, NoteCode::LargeProportion, || {
            let (given, meant) = (real(proportion), rounded(proportion / 100.0, 6));
            format!("--memory-proportion {given} is more than a tile has; for {given}%, write {given}% or {meant}")
        });
    }
}

/// `None` is no limit.
pub fn raised_limit(first: Option<u64>, met: Option<u64>) -> Option<Note> {
    let first = first.filter(|_| first != met)?;
    let instead = met.map_or("with no limit".into(), |limit| format!("within {}", grouped(limit)));
    let message = format!("no plan keeps to {} temporary bytes, so this is the fastest {instead}", grouped(first));
    Some(Note { code: NoteCode::MemoryLimitRaised, message })
}

/// A sentence on the rate of a record that has cycles and flops.
pub fn rate(record: &Record, peak_per_tile_cycle: u64) -> Option<String> {
    let (flops, cycles, tiles) =
        (record.count("flops")?, record.count("cycles")?, record.params.get("tiles")?.as_count()?);
    let teraflops = flops as f64 / record.metric("seconds")?.to_f64() / 1e12;
    let share = percent(flops, cycles.saturating_mul(tiles * peak_per_tile_cycle));
    Some(format!("It runs at {} TFLOP/s, which is {share} of peak.", rounded(teraflops, 3)))
}

//! `truncated-normal`

use half::f16;
use schemars::JsonSchema;
use serde::Serialize;

use super::estimate::classes;
use super::estimate::truncated_normal::{Luck, TruncatedNormal, default_iterations};
use super::kernel::Distribution;
use super::sampling::{self, Sampling};
use super::{hardware, normal};
use crate::cost::vertex::Placement;
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::note::NoteCode;
use crate::number::Number;
use crate::ops::params::data::Data;
use crate::ops::records::counted_vertex::{self, VertexDetail};
use crate::ops::{Arguments, Context, Group, Names, Op, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::document::Document;
use crate::report::{Detail, Record, Samples, columns};
use crate::words::{grouped, real, rounded};

const MOST_ITERATIONS: u64 = 65_535;

static ALPHA: Param =
    Param::new("alpha", ValueKind::Real, "X", parse_alpha, "Keep values within this many standard deviations")
        .with_default(Value::real(2.0))
        .pasted();
static ITERATIONS: Param = Param::count(
    "iterations",
    "N",
    0..=MOST_ITERATIONS,
    "Retries before a value is set to the mean [default: from alpha]",
);
static OWN: Group = Group { heading: "Truncation", params: &[&ALPHA, &ITERATIONS] };

pub static OP: Op = Op {
    name: "truncated-normal",
    about: "Cost and values of poprand's truncated normal",
    examples: &["--elems 768x768 --std-dev 0.02 --tiles all", "--elems 4096 --sweep alpha=0.5..3:0.5"],
    groups: || sampling::groups(&[&normal::OWN, &OWN]),
    names: Names::of(&[&classes::TRUNCATED_NORMAL]),
    schemas: schemas_of::<VertexDetail<Rounds>, Samples>,
    columns: columns![
        type elems mean std_dev alpha iterations seed seed_modifier target tiles workers data_path_width clock
        tile_memory model budget cycles poplibs_cycles counted_cycles flops seconds tile_bytes tiles_used detail.elems
        detail.tile_elems detail.parts detail.worker_slots detail.iterations detail.counted_best detail.counted_worst
        detail.memory detail.steps detail.solved whole sync_cycles exchange_cycles compute_cycles
    ],
    evaluate,
    ..sampling::COMMAND
};

/// The retries, and the counted cycles with the best and worst luck.
#[derive(Debug, Clone, Serialize, JsonSchema)]
struct Rounds {
    iterations: u64,
    counted_best: Option<u64>,
    counted_worst: Option<u64>,
}

impl Detail for Rounds {
    fn summarise(&self, document: &mut Document, _: &Record) {
        if let Some((best, worst)) = self.counted_best.map(grouped).zip(self.counted_worst.map(grouped)) {
            document.text(format!("counted_cycles is an expected value: {best} at best and {worst} at worst."));
        }
    }
}

fn parse_alpha(text: &str) -> Result<Value, String> {
    let alpha = parse::real(text)?;
    if alpha.as_real() > Some(0.0) { Ok(alpha) } else { Err(format!("{alpha} is out of range; use a number above 0")) }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated(&mut arguments)?;
    let element = data.element;
    let (mean, std_dev) = normal::moments(&mut arguments, element)?;
    let alpha = arguments.real(&ALPHA)?;
    let rounded_alpha = f64::from(sampling::in_vertex_state(&ALPHA, alpha, element)?);
    let iterations = arguments.count_or(&ITERATIONS, default_iterations(alpha) as u64);
    if iterations > MOST_ITERATIONS {
        return Err(invalid!(
            "--alpha: {} needs more than {} iterations; raise it, or give --iterations",
            real(alpha),
            grouped(MOST_ITERATIONS)
        ));
    }
    let sampling = Sampling::read(&mut arguments, data)?;
    let with_luck = |luck| TruncatedNormal { element, iterations, luck };
    let (placement, vertex) = (&sampling.placement, with_luck(Luck::expected(element, alpha, iterations)));
    let counted = |luck| {
        if context.costs_only {
            Ok(None)
        } else {
            placement.counted(&with_luck(luck)).map(|tile| tile.map(|tile| tile.cycles.total()))
        }
    };
    let rounds =
        Rounds { iterations, counted_best: counted(Luck::BEST)?, counted_worst: counted(Luck::worst(iterations))? };
    let mut record = counted_vertex::record(
        arguments,
        context,
        placement,
        &vertex,
        placement.estimate(&vertex)?,
        rounds,
        super::whole::generating,
    )?;

    let steps = hardware::gaussian_steps_within(rounded_alpha);
    if steps == 0 {
        context.note(&mut record, NoteCode::SmallAlpha, || "below 1/32, every value is the mean; raise --alpha".into());
    }
    note_defects(context, &mut record, &sampling.placement, alpha, rounded_alpha);
    // Where only z = 0 is kept, every retry leads to the same value as none.
    let iterations = if steps == 0 { 0 } else { iterations as u32 };
    let distribution = Distribution::TruncatedNormal { mean, std_dev, steps, iterations };
    sampling.run(context, record, distribution)
}

/// Where PopLibs' assembly does not do what it means to.
fn note_defects(context: &Context, record: &mut Record, placement: &Placement, alpha: f64, rounded_alpha: f64) {
    const CODE: NoteCode = NoteCode::KernelDefect;
    if placement.element == ElementType::Half {
        let misread = f16::from_bits(((alpha as f32).to_bits() >> 16) as u16).widen();
        if misread != rounded_alpha {
            context.note(record, CODE, || {
                format!("PopLibs misreads alpha {} as {}; use floats, or --alpha 2", real(alpha), rounded(misread, 5))
            });
        }
    } else if placement.elems % 2 == 1 {
        context.note(record, CODE, || "PopLibs mishandles an odd last element; use an even --elems".into());
    }
}

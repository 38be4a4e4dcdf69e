//! `histogram`: `popops`' histogram vertices.

pub mod estimate;
pub mod kernel;
mod limits;
pub mod many;
mod report;
mod run;
mod whole;

use estimate::{Histogram, Split};
use limits::{BINS, LIMITS, Limits, RANGE, rounded_limits};
use report::{BinCounts, SplitCost, Splits};
use run::Job;

use super::random::kernel::Seed;
use super::random::read_seed;
use crate::cost::vertex::{Coverage, Placement};
use crate::error::{Result, invalid};
use crate::ipu::ElementType;
use crate::ops::params::data::{self, Data};
use crate::ops::params::input;
use crate::ops::records::counted_vertex::{self};
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, SearchRules, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::{Record, columns};

const SPLITS: &[&str] = &["auto", Split::ByLimit.name(), Split::ByData.name(), Split::TwoD.name()];

static ABS: Param = Param::switch("abs", "Count magnitudes");
static SPLIT: Param = Param::new(
    "split",
    ValueKind::Word(SPLITS),
    "SPLIT",
    |text| parse::word(text, SPLITS),
    "How a tile's workers share the work",
)
.with_default(Value::Word(SPLITS[0]))
.pasted();
static MISALIGN: Param =
    Param::count("misalign", "N", 0..=3, "Elements by which the data starts past an 8-byte boundary")
        .with_default(Value::count(0))
        .quiet()
        .pasted();
static OWN: Group = Group {
    heading: "Histogram",
    params: &[&BINS, &RANGE, &LIMITS, &ABS, &SPLIT, &MISALIGN, &input::SKIP_MISSING, &input::KEEP_MISSING],
};

pub static OP: Op = Op {
    name: "histogram",
    about: "Cost and counts of a popops histogram",
    examples: &[
        "--half --elems 4096",
        "--elems 1Mi --abs --limits 2^-6,1 --tiles all --explain",
        "--half --elems 4Ki --sweep bins=2..256:x2",
        "--input model.safetensors --tensor NAME --tiles all",
        "--half --elems 4Mi --budget cycles=50k --minimize tiles",
    ],
    positional: None,
    groups: || counted_vertex::groups_of_a_call(&[&OWN], data::GENERATED_OR_READ),
    types: ElementType::FLOATING,
    names: Names::of(&[&estimate::CLASSES]),
    schemas: schemas_of::<many::HistogramDetail, BinCounts>,
    highlights: &counted_vertex::HIGHLIGHTS,
    kernel: Kernel::Writes,
    sizes: &[],
    columns: columns![
        input input_format tensor column decimal type elems bins range limits abs split misalign seed seed_modifier
        target tiles workers data_path_width clock tile_memory model budget cycles poplibs_cycles counted_cycles flops
        seconds tile_bytes tiles_used detail.elems detail.tile_elems detail.parts detail.worker_slots detail.split
        detail.splits detail.memory detail.steps detail.tensors detail.solved header no_header no_comments
        skip_missing whole sync_cycles exchange_cycles compute_cycles comments keep_missing
    ],
    search: SearchRules::PLAIN,
    evaluate,
};

/// What a request says of the bins and the vertex.
struct Settings<'a> {
    limits: Limits<'a>,
    vertex: Histogram,
}

impl<'a> Settings<'a> {
    fn read(arguments: &mut Arguments<'a>, element: ElementType) -> Result<Self> {
        let (limits, abs) = (Limits::read(arguments)?, arguments.switch(&ABS));
        let split = arguments.word(&SPLIT)?;
        let split = Split::ALL.into_iter().find(|known| known.name() == split);
        let misalign = arguments.count(&MISALIGN)?;
        if misalign >= element.lanes() {
            return Err(invalid!(
                "--misalign: {misalign} is out of range for {element}; use 0 to {}",
                element.lanes() - 1
            ));
        }
        Ok(Self { limits, vertex: Histogram { element, bins: limits.bins(), abs, split, misalign } })
    }

    fn known_limits(&self, record: &mut Record) -> Option<Vec<f32>> {
        self.limits.exact().map(|exact| rounded_limits(&exact, self.vertex.element, record))
    }
}

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    if input::has_pattern(&arguments, context)? {
        return many::evaluate(arguments, context);
    }
    let data = Data::generated_or_read(&mut arguments, context)?;
    let settings = Settings::read(&mut arguments, data.element)?;
    let seed = if data.input.is_some() {
        arguments
            .refuse(data::SEEDED.params, "has no use with --input, since nothing is generated")
            .map(|()| Seed::default())?
    } else {
        read_seed(&mut arguments)?
    };
    let placement = counted_vertex::place(&mut arguments, &data)?;
    let vertex = settings.vertex;
    let estimate = placement.estimate(&vertex)?;
    let explained = Split::ALL.into_iter().filter(|_| context.explain);
    let splits = Splits {
        split: vertex.split(&placement.target, estimate.slowest_elems).name(),
        splits: explained.map(|split| split_cost(&placement, vertex, split)).collect::<Result<_>>()?,
    };
    let holders = estimate.tiles_used;
    let call = |placement: &Placement, model, own_cycles| whole::call(placement, &vertex, holders, model, own_cycles);
    let mut record = counted_vertex::record(arguments, context, &placement, &vertex, estimate, splits, call)?;
    input::note_reading(&mut record, data.input.as_deref());

    let known_limits = settings.known_limits(&mut record);
    if context.runs_kernel(&mut record, data.too_large()) {
        Job { each_input: &|count| count(data.input.as_ref()), seed, placement, vertex, known_limits }
            .run(context, &mut record)?;
    }
    Ok(record)
}

fn split_cost(placement: &Placement, vertex: Histogram, split: Split) -> Result<SplitCost> {
    let estimate = placement.estimate(&Histogram { split: Some(split), ..vertex })?;
    Ok(SplitCost {
        split: split.name(),
        poplibs_cycles: estimate.poplibs.total(),
        counted_cycles: estimate.counted.map(|counted| counted.cycles.total()),
        tile_bytes: estimate.bytes.total(),
        kernel_limit: matches!(estimate.coverage, Coverage::Fails(_)),
    })
}

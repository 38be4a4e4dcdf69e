//! `histogram`: `popops`' histogram vertices.

pub mod estimate;
pub mod kernel;
mod limits;
mod report;
mod run;
mod whole;

use estimate::{Histogram, Split};
use half::f16;
use limits::{BINS, LIMITS, Limits, RANGE, rounded_limits};
use report::{BinCounts, SplitCost, Splits};
use run::Job;

use super::random::kernel::Seed;
use super::random::read_seed;
use crate::error::{Result, invalid};
use crate::estimate::vertex::{Coverage, Placement};
use crate::ipu::ElementType;
use crate::ops::shared::data::{self, Data};
use crate::ops::shared::input;
use crate::ops::shared::two_models::{self, VertexDetail};
use crate::ops::{Arguments, Context, Group, Kernel, Names, Op, schemas_of};
use crate::param::{Param, Value, ValueKind, parse};
use crate::report::Record;

const SPLITS: &[&str] = &["auto", Split::ByLimit.name(), Split::ByData.name(), Split::TwoD.name()];

static ABS: Param = Param::switch("abs", "Count magnitudes");
static SPLIT: Param = Param::new(
    "split",
    ValueKind::Word(SPLITS),
    "SPLIT",
    |text| parse::word(text, SPLITS),
    "How a tile's workers share the work",
)
.with_default(Value::Word(SPLITS[0]));
static MISALIGN: Param = Param::new(
    "misalign",
    ValueKind::Count,
    "N",
    |text| parse::count(text, 0..=3),
    "Elements by which the data starts past an 8-byte boundary",
)
.with_default(Value::count(0))
.quiet();
static OWN: Group =
    Group { heading: "Histogram", params: &[&BINS, &RANGE, &LIMITS, &ABS, &SPLIT, &MISALIGN, &input::SKIP_MISSING] };

pub static OP: Op = Op {
    name: "histogram",
    about: "Cost and counts of a popops histogram",
    examples: &[
        "--half --elems 4096",
        "--elems 1Mi --abs --limits 2^-6,1 --tiles all --explain",
        "--half --elems 4Ki --sweep bins=2..256:x2",
        "--input model.safetensors --tensor NAME --tiles all",
    ],
    positional: None,
    groups: || two_models::groups_of_a_call(&[&OWN], data::GENERATED_OR_READ),
    types: ElementType::FLOATING,
    names: Names::of(&[&estimate::CLASSES]),
    schemas: schemas_of::<VertexDetail<Splits>, BinCounts>,
    costs: &two_models::COSTS,
    kernel: Kernel::Writes,
    evaluate,
};

fn evaluate(mut arguments: Arguments<'_>, context: &Context) -> Result<Record> {
    let data = Data::generated_or_read(&mut arguments, context)?;
    let (element, limits, abs) = (data.element, Limits::read(&mut arguments)?, arguments.switch(&ABS));
    let split = arguments.word(&SPLIT)?;
    let split = Split::ALL.into_iter().find(|known| known.name() == split);
    let misalign = arguments.count(&MISALIGN)?;
    if misalign >= element.lanes() {
        return Err(invalid!("--misalign: {misalign} is out of range for {element}; use 0 to {}", element.lanes() - 1));
    }
    let seed = if data.input.is_some() {
        arguments
            .refuse(data::SEEDED.params, "has no use with --input, since nothing is generated")
            .map(|()| Seed::default())?
    } else {
        read_seed(&mut arguments)?
    };
    let placement = two_models::place(&mut arguments, &data)?;
    let vertex = Histogram { element, bins: limits.bins(), abs, split, misalign };
    let estimate = placement.estimate(&vertex)?;
    let explained = Split::ALL.into_iter().filter(|_| context.explain);
    let splits = Splits {
        split: vertex.split(&placement.target, estimate.slowest_elems).name(),
        splits: explained.map(|split| split_cost(&placement, vertex, split)).collect::<Result<_>>()?,
    };
    let holders = estimate.tiles_used;
    let call = |placement: &Placement, own_cycles| whole::call(placement, &vertex, holders, own_cycles);
    let mut record = two_models::record(arguments, context, &placement, &vertex, estimate, splits, call)?;
    input::note_reading(&mut record, data.input.as_deref());

    let known_limits = limits.exact().map(|exact| rounded_limits(&exact, element, &mut record));
    if context.runs_kernel(&mut record, data.too_large()) {
        let job = Job { data: &data, seed, placement, vertex, known_limits };
        if element == ElementType::Half {
            job.run::<f16>(context, &mut record)
        } else {
            job.run::<f32>(context, &mut record)
        }?;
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

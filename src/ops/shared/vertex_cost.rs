//! The record of an IPU vertex: both models' figures, and the notes that they call for.

use super::data::{self, Data};
use super::{input, target};
use crate::error::{Error, Result, invalid};
use crate::estimate::vertex::{Coverage, Estimate, KernelLimit, MOST_ELEMS_PER_TILE, Placement, Vertex};
use crate::estimate::{Overflow, Parts};
use crate::ops::{Context, Group, Reader};
use crate::param::{Figure, Kind, Param, Value, parse};
use crate::report::metric::{self, Family};
use crate::report::{BytePart, CyclePart, DOES_NOT_FIT, Detail, KERNEL_LIMIT, ModelParts, Record, VertexDetail};
use crate::words::{grouped, rounded};

const MODELS: &[&str] = &["poplibs", "counted"];
/// `models-differ` when the larger figure passes this fraction of the smaller.
const AGREEMENT: (u128, u128) = (5, 4);

pub static MODEL: Param = Param::new(
    "model",
    Kind::Word(MODELS),
    "MODEL",
    |text| parse::word(text, MODELS),
    "Which model gives `cycles`: PopLibs' estimator, or a count of its assembly",
)
.with_default(Value::Word(MODELS[0]));
pub static MODEL_GROUP: Group = Group { heading: "Estimate", params: &[&MODEL] };

pub static COSTS: Family = Family {
    all: &[
        metric::CYCLES,
        metric::POPLIBS_CYCLES,
        metric::COUNTED_CYCLES,
        metric::FLOPS,
        metric::SECONDS,
        metric::TILE_BYTES,
        metric::TILES_USED,
    ],
    added: &[],
    main: &[metric::POPLIBS_CYCLES, metric::COUNTED_CYCLES, metric::TILE_BYTES],
    plotted: &[metric::POPLIBS_CYCLES, metric::COUNTED_CYCLES],
};

impl From<Overflow> for Error {
    fn from(_: Overflow) -> Self {
        invalid!("the cost would overflow 64 bits; use smaller sizes")
    }
}

/// A vertex's own groups and those of its data, and then those that every vertex has.
pub fn groups(own: &[&'static Group], data: &[&'static Group]) -> Vec<&'static Group> {
    [own, data, &[&target::GROUP, &MODEL_GROUP]].concat()
}

/// Reads the target, and lays the data over its tiles.
pub fn place(reader: &mut Reader<'_>, data: &Data) -> Result<Placement> {
    let (target, tiles) = target::read(reader)?;
    let placement = Placement { target, element: data.element, elems: data.elems, tiles };
    let holds_its_share = |placement: &Placement| placement.most_elems_on_a_tile() <= MOST_ELEMS_PER_TILE;
    if !holds_its_share(&placement) {
        let flag = if data.input.is_some() { &input::INPUT } else { &data::ELEMS };
        let (found, most) = (grouped(placement.most_elems_on_a_tile()), grouped(MOST_ELEMS_PER_TILE));
        return Err(invalid!(
            "{flag}: {found} elements on one tile are out of range; a tile takes 0 to {most}; {}",
            advice(&placement, holds_its_share)
        ));
    }
    Ok(placement)
}

/// A `--tiles` at which `works` holds. Costs are not monotonic in tiles, so nothing is said of other counts.
fn advice(placement: &Placement, works: impl Fn(&Placement) -> bool) -> String {
    match placement.more_tiles_such_that(works) {
        Some(tiles) => format!("--tiles {tiles} would do"),
        None => "no --tiles is enough, so split the tensor".into(),
    }
}

/// Advice on tiles where the vertex both fits and runs; failing that, where `cures` holds.
fn advice_for(placement: &Placement, vertex: &impl Vertex, cures: impl Fn(&Placement) -> bool) -> String {
    let is_sound = |placement: &Placement| fits(placement, vertex) && runs(placement, vertex);
    let can_be_sound = is_sound(&Placement { tiles: placement.target.tiles, ..*placement });
    advice(placement, |placement| if can_be_sound { is_sound(placement) } else { cures(placement) })
}

fn fits(placement: &Placement, vertex: &impl Vertex) -> bool {
    placement.bytes(vertex).is_ok_and(|bytes| bytes.total() <= placement.target.tile_memory)
}

fn runs(placement: &Placement, vertex: &impl Vertex) -> bool {
    !matches!(placement.coverage(vertex), Coverage::Fails(_))
}

/// The record of a vertex on the tiles of a placement.
pub fn record(reader: Reader<'_>, context: &Context, placement: &Placement, vertex: &impl Vertex) -> Result<Record> {
    record_of(reader, context, placement, vertex, placement.estimate(vertex)?)
}

pub fn record_of(
    mut reader: Reader<'_>,
    context: &Context,
    placement: &Placement,
    vertex: &impl Vertex,
    estimate: Estimate,
) -> Result<Record> {
    let target = placement.target;
    let (poplibs, counted) =
        (estimate.poplibs.total(), estimate.counted.as_ref().map(|counted| counted.cycles.total()));
    let cycles = match (reader.word(&MODEL)?, counted, estimate.coverage) {
        ("poplibs", ..) => poplibs,
        (_, Some(counted), _) => counted,
        (_, _, Coverage::Fails(limit)) => {
            return Err(invalid!("--model counted has no figure here: {}", kernel_limit(limit, placement, vertex)));
        }
        _ => {
            return Err(invalid!(
                "--model counted covers only 6 workers, a 64-bit data path, and splits other than 2d"
            ));
        }
    };
    let cycle_parts = |parts: &Parts| {
        parts.iter().filter(|_| !context.costs_only).map(|(name, cycles)| CyclePart { name, cycles }).collect()
    };
    let detail = VertexDetail {
        elems: placement.elems,
        tile_elems: estimate.slowest_elems,
        parts: ModelParts {
            poplibs: cycle_parts(&estimate.poplibs),
            counted: estimate.counted.as_ref().map(|counted| cycle_parts(&counted.cycles)),
        },
        worker_slots: estimate.counted.as_ref().map(|counted| counted.worker_slots),
        split: None,
        rounds: None,
        splits: Vec::new(),
        memory: estimate
            .bytes
            .iter()
            .filter(|_| context.explain)
            .map(|(name, bytes)| BytePart { name, bytes })
            .collect(),
    };
    let bytes = estimate.bytes.total();
    let count = |count: u64| Some(Figure::Count(count));
    let seconds = Some(Figure::from(cycles as f64 / target.clock as f64));
    let figures = [
        count(cycles),
        count(poplibs),
        counted.and_then(count),
        count(estimate.flops),
        seconds,
        count(bytes),
        count(estimate.tiles_used),
    ];
    let mut record = reader.into_record(Some(target), figures, Detail::Vertex(Box::new(detail)))?;
    record.vertex = Some(vertex.name(&target, estimate.slowest_elems));

    if let Some(counted) = counted.filter(|&counted| models_differ(poplibs, counted)) {
        context.note(&mut record, "models-differ", || {
            let remedy = if cycles == counted { "IPUModel reports the latter" } else { "budget with --model counted" };
            format!("counted is {}x poplibs; {remedy}", rounded(counted as f64 / poplibs as f64, 3))
        });
    }
    if bytes > target.tile_memory {
        context.note(&mut record, DOES_NOT_FIT, || {
            let advice = advice_for(placement, vertex, |placement| fits(placement, vertex));
            format!("a tile has only {} bytes; {advice}", grouped(target.tile_memory))
        });
    }
    if let Coverage::Fails(limit) = estimate.coverage {
        context.note(&mut record, KERNEL_LIMIT, || kernel_limit(limit, placement, vertex));
    }
    Ok(record)
}

fn models_differ(one: u64, other: u64) -> bool {
    u128::from(one.max(other)) * AGREEMENT.1 > u128::from(one.min(other)) * AGREEMENT.0
}

/// The detail of a record that [`record`] made.
pub fn detail(record: &mut Record) -> &mut VertexDetail {
    let Detail::Vertex(detail) = &mut record.detail else { unreachable!("the record is of a vertex") };
    detail
}

fn kernel_limit(limit: KernelLimit, placement: &Placement, vertex: &impl Vertex) -> String {
    match limit {
        KernelLimit::TooManyElems => {
            format!(
                "the real kernel fails at this size; {}",
                advice_for(placement, vertex, |placement| runs(placement, vertex))
            )
        }
        KernelLimit::ShorterThanHead => "the real kernel overruns data this short; use --misalign 0".into(),
        KernelLimit::TooManyBins => {
            format!("by-limit fails above {} bins; use --split by-data", grouped(placement.target.max_repeat + 2))
        }
    }
}
